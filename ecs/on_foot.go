package ecs

// Place puts a rider that lays no wall at a point, and keeps it in the grid for [World.HeadsNear].
// The rider must have no trail. The point may be outside the arena.
func (w *World) Place(r *Rider, at Point) {
	at = w.snap(at)
	r.Open = Segment{at, at}
	if w.grid.leavesCell(r.Slot, at) {
		w.grid.erase(r.Slot)
		w.grid.begin(r.Slot, at)
	}
}
