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
	return &Simulation{World: w, Systems: []System{
		input{},
		inRound{movement{}}, inRound{spatialIndex{}}, inRound{rings{}}, inRound{collision{}}, inRound{score{}},
		match{}, deltaEmit{},
	}}
}
