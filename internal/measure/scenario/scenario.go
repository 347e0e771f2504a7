// Package scenario scripts riders on the systems that the server runs, as loads
// to profile and benchmark. A scenario and a seed always give the same game.
package scenario

import (
	"fmt"
	"slices"

	"tronio/ecs"
	"tronio/systems"
	"tronio/systems/builtin"
)

const usualWarmUp, usualTicks = 600, 3000

// Game is a scenario under way.
type Game struct {
	*systems.Simulation
	// WarmUp is the ticks to play before a measurement, and Ticks the usual length of one.
	WarmUp, Ticks int
	// Deaths counts the deaths since the warm-up, and RiderTicks the riders that were
	// alive before each tick.
	Deaths, RiderTicks int64

	// Script, if set, gives each tick's inputs, and nothing else steers or respawns.
	Script func(inputs *ecs.Inputs)

	steer  func(w *ecs.World, r *ecs.Rider, inputs *ecs.Inputs)
	before func(w *ecs.World) // If this is set, it runs before each tick.
	inputs ecs.Inputs
}

// Names lists the scenarios: two of the classic mode, and one for each of the others.
func Names(modes systems.Modes) []string {
	others := slices.DeleteFunc(modes.Names(), func(name string) bool { return name == systems.Classic.Name })
	return append([]string{"brawl", "marathon"}, others...)
}

// RoomFor returns how many of some riders a scenario has room for.
func RoomFor(modes systems.Modes, name string, riders int) int {
	if mode := modes.Find(name); mode != nil {
		return mode.RoomFor(riders)
	}
	return riders
}

// Start returns a scenario, warmed up.
func Start(modes systems.Modes, name string, riders int, seed uint64) (*Game, error) {
	g, err := New(modes, name, riders, seed)
	if err != nil {
		return nil, err
	}
	for range g.WarmUp {
		g.Tick()
	}
	g.ResetCounts()
	return g, nil
}

// ResetCounts zeroes Deaths and RiderTicks, at the end of the warm-up.
func (g *Game) ResetCounts() {
	g.Deaths = 0
	g.RiderTicks = 0
}

// New returns a scenario that has yet to be warmed up.
func New(modes systems.Modes, name string, riders int, seed uint64) (*Game, error) {
	classic := modes.Find(systems.Classic.Name)
	switch most := RoomFor(modes, name, riders); {
	case most < riders:
		return nil, fmt.Errorf("%s has room for %d riders, not %d", name, most, riders)
	case name == "brawl":
		return brawl(classic, riders, seed)
	case name == "marathon":
		return marathon(classic, riders, seed)
	case slices.Contains(Names(modes), name):
		return ofMode(modes.Find(name), riders, seed)
	}
	return nil, fmt.Errorf("there is no scenario %q", name)
}

// newGame returns a game in an arena of some side, unless the mode fixes that or has been given a default for it.
func newGame(mode *systems.Mode, side float64, riders int, seed uint64) (*Game, error) {
	settings := mode.Settings(riders)
	if _, isGiven := mode.Defaults[ecs.ArenaSize.Name]; !isGiven && !mode.Fixes(ecs.ArenaSize) {
		settings.ArenaSize = float32(int(side))
	}
	w, err := ecs.NewWorld(settings, seed)
	for slot := ecs.Slot(0); err == nil && int(slot) < riders; slot++ {
		err = w.AddRider(slot)
	}
	if err != nil {
		return nil, err
	}
	sim, err := mode.Start(w)
	return &Game{Simulation: sim, WarmUp: usualWarmUp, Ticks: usualTicks}, err
}

// Tick steers every living rider and ghost, respawns those that may, and runs one tick.
func (g *Game) Tick() {
	g.inputs.Reset()
	if g.before != nil {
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
		case r.Alive || r.Ghost:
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
		inputs.Steers = append(inputs.Steers, ecs.Steer{Slot: r.Slot, Steering: ecs.Steering{Aim: r.Heading + by, Throttle: r.Throttle}})
	}
}

// Hashes returns the state hash of a short game of each scenario, in hex, with every rule switched
// on. They change whenever the rules do, and never with the platform.
func Hashes() map[string]string {
	modes := withEveryRule()
	hashes := map[string]string{}
	for _, name := range Names(modes) {
		g, err := Start(modes, name, RoomFor(modes, name, 50), 1)
		if err != nil {
			panic(err) // The numbers are constants.
		}
		for range 1000 {
			g.Tick()
		}
		hashes[name] = fmt.Sprintf("%016x", g.World.Hash())
	}
	return hashes
}

// withEveryRule leaves classic as its preset is, since its scenarios measure the six systems alone.
func withEveryRule() systems.Modes {
	modes := builtin.Modes()
	for i, mode := range modes {
		if mode != systems.Classic {
			modes[i] = mode.WithEveryRule()
		}
	}
	return modes
}
