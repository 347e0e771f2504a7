package terminal

import (
	"math"
	"slices"

	"tronio/ecs"
)

// The arena units in view. The longer side shows what the page's does. A long, thin window
// shows more, so that there is time to react along its shorter side, but never more than a
// large arena sends.
const usualSpan, leastShortSpan, mostSpan = 1200, 640, 1536

// These bound the work of drawing a shape, whatever size a server gives it.
const maxSolidPixels, maxDots = 16, 400

// tintShare is how much of an area's colour its floor takes.
const tintShare = 0.2

// lens draws shapes given in arena units on a canvas.
type lens struct {
	*canvas
	scaleX, scaleY float64 // These are in pixels per arena unit.
	// left and top are the canvas's corner, in pixels from the arena's. They are whole, so that
	// a wall keeps its shape as it scrolls.
	left, top float64
}

// usualScale is in pixels across to a unit.
func (c *canvas) usualScale() float64 {
	width, height := float64(c.columns), float64(c.height())*c.tall
	long, short := max(width, height), min(width, height)
	return max(min(long/usualSpan, short/leastShortSpan), long/mostSpan)
}

func (c *canvas) lensAt(centre ecs.Point, scale float64) lens {
	l := lens{canvas: c, scaleX: scale, scaleY: scale / c.tall}
	x, y := l.place(centre)
	l.left, l.top = math.Floor(x)-float64(c.columns/2), math.Floor(y)-float64(c.height()/2)
	return l
}

// place returns where a point is, in pixels. Pixel n spans n to n+1.
func (l lens) place(p ecs.Point) (x, y float64) {
	return float64(p.X)*l.scaleX - l.left, float64(p.Y)*l.scaleY - l.top
}

// middleOf returns the point in the middle of a pixel, given by its index.
func (l lens) middleOf(pixel int) ecs.Point {
	x := float64(pixel%l.columns) + 0.5 + l.left
	y := float64(pixel/l.columns) + 0.5 + l.top
	return ecs.Point{X: float32(x / l.scaleX), Y: float32(y / l.scaleY)}
}

// cellOf returns the cell that a point is in.
func (l lens) cellOf(p ecs.Point) (column, row int) {
	x, y := l.place(p)
	return whole(x), whole(y / 2)
}

// shows reports whether a point is on the arena's part of the screen.
func (l lens) shows(p ecs.Point) bool {
	column, row := l.cellOf(p)
	return column >= 0 && column < l.columns && row >= 0 && row < l.rows-1
}

func whole(v float64) int { return int(math.Floor(v)) }

func (l lens) dot(p ecs.Point, paint color) {
	x, y := l.place(p)
	l.set(whole(x), whole(y), paint)
}

// stroke draws a segment as wide as given, and at least one pixel, with no gap.
func (l lens) stroke(s ecs.Segment, width float32, paint color) {
	x, y := l.place(s.A)
	endX, endY := l.place(s.B)
	dx, dy := endX-x, endY-y
	pen := int(min(max(1, math.Round(float64(width)*l.scaleX)), 8))
	from, to := within(x, dx, float64(l.columns), 0, 1)
	from, to = within(y, dy, float64(l.height()), from, to)
	// The count is bounded by the canvas, unless a server's numbers are not finite.
	steps := math.Ceil(max(math.Abs(dx), math.Abs(dy)) * (to - from))
	if inView := from <= to && steps < 1<<14; !inView {
		return
	}
	if math.Abs(dx) > math.Abs(dy) {
		l.walk(x+dx*from, y+dy*from, x+dx*to, dy/dx, pen, func(along, across int) { l.set(along, across, paint) })
	} else if dy != 0 {
		l.walk(y+dy*from, x+dx*from, y+dy*to, dx/dy, pen, func(along, across int) { l.set(across, along, paint) })
	}
}

// walk visits a square of pixels at each step along a line's longer axis. It samples at the
// middles of pixels, so that a wall's stairs stay put as it grows.
func (lens) walk(start, across, end, slope float64, pen int, visit func(along, across int)) {
	low := min(start, end)
	high := max(start, end)
	back := float64(pen-1) / 2
	for along := whole(low - back); along <= whole(high+back); along++ {
		at := min(max(float64(along)+0.5, low), high)
		for i := range pen {
			visit(along, whole(across+(at-start)*slope-back)+i)
		}
	}
}

// within narrows the shares of a step for which start + share × step is near 0 to size.
func within(start, step, size, from, to float64) (float64, float64) {
	const margin = 8 // This many pixels allow for the widest pen.
	if step == 0 {
		if start < -margin || start > size+margin {
			return 1, 0
		}
		return from, to
	}
	a, b := (-margin-start)/step, (size+margin-start)/step
	return max(from, min(a, b)), min(to, max(a, b))
}

// disc fills a circle around the pixel that its centre is in, so that it keeps its shape as it moves.
func (l lens) disc(centre ecs.Point, radius float32, paint color) {
	x, y := l.place(centre)
	r := min(float64(radius)*l.scaleX, maxSolidPixels)
	reach := int(r/l.tall + r)
	for dy := -reach; dy <= reach; dy++ {
		for dx := -reach; dx <= reach; dx++ {
			if down := float64(dy) * l.tall; float64(dx*dx)+down*down <= r*r {
				l.set(whole(x)+dx, whole(y)+dy, paint)
			}
		}
	}
}

// square fills a small square around the pixel that its centre is in.
func (l lens) square(centre ecs.Point, half float32, paint color) {
	x, y := l.place(centre)
	across := int(min(float64(half)*l.scaleX, maxSolidPixels))
	down := int(min(float64(half)*l.scaleY, maxSolidPixels))
	for dy := -down; dy <= down; dy++ {
		for dx := -across; dx <= across; dx++ {
			l.set(whole(x)+dx, whole(y)+dy, paint)
		}
	}
}

// tint colours the bare floor within a radius, by some measure of distance. The border and the
// floor that is about to fall stay as they are.
func (l lens) tint(centre ecs.Point, radius float32, paint color, distance func(dx, dy float64) float64) {
	tintedFloor, tintedDots := floor.toward(paint, tintShare), dots.toward(paint, tintShare)
	if !slices.Contains(l.tints, tintedFloor) {
		l.tints = append(l.tints, tintedFloor, tintedDots)
	}
	centreX, centreY := l.place(centre)
	for i, pixel := range l.pixels {
		dx := (float64(i%l.columns) + 0.5 - centreX) / l.scaleX
		dy := (float64(i/l.columns) + 0.5 - centreY) / l.scaleY
		switch {
		case math.Abs(dy) > float64(radius) || distance(dx, dy) > float64(radius):
		case pixel == floor:
			l.pixels[i] = tintedFloor
		case pixel == dots:
			l.pixels[i] = tintedDots
		}
	}
}

// ring draws a dotted circle, which nobody takes for a wall.
func (l lens) ring(centre ecs.Point, radius float64, paint color) {
	l.dotsAround(centre, radius, int(min(max(2*radius*l.scaleX, 8), maxDots)), paint)
}

func (l lens) dotsAround(centre ecs.Point, radius float64, count int, paint color) {
	for i := range count {
		l.dot(centre.Ahead(ecs.Heading(i<<16/count), radius), paint)
	}
}

// arc is the part of a ring that is within some angle of a heading.
func (l lens) arc(centre ecs.Point, radius float64, middle, half ecs.Heading, paint color) {
	perSide := int(min(max(radius*l.scaleX*half.Radians()/2, 2), maxDots))
	for i := -perSide; i <= perSide; i++ {
		l.dot(centre.Ahead(middle+ecs.Heading(int(half)*i/perSide), radius), paint)
	}
}

// fan fills the part of a circle that is within some angle of a heading.
func (l lens) fan(centre ecs.Point, radius float64, middle, half ecs.Heading, paint color) {
	for i := range l.pixels {
		at := l.middleOf(i)
		dx, dy := float64(at.X-centre.X), float64(at.Y-centre.Y)
		if dx*dx+dy*dy <= radius*radius && ecs.HeadingOf(math.Atan2(dy, dx)).Gap(middle) <= uint16(half) {
			l.pixels[i] = paint
		}
	}
}

// dotBeside paints the pixel that touches a disc in some direction. Like the disc, it keeps its place as that moves.
func (l lens) dotBeside(centre ecs.Point, heading ecs.Heading, radius float32, paint color) {
	x, y := l.place(centre)
	offset := ecs.Point{}.Ahead(heading, min(float64(radius)*l.scaleX, maxSolidPixels)+0.7)
	l.set(whole(x)+whole(float64(offset.X)+0.5), whole(y)+whole(float64(offset.Y)/l.tall+0.5), paint)
}

// dottedSquare is to a square what ring is to a circle.
func (l lens) dottedSquare(centre ecs.Point, half float32, paint color) {
	perSide := int(min(max(float64(half)*l.scaleX*2/3, 2), maxDots/4))
	for i := range perSide {
		along := half * (2*float32(i)/float32(perSide) - 1)
		for _, offset := range [...]ecs.Point{{X: along, Y: -half}, {X: half, Y: along}, {X: -along, Y: half}, {X: -half, Y: -along}} {
			l.dot(centre.Plus(offset), paint)
		}
	}
}

// label writes a line with its middle on a point, unless that is on the status line.
func (l lens) label(centre ecs.Point, words line, paper color) {
	column, row := l.cellOf(centre)
	if row < l.rows-1 {
		l.write(column-words.width()/2, row, words, paper)
	}
}

// labelBeside writes a line some rows or more from a point, if there is a place where it hides nothing.
func (l lens) labelBeside(p ecs.Point, words line, rows int) (fits bool) {
	width := words.width()
	column, row := l.cellOf(p)
	spots := [][2]int{
		{-width / 2, -rows}, {-width / 2, rows}, {2*rows - 1, 0}, {-width - 2*rows + 2, 0}, {-width / 2, -rows - 1}, {-width / 2, rows + 1},
	}
	for _, spot := range spots {
		if width > 0 && l.bare(column+spot[0], row+spot[1], width) {
			l.write(column+spot[0], row+spot[1], words, l.floorAt(column+spot[0], row+spot[1]))
			return true
		}
	}
	return false
}
