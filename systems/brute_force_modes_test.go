package systems_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"tronio/ecs"
	"tronio/systems"
)

// judged checks the collision system against a scan of every wall, with no grid.
type judged struct {
	systems.System
	a      *arena
	causes map[string]int
	walls  map[ecs.Slot][]ecs.Wall // on this tick
}

func (j judged) Update(w *ecs.World) {
	killers := map[ecs.Slot]ecs.Slot{}
	for r := range w.Riders() {
		j.walls[r.Slot] = j.a.standing(r)
	}
	for r := range w.Living() {
		if owner, dead := j.scan(r); dead && w.Match.Phase != ecs.RoundOver {
			killers[r.Slot] = owner
			j.causes[map[ecs.Slot]string{ecs.Nobody: "border", r.Slot: "own"}[owner]]++
			if r.Dashing {
				j.causes["dashing"]++
			}
		}
	}
	before := len(w.Delta.Deaths)
	j.System.Update(w)
	for _, death := range w.Delta.Deaths[before:] {
		if owner, dead := killers[death.Slot]; !dead || owner != death.Owner {
			j.a.t.Fatalf("tick %d: %+v, want %v", w.Tick, death, killers)
		}
	}
	if len(w.Delta.Deaths)-before != len(killers) {
		j.a.t.Fatalf("tick %d: deaths %+v, want %v", w.Tick, w.Delta.Deaths[before:], killers)
	}
}

func (a *arena) standing(r *ecs.Rider) []ecs.Wall {
	walls := a.walls(r.Slot)
	if open := a.OpenWall(r); open.A != open.B {
		return append(walls, ecs.Wall{Segment: open, Ridden: r.Ridden})
	}
	return walls
}

func (j judged) scan(r *ecs.Rider) (owner ecs.Slot, dead bool) {
	a := j.a
	head, radius := xyOf(r.Head()), float64(a.Settings.PlayerSize)
	owner, nearest := ecs.Nobody, radius
	for other := range a.Riders() {
		for _, wall := range j.walls[other.Slot] {
			from, to := xyOf(wall.A), xyOf(wall.B)
			if neck := wall.Ridden - (r.Ridden - 3*radius); other == r && neck >= from.to(to) {
				continue
			} else if other == r && neck > 0 {
				to = to.toward(from, neck/from.to(to))
			}
			if d := head.toSegment(from, to); d < nearest && !r.Airborne {
				owner, nearest = other.Slot, d
			}
		}
	}
	return owner, owner != ecs.Nobody || a.Inset(r.Head()) < a.Settings.PlayerSize
}

// footprint is the middle of one step, and what should have become of it.
type footprint struct {
	at           xy
	ridden       float64
	gone, unsure bool
}

// footprints follows what each trail should be, from steps and effects alone.
type footprints map[ecs.Slot][]footprint

func (f footprints) record(a *arena, before map[ecs.Slot]ecs.Trail) {
	for r := range a.Riders() {
		if r.Age == 1 && r.Ridden != before[r.Slot].Ridden || r.Ridden < before[r.Slot].Ridden {
			f[r.Slot] = nil
		} else if old := before[r.Slot]; r.Ridden > old.Ridden {
			middle := xyOf(old.Head()).toward(xyOf(r.Head()), 0.5)
			f[r.Slot] = append(f[r.Slot], footprint{at: middle, ridden: (old.Ridden + r.Ridden) / 2, gone: r.Airborne})
		}
	}
	for _, hole := range a.effects {
		for slot, prints := range f {
			for i, p := range prints {
				// A short piece at the rim goes too. A shot or a hammer spares the walls of its own neck.
				depth, mayBeSpared := float64(hole.Radius)-p.at.to(xyOf(hole.At)), slot == hole.Slot && hole.Kind != ecs.Blasted
				if hole.Radius > 0 && depth > 1 && !mayBeSpared {
					prints[i].gone = true
				} else if hole.Radius > 0 && depth > -2.1 {
					prints[i].unsure = true
				}
			}
		}
	}
}

func (f footprints) check(a *arena, seen map[string]int) {
	for r := range a.Riders() {
		walls, tail := a.standing(r), math.Inf(-1)
		if a.Settings.StartLength > 0 {
			// Fruit lets the tail wait, so it can be ahead of the length, and never behind.
			if tail = r.Tail; tail < r.Ridden-float64(r.Size)-1e-3 || !r.Alive && len(walls) > 0 {
				a.t.Fatalf("tick %d slot %d: %+v has ridden %g", a.Tick, r.Slot, r.Body, r.Ridden)
			}
		}
		for _, p := range f[r.Slot] {
			stands := slices.ContainsFunc(walls, func(wall ecs.Wall) bool {
				from, to := xyOf(wall.A), xyOf(wall.B)
				return p.at.toSegment(from, to) < 0.01 && math.Abs(wall.Ridden-p.at.to(to)-p.ridden) < 0.1
			})
			want := !p.gone && p.ridden > tail
			if stands != want && (!p.unsure || !want) && math.Abs(p.ridden-tail) > 0.1 {
				a.t.Fatalf("tick %d slot %d: %+v stands %v; the tail is at %g", a.Tick, r.Slot, p, stands, tail)
			}
			if p.gone {
				seen["gap or hole"]++
			} else if !want {
				seen["behind the tail"]++
			}
		}
	}
}

// riot has riders steer, move and fire at random, and keeps them in play.
func (a *arena) riot(random *rand.Rand) *arena {
	for r := range a.Riders() {
		party := a.Settings.RoundsToWin > 0
		switch roll := random.IntN(300); {
		case party && !r.Alive && roll < 30 && a.Tick%2 == 0:
			a.Spawn(r.Slot, ecs.Point{X: 100 + 1000*random.Float32(), Y: 100 + 1000*random.Float32()}, ecs.Heading(random.Uint32()))
		case roll < 30:
			a.act(r.Slot, ecs.Action(1+roll%3))
		case roll < 34 && party:
			a.give(r.Slot, ecs.Hammer+ecs.ItemKind(roll%4))
		case roll < 60 && !party:
			a.give(r.Slot, ecs.Fruit)
		}
	}
	if a.Settings.RoundsToWin > 0 {
		a.Match.Phase = ecs.Round
	}
	return a.steerAtRandom(random)
}

func newRiot(t *testing.T, seed uint64) (*arena, *rand.Rand) {
	random, settings := rand.New(rand.NewPCG(seed, 0)), ecs.Snake()
	if seed%3 > 0 {
		settings = ecs.Party(3)
	}
	settings.ArenaSize, settings.RingStart, settings.MaxTurn = 1200, 100_000, float32(seed%2)*settings.MaxTurn
	settings.DashFactor = 1 + 0.89*random.Float32()
	return newArena(t, settings, seed).add(firstSlots(10)...), random
}

func TestGridAgreesWithBruteForceOverHolesGapsTailsAndDashes(t *testing.T) {
	t.Parallel()
	seen := map[string]int{}
	for seed := range uint64(30) {
		a, random := newRiot(t, seed)
		i := slices.IndexFunc(a.sim.Systems, func(s systems.System) bool { return s.Name() == "collision" })
		a.sim.Systems[i] = judged{a.sim.Systems[i], a, seen, map[ecs.Slot][]ecs.Wall{}}
		prints := footprints{}
		for range 900 {
			a.riot(random).effects = nil
			before := map[ecs.Slot]ecs.Trail{}
			for r := range a.Riders() {
				if before[r.Slot] = *r.Trail; r.Ridden == 0 {
					prints[r.Slot] = nil
				}
			}
			prints.record(a.run(1), before)
			for _, effect := range a.effects {
				seen[effect.Kind.String()]++
			}
			if a.Tick%30 == 0 {
				prints.check(a, seen)
			}
		}
	}
	for _, what := range []string{"", "own", "border", "dashing", "hole", "smash", "blast", "slide", "gap or hole", "behind the tail"} {
		if seen[what] < 50 {
			t.Errorf("too few of %q to prove much: %v", what, seen)
		}
	}
}

func TestRestoredPartyAndSnakePlayOnTheSame(t *testing.T) {
	t.Parallel()
	for seed := range uint64(18) {
		original, random := newRiot(t, seed)
		for range 300 + random.IntN(300) {
			original.riot(random).run(1)
		}
		world, err := ecs.Restore(original.Save())
		if err != nil {
			t.Fatal(err)
		}
		restored := arenaOf(t, world)
		for _, a := range []*arena{original, restored} {
			for random := rand.New(rand.NewPCG(seed, 1)); a.Tick < 1000; {
				a.riot(random).run(1)
			}
		}
		if original.Hash() != restored.Hash() {
			t.Errorf("seed %d: the worlds differ", seed)
		}
	}
}
