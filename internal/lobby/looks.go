package lobby

import (
	"slices"
	"strings"

	"tronio/internal/wire"
)

// palette has the most distinct colours first: after the first row, each is the
// farthest in OKLab from all before it. All are at least 3:1 against the floor.
var palette = [...]string{
	"#22e0ff", "#ff8a1f", "#ff3df0", "#4dff5a", "#ffe83d", "#ff3b52", "#7d6bff", "#f2f6ff",
	"#bf86b1", "#1386bf", "#94bf86", "#b319ff", "#66ffcc", "#8cb2ff", "#b64dbf", "#13bf4d",
	"#ffb9b2", "#e0168c", "#bf604d", "#ffb2ff", "#bf9b30", "#bc8cff", "#d9ffb2", "#69b1bf",
	"#a8e05a", "#1979ff", "#8669bf", "#bf9986", "#ffbf66", "#9de0d5", "#ff8cb3", "#bf4d7c",
}

// paletteRow is how many colours are drawn from at a time.
const paletteRow = 8

// mostCompared is the number of players beyond which nobody's looks are compared with the others'. That
// would make a large arena slow to fill.
const mostCompared = 4 * len(palette)

// unusedColor draws from the least used colours, in the first row that has one.
func (l *Lobby) unusedColor() string {
	if len(l.players) > mostCompared {
		return palette[l.random.IntN(len(palette))]
	}
	var uses [len(palette)]int
	for _, p := range l.players {
		if i := slices.Index(palette[:], p.Color); i >= 0 { // A room that has moved may have another version's.
			uses[i]++
		}
	}
	fewest := slices.Min(uses[:])
	var choices []string
	for i := slices.Index(uses[:], fewest); len(choices) == 0 || i%paletteRow != 0; i++ {
		if uses[i] == fewest {
			choices = append(choices, palette[i])
		}
	}
	return choices[l.random.IntN(len(choices))]
}

// colorNamed returns the palette's colour for what was typed, or "".
func colorNamed(typed string) string {
	color := "#" + strings.TrimPrefix(strings.ToLower(strings.TrimSpace(typed)), "#")
	if i := slices.Index(palette[:], color); i >= 0 {
		return palette[i]
	}
	return ""
}

// freeColor returns the colour that a player asks for, or "" if there is none or another person has it.
func (l *Lobby) freeColor(p *Player, typed string) string {
	color := colorNamed(typed)
	hasIt := func(other *Player) bool { return other != p && !other.IsBot() && other.Color == color }
	if color != "" && len(l.players) <= mostCompared && slices.ContainsFunc(l.players, hasIt) {
		return ""
	}
	return color
}

// usualShape is what people call the shape that has no name in messages.
const usualShape = "cycle"

func shapeNamed(typed string) (shape wire.Shape, known bool) {
	name := strings.ToLower(strings.TrimSpace(typed))
	if i := slices.Index(wire.Shapes, wire.Shape(name)); i >= 0 {
		return wire.Shapes[i], true
	}
	return "", name == usualShape
}

// restyle changes a player's colour, shape or both.
func (l *Lobby) restyle(p *Player, request *wire.Request) *wire.Error {
	shape, isShape := shapeNamed(request.Shape)
	color := l.freeColor(p, request.Color)
	switch {
	case !isShape:
		return wire.Errorf(wire.BadMessage, "shape must be %s or one of %v, not %.20q", usualShape, wire.Shapes[1:], request.Shape)
	case request.Color != "" && colorNamed(request.Color) == "":
		return wire.Errorf(wire.BadMessage, "color must be one of the game's %d, such as %s, not %.20q", len(palette), palette[0], request.Color)
	case l.room.Playing():
		return notNow("Change your looks between games.")
	case request.Color != "" && color == "":
		return notNow("Somebody else has that colour. Pick another.")
	}

	if request.Shape != "" {
		p.Shape = shape
	}
	if color != "" {
		p.Color = color
		l.retireDoubles(p)
	}
	return nil
}
