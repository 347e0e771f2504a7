package ecs

import "iter"

// near yields the cells within margin of the box around s.
func (g *grid) near(s Segment, margin float32) iter.Seq[cell] {
	return func(yield func(cell) bool) {
		left, right := g.line(min(s.A.X, s.B.X)-margin), g.line(max(s.A.X, s.B.X)+margin)
		top, bottom := g.line(min(s.A.Y, s.B.Y)-margin), g.line(max(s.A.Y, s.B.Y)+margin)
		for row := top; row <= bottom; row++ {
			for _, c := range g.cells[row*g.side+left : row*g.side+right+1] {
				if !yield(c) {
					return
				}
			}
		}
	}
}

// through yields the passes through a cell.
func (g *grid) through(c cell) iter.Seq[*pass] {
	return func(yield func(*pass) bool) {
		for id := c.newest; id != 0; id = g.pass(id).next {
			if !yield(g.pass(id)) {
				return
			}
		}
	}
}

// alone reports whether the cells within radius of head hold nothing but the latest
// two passes of a slot's own trail. That is the usual case, so it reads no pass and
// takes no branch. The radius must be at most half a cell.
func (g *grid) alone(slot Slot, head Point, radius float32) bool {
	left, right := g.line(head.X-radius), g.line(head.X+radius)
	top, bottom := g.line(head.Y-radius)*g.side, g.line(head.Y+radius)*g.side
	t := &g.tracks[slot]
	others := func(index int32) int32 {
		c := g.cells[index]
		return min(c.newest, c.newest^t.pass, c.newest^t.previous) | int32(c.passes>>1)
	}
	return others(top+left)|others(top+right)|others(bottom+left)|others(bottom+right) == 0
}

// beyond reports whether all of the pass is surely farther from a point than radius.
func (p *pass) beyond(at Point, radius float32) bool {
	line, reach := p.chord.B.vec().minus(p.chord.A.vec()), float64(radius+p.stray)
	// The distance to the chord's line has no branches to mispredict, and settles most.
	if across := line.cross(at.vec().minus(p.chord.A.vec())); across*across > reach*reach*line.dot(line) {
		return true
	}
	return p.last != stillInside && p.chord.distanceSq(at) > reach*reach
}
