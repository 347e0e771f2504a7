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

// Prediction returns a simulation of only what a client can foresee in any mode: where
// riders go. Nobody crashes or finds anything, and they move only while the world's
// Match.Phase is [ecs.Round].
func Prediction(w *ecs.World) *Simulation {
	order := []System{input{}, inRound{moves{}}, inRound{movement{}}, inRound{flight{}}}
	if w.Settings.StartLength > 0 {
		order = append(order, tails{})
	}
	return &Simulation{World: w, Systems: order}
}
