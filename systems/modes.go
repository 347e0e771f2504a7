package systems

import "tronio/ecs"

// Classic returns a simulation of the classic mode: drop in, ride, crash, respawn.
func Classic(w *ecs.World) *Simulation {
	return &Simulation{World: w, Systems: []System{
		input{}, movement{}, spatialIndex{}, collision{}, score{}, deltaEmit{},
	}}
}

// Party returns a simulation of the party mode: rounds in a shrinking arena, which
// the last rider alive wins. Its world needs settings like those of [ecs.Party].
func Party(w *ecs.World) *Simulation {
	order := []System{input{}}
	for _, system := range []System{
		moves{}, anchor{}, movement{}, flight{}, spatialIndex{}, rings{}, gun{}, bomb{}, hammer{}, collision{}, pickups{}, score{},
	} {
		order = append(order, inRound{system})
	}
	return &Simulation{World: w, Systems: append(order, match{}, deltaEmit{})}
}

// Snake returns a simulation of the snake mode: drop in, eat, grow. Its world needs
// settings like those of [ecs.Snake].
func Snake(w *ecs.World) *Simulation {
	return &Simulation{World: w, Systems: []System{
		input{}, moves{}, movement{}, spatialIndex{}, tails{}, collision{}, score{}, fruit{}, deltaEmit{},
	}}
}
