package terminal

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"

	"tronio/ecs"
	"tronio/internal/wire"
	"tronio/systems"
)

const (
	// areaRadii is the size, in a rider's radii, above which a disc, ring or box is a place to ride in.
	areaRadii = 4
	// streakTicks is the length of the streak behind a small disc that flies.
	streakTicks = 2
	// lastSeconds is how long a pickup flashes before it is gone.
	lastSeconds = 2
)

// sprite is an item as it is on the tick that is being drawn.
type sprite struct {
	wire.Item
	kind   *systems.ItemEntry
	at     ecs.Point
	radius float32
	color  color
	isArea bool
}

// spritesOf returns the items by ID, so that two which overlap do not flicker. It leaves out
// a floor of tiles, and any whose kind is not in the catalog.
func spritesOf(s *scene) []sprite {
	riderSize := s.world.Rules.PlayerSize
	usualRadius := riderSize
	if s.catalog.OnFoot {
		usualRadius *= 0.7 // As large as a figure, a shot would be taken for one.
	}
	sprites := make([]sprite, 0, len(s.world.Items))
	for _, item := range s.world.Items {
		kind := s.catalog.Item(item.Kind)
		if kind == nil || kind.Shape == systems.Tiles {
			continue
		}
		radius := cmp.Or(float32(kind.Size), usualRadius)
		if item.Size != 0 {
			radius = item.FromSize + (item.Size-item.FromSize)*float32(progress(item, s.tick))
		}
		hasInside := kind.Shape == systems.Disc || kind.Shape == systems.Ring || kind.Shape == systems.Box
		paint := parseColor(kind.Color)
		if kind.Flashes && !flashing(s) {
			paint = paint.toward(floor, 0.6)
		}
		sprites = append(sprites, sprite{
			Item: item, kind: kind, at: placeOn(item, s.tick), radius: radius, color: paint,
			isArea: hasInside && max(radius, item.FromSize, item.Size) > areaRadii*riderSize,
		})
	}
	slices.SortFunc(sprites, func(a, b sprite) int { return cmp.Compare(a.ID, b.ID) })
	return sprites
}

// progress returns how much of an item's time has passed on a tick, from 0 to 1.
func progress(item wire.Item, tick float64) float64 {
	if tick >= float64(item.UntilTick) {
		return 1
	}
	return max(0, tick-float64(item.Tick)) / float64(max(1, item.UntilTick-item.Tick))
}

func flies(item wire.Item) bool { return item.FromX != 0 || item.FromY != 0 }

// placeOn returns where an item is on a tick.
func placeOn(item wire.Item, tick float64) ecs.Point {
	end := ecs.Point{X: item.X, Y: item.Y}
	if !flies(item) {
		return end
	}
	return between(ecs.Point{X: item.FromX, Y: item.FromY}, end, progress(item, tick))
}

// isLow reports whether it goes under the trails, so that it never hides a wall.
func (p *sprite) isLow() bool {
	switch p.kind.Shape {
	case systems.Token, systems.Caption:
		return false
	case systems.Line:
		return true
	}
	return p.isArea || !flies(p.Item)
}

// drawLowItems draws what is under the trails, and drawHighItems the rest.
func drawLowItems(l lens, s *scene, sprites []sprite) {
	for i := range sprites {
		if sprites[i].isLow() {
			drawItem(l, s, &sprites[i])
		}
	}
}

func drawHighItems(l lens, s *scene, sprites []sprite) {
	for i := range sprites {
		p := &sprites[i]
		if p.kind.Reach > 0 {
			l.ring(ecs.Point{X: p.X, Y: p.Y}, p.kind.Reach, danger)
		}
		if !p.isLow() {
			drawItem(l, s, p)
		}
	}
}

func drawItem(l lens, s *scene, p *sprite) {
	switch p.kind.Shape {
	case systems.Token:
		drawToken(l, s, p)
	case systems.Disc:
		drawDisc(l, s, p)
	case systems.Ring:
		l.ring(p.at, float64(p.radius), p.color)
	case systems.Box:
		drawBox(l, p)
	case systems.Line:
		start := ecs.Point{X: p.FromX, Y: p.FromY}
		l.stroke(ecs.Segment{A: start, B: ecs.Point{X: p.X, Y: p.Y}}, 2*p.radius, p.color)
	case systems.Caption:
		l.label(p.at, say(sentence(p.kind.Label), p.color), floor)
	}
}

// drawToken draws a badge of whole cells, since a letter in a disc of a few pixels is a blot.
func drawToken(l lens, s *scene, p *sprite) {
	if p.kind.Reach > 0 {
		l.disc(p.at, p.radius, p.color) // With a badge, what does harm would look like a pickup.
		return
	}
	paper := p.color
	if p.UntilTick != 0 && s.secondsUntil(p.UntilTick) < lastSeconds && flashing(s) {
		paper = paper.toward(floor, 0.5)
	}
	l.label(p.at, say(" "+initials(&s.catalog, p.kind)+" ", floor), paper)
}

// initials returns a token's mark: the first letter of its label, or the first two if another
// token's label starts with the same one.
func initials(catalog *systems.Catalog, kind *systems.ItemEntry) string {
	first := firstGlyphs(kind.Label, 1)
	for _, other := range catalog.Items {
		if other.Shape == systems.Token && other.Label != kind.Label && strings.HasPrefix(other.Label, first) {
			return firstGlyphs(kind.Label, 2)
		}
	}
	return first
}

func firstGlyphs(words string, count int) string {
	var first []string
	for glyph := range glyphs(sentence(words)) {
		if len(first) == count {
			break
		}
		first = append(first, glyph)
	}
	return strings.Join(first, "")
}

func drawDisc(l lens, s *scene, p *sprite) {
	switch {
	case p.isArea:
		l.tint(p.at, p.radius, p.color, math.Hypot)
		l.ring(p.at, float64(p.radius), p.color)
	case flies(p.Item):
		l.stroke(ecs.Segment{A: placeOn(p.Item, s.tick-streakTicks), B: p.at}, 0, p.color)
		l.disc(p.at, p.radius, p.color)
	default:
		l.disc(p.at, p.radius, shade(p.color, p.ID))
	}
}

// shade varies the colour of small discs, so that a floor full of them is not flat.
func shade(paint color, id uint32) color {
	return [...]color{paint, paint.toward(white, 0.5), paint.toward(floor, 0.3)}[id%3]
}

func drawBox(l lens, p *sprite) {
	if !p.isArea {
		l.square(p.at, p.radius, p.color)
		return
	}
	l.tint(p.at, p.radius, p.color, func(dx, dy float64) float64 { return max(math.Abs(dx), math.Abs(dy)) })
	l.dottedSquare(p.at, p.radius, p.color)
}

// drawSignpost shows the way to the nearest area at the screen's edge, unless one has its middle in view.
func drawSignpost(l lens, from ecs.Point, sprites []sprite, minimap image.Rectangle) {
	var nearest *sprite
	for i := range sprites {
		p := &sprites[i]
		if p.isArea && l.shows(p.at) {
			return
		}
		if p.isArea && (nearest == nil || from.Distance(p.at) < from.Distance(nearest.at)) {
			nearest = p
		}
	}
	if nearest == nil || l.rows < 2 {
		return
	}

	x, y := l.place(nearest.at)
	halfWidth, halfHeight := float64(l.columns)/2, float64(l.height())/2
	// These are in halves of the screen from its middle, so the larger says which edge the way crosses.
	dx, dy := x/halfWidth-1, y/halfHeight-1
	var arrow string
	switch {
	case dx > math.Abs(dy):
		arrow = ">"
	case -dx > math.Abs(dy):
		arrow = "<"
	case dy > 0:
		arrow = "v"
	default:
		arrow = "^"
	}
	sign := say(" "+clip(sentence(nearest.kind.Label), nameColumns)+" "+arrow+" ", nearest.color)

	far := max(math.Abs(dx), math.Abs(dy))
	column := whole(halfWidth*(1+dx/far)) - sign.width()/2
	row := whole(halfHeight * (1 + dy/far) / 2)
	column = max(0, min(column, l.columns-sign.width()))
	row = max(0, min(row, l.rows-2))
	if image.Rect(column, row, column+sign.width(), row+1).Overlaps(minimap) {
		column = minimap.Min.X - sign.width()
		if column < 0 {
			column = minimap.Max.X
		}
	}
	l.write(column, row, sign, panel)
}

// labelWarnings names each flashing line that has no set end, where it passes nearest to the camera.
// One that has an end is gone too soon to be read.
func labelWarnings(l lens, camera ecs.Point, sprites []sprite) {
	for i := range sprites {
		p := &sprites[i]
		if !p.kind.Flashes || p.kind.Shape != systems.Line || p.UntilTick != 0 {
			continue
		}
		dx, dy := float64(p.X-p.FromX), float64(p.Y-p.FromY)
		along := (float64(camera.X-p.FromX)*dx + float64(camera.Y-p.FromY)*dy) / max(1, dx*dx+dy*dy)
		at := between(ecs.Point{X: p.FromX, Y: p.FromY}, ecs.Point{X: p.X, Y: p.Y}, max(0, min(along, 1)))
		// It must not cover the rider whom it warns.
		if at.Distance(camera) > dotsEvery {
			l.label(at, say(" "+clip(sentence(p.kind.Label), nameColumns)+" ", parseColor(p.kind.Color)), panel)
		}
	}
}
