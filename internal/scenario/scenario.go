// Package scenario scripts riders on the systems that the server runs, as loads
// to profile and benchmark. A scenario and a seed always give the same game.
package scenario

import (
	"fmt"

	"tronio/ecs"
	"tronio/systems"
)

// Game is a scenario under way.
type Game struct {
	*systems.Simulation
	// Ticks is the usual length of a measurement.
	Ticks int
	// Deaths counts those since the warm-up, and RiderTicks the riders that were
	// alive before each tick.
	Deaths, RiderTicks int64

	// Script, if set, gives each tick's inputs, and nothing else steers or respawns.
	Script func(inputs *ecs.Inputs)

	steer  func(w *ecs.World, r *ecs.Rider, inputs *ecs.Inputs)
	before func(w *ecs.World) // if set, runs before each tick
	inputs ecs.Inputs
}

var scenarios = []struct {
	name  string
	start func(riders int, seed uint64) (*Game, error)
}{{"brawl", brawl}, {"marathon", marathon}, {"party", party}, {"snake", snake}}

// Names lists the scenarios.
func Names() (names []string) {
	for _, s := range scenarios {
		names = append(names, s.name)
	}
	return names
}

// Start returns a scenario, warmed up.
func Start(name string, riders int, seed uint64) (*Game, error) {
	for _, s := range scenarios {
		if s.name == name {
			return s.start(riders, seed)
		}
	}
	return nil, fmt.Errorf("there is no scenario %q", name)
}

func newGame(settings ecs.Settings, side float64, riders int, seed uint64) (*Game, error) {
	settings.ArenaSize = float32(int(side))
	w, err := ecs.NewWorld(settings, seed)
	for slot := ecs.Slot(0); err == nil && int(slot) < riders; slot++ {
		err = w.AddRider(slot)
	}
	if err != nil {
		return nil, err
	}
	return &Game{Simulation: systems.New(w)}, nil
}

// Tick steers every living rider, respawns those that may, and runs one tick.
func (g *Game) Tick() {
	if g.inputs.Reset(); g.before != nil {
		g.before(g.World)
	}
	if g.Script != nil {
		g.Script(&g.inputs)
	}
	for r := range g.World.Riders() {
		if r.Alive {
			g.RiderTicks++
		}
		switch {
		case g.Script != nil:
		case r.Alive:
			g.steer(g.World, r, &g.inputs)
		case !r.WantsRespawn:
			g.inputs.Respawns = append(g.inputs.Respawns, r.Slot)
		}
	}
	if delta := g.Step(g.inputs); delta != nil {
		g.Deaths += int64(len(delta.Deaths))
	}
}

func turn(r *ecs.Rider, by ecs.Heading, inputs *ecs.Inputs) {
	if by != 0 {
		inputs.Steers = append(inputs.Steers, ecs.Steer{Slot: r.Slot, Steering: ecs.Steering{Aim: r.Heading + by}})
	}
}

// Hashes returns the state hash of a short game of each scenario, in hex. They change
// whenever the rules do, and never with the platform.
func Hashes() map[string]string {
	hashes := map[string]string{}
	for _, s := range scenarios {
		g, err := s.start(50, 1)
		if err != nil {
			panic(err) // the numbers are constants
		}
		for range 1000 {
			g.Tick()
		}
		hashes[s.name] = fmt.Sprintf("%016x", g.World.Hash())
	}
	return hashes
}
