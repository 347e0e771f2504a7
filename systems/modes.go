package systems

import "tronio/ecs"

// Classic returns a simulation of the classic mode: drop in, ride, crash, respawn.
func Classic(w *ecs.World) *Simulation {
	return &Simulation{World: w, Systems: []System{
		input{}, movement{}, spatialIndex{}, collision{}, score{}, deltaEmit{},
	}}
}
