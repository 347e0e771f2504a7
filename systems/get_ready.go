package systems

import (
	"slices"

	"tronio/ecs"
)

// GetReady has a rider in Inputs.Holds stand at its spawn until it is steered, or for some time.
// Meanwhile it is neither solid nor mortal, and scores nothing.
var GetReady = &Rule{
	Name:       "getReady",
	Look:       Look{Label: "Get ready", Color: "#ffffff", Icon: "M8 4.5v15l12-7.5z"},
	Switch:     OnWhenServed,
	Options:    []*ecs.Option{waitTicks},
	Components: []ecs.AnyComponent{waiting},
	Status:     &Status{Power: WaitPower, Label: "Ready", Ticks: waitTicks},
	Stage:      AfterInput,
	Update:     holdRiders,
	Predicted:  true,
}

// WaitPower tells clients until when a rider waits to be steered.
const WaitPower = "waitUntil"

// A waiting rider is moved when less than these shares of its spawn runway are clear. A player who steers
// has seen what is ahead, and is moved only if there is no time to turn.
const closedRunway, closedToSteering = 0.5, 0.1

var (
	waitTicks = ecs.Ticks("waitTicks", 5*ecs.TickRate, 1, ecs.Minute, "Longest wait for a newcomer to steer")

	waiting = ecs.NewComponent[wait]("wait")
)

type wait struct {
	Until ecs.Deadline `power:"waitUntil"`
	// PlacedAt is the tick of the rider's latest spawn. Clients cannot foresee a spawn, so it is
	// not replicated, and they leave a rider where it is while this is 0.
	PlacedAt int64
}

func holdRiders(w *ecs.World) {
	for r, state := range waiting.Living(w) {
		keepWaiting(w, r, *state)
	}
	for _, slot := range w.Inputs.Holds {
		if w.HasRider(slot) && w.Rider(slot).Alive && w.Rider(slot).Age == 0 {
			hold(w, w.Rider(slot), wait{Until: waitTicks.FromNow(w), PlacedAt: w.Tick})
		}
	}
}

func hold(w *ecs.World, r *ecs.Rider, state wait) {
	waiting.Set(w, r, state)
	r.Waits = true
}

func keepWaiting(w *ecs.World, r *ecs.Rider, state wait) {
	steered := slices.ContainsFunc(w.Inputs.Steers, func(steer ecs.Steer) bool { return steer.Slot == r.Slot })
	starts := steered || !state.Until.Ahead(w)

	// The delay keeps a rider from flitting about an arena that has no good place.
	mayMove := starts || w.Tick-state.PlacedAt >= int64(w.Settings.RespawnDelay)
	if mayMove && state.PlacedAt != 0 && runwayHasClosed(w, r, steered) {
		spawn(w, r.Slot)
		state.PlacedAt = w.Tick
	}

	if starts {
		waiting.Remove(w, r)
		r.Waits = false
	} else {
		hold(w, r, state)
	}
}

func runwayHasClosed(w *ecs.World, r *ecs.Rider, steered bool) bool {
	needed := float64(w.Settings.SpawnRunway) * closedRunway
	if steered {
		needed = float64(w.Settings.SpawnRunway) * closedToSteering
	}
	return clearAhead(w, r, r.Head(), needed) < needed
}
