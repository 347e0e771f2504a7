package systems

import "tronio/ecs"

// deltaEmit completes the delta on every ecs.TicksPerUpdate-th tick. To the spawns
// and deaths already there it adds each rider's state and new walls.
type deltaEmit struct{}

func (deltaEmit) Name() string { return "delta-emit" }

func (deltaEmit) Update(w *ecs.World) {
	if w.Tick%ecs.TicksPerUpdate != 0 {
		return
	}
	w.Delta.Tick = w.Tick
	for r := range w.Riders() {
		w.Delta.Riders = append(w.Delta.Riders, ecs.RiderDelta{
			Slot:     r.Slot,
			Head:     r.Head(),
			Heading:  r.Heading,
			Alive:    r.Alive,
			Points:   r.Points,
			NewWalls: w.EmitWalls(r.Slot),
		})
	}
}
