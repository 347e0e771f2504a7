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

// writeThrottles writes a slot and a throttle for each rider that has one.
func (c *coder) writeThrottles(w *World) {
	for r := range w.Riders() {
		if r.Throttle != 0 {
			code32(c, &r.Slot)
			code8(c, &r.Throttle)
		}
	}
}

func (w *World) readThrottle(in *coder) {
	var slot Slot
	code32(in, &slot)
	in.require(w.HasRider(slot))
	if !in.failed {
		code8(in, &w.Rider(slot).Throttle)
	}
}
