package systems_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"tronio/ecs"
	"tronio/systems"
	"tronio/systems/builtin"
)

// arena is a simulation with a record of what happened in it.
type arena struct {
	*ecs.World
	t       testing.TB
	sim     *systems.Simulation
	next    ecs.Inputs
	deaths  []ecs.Death
	spawns  []ecs.Spawn
	effects []ecs.Effect
}

func newArena(t testing.TB, settings ecs.Settings, seed uint64) *arena {
	t.Helper()
	w, err := ecs.NewWorld(settings, seed)
	if err != nil {
		t.Fatal(err)
	}
	return arenaOf(t, w)
}

func arenaOf(t testing.TB, w *ecs.World) *arena {
	t.Helper()
	sim, err := builtin.Modes().Start(w)
	if err != nil {
		t.Fatal(err)
	}
	return &arena{World: w, t: t, sim: sim}
}

func sized(size float32) ecs.Settings {
	s := ecs.Classic()
	s.ArenaSize = size
	return s
}

// options are values by name. A switch is 0 or 1.
type options map[string]float64

// with returns settings with some options of their mode changed.
func with(s ecs.Settings, changes options) ecs.Settings {
	mode := builtin.Modes().Find(s.Mode)
	for name, value := range changes {
		s.Set(mode.Option(name), value)
	}
	return s
}

func (a *arena) option(name string) float64 { return a.Settings.Get(a.sim.Mode.Option(name)) }

// holds returns the name of the pickup that a rider holds, or "".
func (a *arena) holds(slot ecs.Slot) string {
	for _, rule := range a.sim.Rules {
		if systems.Holds(a.World, a.Rider(slot), rule.Name, 0) {
			return rule.Name
		}
	}
	return ""
}

func degrees(d float64) ecs.Heading { return ecs.HeadingOf(d * math.Pi / 180) }

// add adds riders that spawn on the next tick.
func (a *arena) add(slots ...ecs.Slot) *arena {
	a.t.Helper()
	for _, slot := range slots {
		if err := a.AddRider(slot); err != nil {
			a.t.Fatal(err)
		}
	}
	return a
}

func firstSlots(n int) (slots []ecs.Slot) {
	for slot := range ecs.Slot(n) {
		slots = append(slots, slot)
	}
	return slots
}

// place adds a living rider at a chosen spot.
func (a *arena) place(slot ecs.Slot, x, y float32, heading ecs.Heading) *arena {
	a.add(slot).Spawn(slot, ecs.Point{X: x, Y: y}, heading)
	return a
}

func (a *arena) steer(slot ecs.Slot, aim ecs.Heading, maxTurn uint16) *arena {
	a.next.Steers = append(a.next.Steers, ecs.Steer{Slot: slot, Steering: ecs.Steering{Aim: aim, MaxTurn: maxTurn}})
	return a
}

func (a *arena) respawn(slot ecs.Slot) *arena {
	a.next.Respawns = append(a.next.Respawns, slot)
	return a
}

func (a *arena) act(slot ecs.Slot, action ecs.Action) *arena {
	a.next.Acts = append(a.next.Acts, ecs.Act{Slot: slot, Action: action})
	return a
}

// give lays an item under a rider, which takes it on the next tick.
func (a *arena) give(slot ecs.Slot, kind string) *arena { return a.drop(kind, a.Rider(slot).Head()) }

func (a *arena) drop(kind string, at ecs.Point) *arena {
	a.AddItem(ecs.Item{Kind: kind, At: at, Lies: true, Until: a.Tick + ecs.TickRate})
	return a
}

// count returns how many effects of a kind there have been.
func (a *arena) count(kind string) (n int) {
	for _, effect := range a.effects {
		if effect.Kind == kind {
			n++
		}
	}
	return n
}

func (a *arena) run(ticks int) *arena {
	for range ticks {
		a.sim.Step(a.next)
		a.next.Reset()
		for _, death := range a.Delta.Deaths {
			if death.Tick == a.Tick {
				a.deaths = append(a.deaths, death)
			}
		}
		for _, effect := range a.Delta.Effects {
			if effect.Tick == a.Tick {
				a.effects = append(a.effects, effect)
			}
		}
		for _, spawn := range a.Delta.Spawns {
			if spawn.Tick == a.Tick {
				a.spawns = append(a.spawns, spawn)
			}
		}
	}
	return a
}

func (a *arena) runUntilDeath() ecs.Death {
	a.t.Helper()
	for before, end := len(a.deaths), a.Tick+2000; a.Tick < end; {
		a.run(1)
		if len(a.deaths) > before {
			return a.deaths[before]
		}
	}
	a.t.Fatal("nobody died")
	return ecs.Death{}
}

func (a *arena) walls(slot ecs.Slot) (walls []ecs.Wall) {
	for _, wall := range a.Walls(slot) {
		walls = append(walls, wall)
	}
	return walls
}

// steerAtRandom gives every rider a mix of straights, curves, sharp and axis-aligned turns.
func (a *arena) steerAtRandom(random *rand.Rand) *arena {
	for r := range a.Riders() {
		switch roll := random.IntN(100); {
		case !r.Alive && roll < 20:
			a.respawn(r.Slot)
		case roll < 1:
			a.steer(r.Slot, ecs.Heading(random.Uint32()), 0)
		case roll < 2:
			a.steer(r.Slot, (r.Heading+degrees(90))&0xc000, 0)
		case roll < 8:
			a.steer(r.Slot, ecs.Heading(random.Uint32()), uint16(1+random.IntN(5000)))
		case roll < 14:
			a.steer(r.Slot, r.Heading+degrees(random.Float64()*60-30), 0)
		}
	}
	return a
}

// randomSettings returns valid settings, up to the fastest speed for the size.
func randomSettings(random *rand.Rand) ecs.Settings {
	s := ecs.Classic()
	s.PlayerSize = 2 + 30*random.Float32()*random.Float32()
	s.PlayerSpeed = min(1+random.Float32()*s.PlayerSize*1.2, 0.95*s.PlayerSize)
	s.WallSize = s.PlayerSize
	s.ArenaSize = 300 + 60*s.PlayerSize*random.Float32() + 1000*random.Float32()
	return s
}
