package ecs

import "iter"

// near yields the cells that have a pass, within margin of the box around s.
func (g *grid) near(s Segment, margin float32) iter.Seq[cell] {
	return func(yield func(cell) bool) {
		for tile, inside := range g.tilesIn(g.around(s, margin)) {
			for set := g.tiles[tile].used & inside; set != 0; set &= set - 1 {
				if !yield(g.firstCell(tile, set)) {
					return
				}
			}
		}
	}
}

// headedNear yields the cells in which a trail ends, within margin of the box around s.
func (g *grid) headedNear(s Segment, margin float32) iter.Seq[cell] {
	return func(yield func(cell) bool) {
		for tile, inside := range g.tilesIn(g.around(s, margin)) {
			for set := g.headed[tile] & inside; set != 0; set &= set - 1 {
				if !yield(g.firstCell(tile, set)) {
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
// three passes of a trailEnd. That is the usual case, so it reads only tiles. The radius
// must be at most half a cell.
func (g *grid) alone(t *trailEnd, head Point, radius float32) bool {
	b := box{g.line(head.X - radius), g.line(head.Y - radius), g.line(head.X + radius), g.line(head.Y + radius)}
	if inOneTile := (b.left^b.right)|(b.top^b.bottom) < tileSide; inOneTile {
		cols := uint64(1)<<(b.left%tileSide) | 1<<(b.right%tileSide)
		inside := cols<<(b.top%tileSide*tileSide) | cols<<(b.bottom%tileSide*tileSide)
		return g.others(t, b.top/tileSide*g.tilesAcross+b.left/tileSide)&inside == 0
	}
	for tile, inside := range g.tilesIn(b) {
		if g.others(t, tile)&inside != 0 {
			return false
		}
	}
	return true
}

// others returns the cells of a tile that hold more than the latest three passes of a trailEnd.
func (g *grid) others(t *trailEnd, tile uint32) uint64 {
	own := bitOf(t.cell, tile) | bitOf(t.previousCell, tile) | bitOf(t.thirdCell, tile)
	return g.tiles[tile].used&^own | g.tiles[tile].crowded
}

// beyond reports whether all of the pass is surely farther from a point than radius.
func (p *pass) beyond(at Point, radius float32) bool {
	line := p.chord.B.vec().minus(p.chord.A.vec())
	reach := float64(radius + p.stray)
	// The distance to the chord's line has no branches to mispredict, and settles most.
	if across := line.cross(at.vec().minus(p.chord.A.vec())); across*across > reach*reach*line.dot(line) {
		return true
	}
	return p.last != stillInside && p.chord.distanceSq(at) > reach*reach
}
