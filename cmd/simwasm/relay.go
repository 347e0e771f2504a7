package main

var (
	// simBuild is set by internal/wasmgen, to what client.SimBuild returns.
	simBuild string
	// parcels are frames for the server that the page has yet to take.
	parcels [][]byte
)

// build gives the name of the simulation's build, for a login.
//
//go:wasmexport build
func build() uint32 { return answer(simBuild) }

// nextParcel gives the next binary frame that must go to the server of a relay room. Call it after
// receive, until it gives none.
//
//go:wasmexport outgoing
func nextParcel() uint32 {
	parcels = append(parcels, predictor.Outgoing()...)
	if len(parcels) == 0 {
		return 0
	}
	next := parcels[0]
	parcels = parcels[1:]
	return answerBytes(next)
}

// corrupt damages the verified world of a relay room, to show the recovery.
//
//go:wasmexport corrupt
func corrupt() { predictor.Corrupt() }

// rollBack has the next call of poses roll back, so that a benchmark can time that.
//
//go:wasmexport rollBack
func rollBack() { predictor.RollBack() }
