package ecs

import "iter"

// Haunt makes a dead rider a ghost, with the usual speed and only its lasting components.
func (w *World) Haunt(r *Rider) {
	w.stripLife(r.Slot)
	r.Ghost = true
	r.Airborne = false
	r.InGap = false
	*r.Motion = w.Settings.Motion(r.Heading, w.Settings.PlayerSpeed)
}

// Ghosts yields the riders that are ghosts, in slot order.
func (w *World) Ghosts() iter.Seq[*Rider] {
	return func(yield func(*Rider) bool) {
		for i := range w.riders {
			if r := &w.riders[i]; r.Ghost && !yield(r) {
				return
			}
		}
	}
}

// Drift moves a ghost by its step. The grid does not follow, since there is nothing to touch.
func (w *World) Drift(ghost *Rider) {
	at := ghost.Head().Plus(ghost.Step)
	ghost.Open = Segment{at, at}
}

// DropWall adds a wall to the trail of a ghost, anywhere, and leaves the ghost where it is.
func (w *World) DropWall(ghost *Rider, wall Segment) {
	wall = Segment{w.snap(wall.A), w.snap(wall.B)}
	start := stretch{Segment: Segment{wall.A, wall.A}, wall: w.NextWall(ghost.Slot), from: ghost.Ridden, to: ghost.Ridden}
	w.grid.breakOff(ghost.Slot, start.wall)
	w.grid.enter(ghost.Slot, w.grid.cellOf(wall.A), start)

	place := ghost.Open
	ghost.Open = start.Segment
	w.LayWall(ghost, wall)
	ghost.Open = place
}
