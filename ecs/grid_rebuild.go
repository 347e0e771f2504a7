package ecs

// indexTrail lays finished walls and then the open one in the grid, as if the rider had gone along
// each in turn, and straight from one to the next where they do not join.
func (w *World) indexTrail(r *Rider, walls []Wall, first int32) {
	if !r.Alive && w.NextWall(r.Slot) == 0 {
		return // A rider that has yet to spawn is not in the grid.
	}
	walls = append(walls, Wall{Segment: r.Open})

	// The distances count back from the head, so that they go on from there as Ridden does.
	s := stretch{Segment: Segment{B: walls[0].A}, to: r.Ridden}
	end := s.B
	for _, wall := range walls {
		s.to = s.to - end.Distance(wall.A) - wall.A.Distance(wall.B)
		end = wall.B
	}
	w.grid.enter(r.Slot, w.grid.cellOf(s.B), stretch{Segment: Segment{s.B, s.B}, wall: first, from: s.to})
	for i, wall := range walls {
		for _, to := range [2]Point{wall.A, wall.B} {
			s = stretch{Segment: Segment{s.B, to}, wall: first + int32(i), from: s.to, to: s.to + s.B.Distance(to)}
			w.grid.extend(r.Slot, s)
		}
	}
}
