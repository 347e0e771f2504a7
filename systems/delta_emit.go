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
	w.InBatches(emitBatch)
}

func emitBatch(_ *ecs.World, b *ecs.Batch) {
	for r := range b.Riders() {
		b.Emit(r)
	}
}
