package terminal

import (
	"slices"

	"tronio/ecs"
	"tronio/internal/wire"
)

// facts are the server's word on the own rider, with no prediction in them.
type facts struct {
	id      string
	logins  int
	alive   bool
	heading ecs.Heading
	at      ecs.Point
	tick    int64
	phase   string
	color   color
	powers  wire.Powers
	inView  map[string]bool // by name
}

func factsOf(s *scene) facts {
	f := facts{id: s.id, logins: s.logins, alive: s.riding(), tick: s.world.Tick, phase: s.phase(), inView: map[string]bool{}}
	if s.me != nil {
		f.heading = s.me.Heading()
		f.at = s.me.Open.B
		f.color = parseColor(s.me.Color)
		f.powers = slices.Clone(s.me.Powers)
	}
	for _, rider := range s.world.Riders {
		f.inView[rider.Name] = true
	}
	return f
}

// pixel reads a colour back from the half blocks.
func (p picture) pixel(x, y int) color {
	cell := p.cells[y/2*p.columns+x]
	ink, paper, _ := cell.Style.Decompose()
	if glyph := string(cell.Runes); glyph == "▀" && y%2 == 0 || glyph == "▄" && y%2 == 1 {
		return color(ink.Hex())
	}
	return color(paper.Hex())
}

// below returns the colour some pixels down from the middle of the arena's part of the screen.
func (p picture) below(pixels int) color { return p.pixel(p.columns/2, p.rows-1+pixels) }

func (p picture) count(colors ...color) (pixels int) {
	for i := range p.columns * 2 * (p.rows - 1) {
		for _, c := range colors {
			if p.pixel(i%p.columns, i/p.columns) == c {
				pixels++
			}
		}
	}
	return pixels
}
