package terminal

import (
	"math"

	"tronio/ecs"
)

// The arena units in view. The longer side shows what the page's does. A long, thin window
// shows more, so that there is time to react along its shorter side, but never more than a
// large arena sends.
const usualSpan, leastShortSpan, mostSpan = 1200, 640, 1536

// lens draws shapes given in arena units on a canvas.
type lens struct {
	*canvas
	scaleX, scaleY float64 // pixels to a unit
	// left and top are the canvas's corner, in pixels from the arena's. They are whole, so that
	// a wall keeps its shape as it scrolls.
	left, top float64
}

func (c *canvas) lensOn(centre ecs.Point) lens {
	width, height := float64(c.columns), float64(c.height())*c.tall
	long, short := max(width, height), min(width, height)
	scale := max(min(long/usualSpan, short/leastShortSpan), long/mostSpan)
	l := lens{canvas: c, scaleX: scale, scaleY: scale / c.tall}
	x, y := l.place(centre)
	l.left, l.top = math.Floor(x)-float64(c.columns/2), math.Floor(y)-float64(c.height()/2)
	return l
}

// place returns where a point is, in pixels. Pixel n spans n to n+1.
func (l lens) place(p ecs.Point) (x, y float64) {
	return float64(p.X)*l.scaleX - l.left, float64(p.Y)*l.scaleY - l.top
}

// cellOf returns the cell that a point is in.
func (l lens) cellOf(p ecs.Point) (column, row int) {
	x, y := l.place(p)
	return whole(x), whole(y / 2)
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
	low, high, back := min(start, end), max(start, end), float64(pen-1)/2
	for along := whole(low - back); along <= whole(high+back); along++ {
		at := min(max(float64(along)+0.5, low), high)
		for i := range pen {
			visit(along, whole(across+(at-start)*slope-back)+i)
		}
	}
}

// within narrows the shares of a step for which start + share × step is near 0 to size.
func within(start, step, size, from, to float64) (float64, float64) {
	const margin = 8 // pixels, for the widest pen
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
	r := min(float64(radius)*l.scaleX, 16)
	reach := int(r/l.tall + r)
	for dy := -reach; dy <= reach; dy++ {
		for dx := -reach; dx <= reach; dx++ {
			if down := float64(dy) * l.tall; float64(dx*dx)+down*down <= r*r {
				l.set(whole(x)+dx, whole(y)+dy, paint)
			}
		}
	}
}

// ring draws a dotted circle, which nobody takes for a wall.
func (l lens) ring(centre ecs.Point, radius float64, paint color) {
	count := int(min(max(2*radius*l.scaleX, 8), 96))
	for i := range count {
		l.dot(centre.Ahead(ecs.Heading(i<<16/count), radius), paint)
	}
}
