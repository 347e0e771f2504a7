package systems

import "tronio/ecs"

// New returns a simulation of the mode that the world's settings are for: party if they
// have rounds, like [ecs.Party]; snake if trails have a length, like [ecs.Snake]; and
// otherwise classic.
func New(w *ecs.World) *Simulation {
	order := classic
	if w.Settings.RoundsToWin > 0 {
		order = party
	} else if w.Settings.StartLength > 0 {
		order = snake
	}
	return &Simulation{World: w, Systems: order()}
}

// classic is drop in, ride, crash, respawn.
func classic() []System {
	return []System{input{}, movement{}, spatialIndex{}, collision{}, score{}, deltaEmit{}}
}

// party is rounds in a shrinking arena, which the last rider alive wins.
func party() []System {
	order := []System{input{}}
	for _, system := range []System{
		moves{}, anchor{}, movement{}, flight{}, spatialIndex{}, rings{}, gun{}, bomb{}, hammer{}, collision{}, pickups{}, score{},
	} {
		order = append(order, inRound{system})
	}
	return append(order, match{}, deltaEmit{})
}

// snake is drop in, eat, grow.
func snake() []System {
	return []System{input{}, moves{}, movement{}, spatialIndex{}, tails{}, collision{}, score{}, fruit{}, deltaEmit{}}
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
