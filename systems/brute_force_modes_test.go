package systems_test

import (
	"math"
	"slices"
	"testing"

	"tronio/ecs"
	"tronio/systems"
)

// oracle watches the systems of a riot. It works out from the riders' steps and the effects alone
// what each trail should be, and judges each crash by a scan of every wall, with no grid.
type oracle struct {
	*riot
	footprints map[ecs.Slot][]footprint
	cases      tally
}

// footprint is the middle of one step, and what should have become of it.
type footprint struct {
	at           xy
	ridden       float64
	gone, unsure bool
}

// watched runs a system by way of a function.
type watched struct {
	systems.System
	watch func(systems.System)
}

func (s watched) Update(*ecs.World) { s.watch(s.System) }

func newOracle(r *riot, cases tally) *oracle {
	o := &oracle{r, map[ecs.Slot][]footprint{}, cases}
	for i, system := range r.sim.Systems {
		watch := o.watchClearing
		switch system.Name() {
		case "movement":
			watch = o.watchSteps
		case "collision":
			watch = o.watchCrashes
		}
		r.sim.Systems[i] = watched{system, watch}
	}
	return o
}

func (o *oracle) watchSteps(movement systems.System) {
	before := make([]ecs.Trail, o.RiderCount())
	for r := range o.Living() {
		before[r.Slot] = *r.Trail
		if r.Age == 0 {
			o.footprints[r.Slot] = nil
		}
	}
	movement.Update(o.World)
	for r := range o.Living() {
		if old := before[r.Slot]; r.Ridden > old.Ridden {
			middle := xyOf(old.Head()).toward(xyOf(r.Head()), 0.5)
			step := footprint{at: middle, ridden: (old.Ridden + r.Ridden) / 2, gone: r.Airborne || r.InGap}
			o.footprints[r.Slot] = append(o.footprints[r.Slot], step)
		}
	}
}

// watchClearing allows a rule two ways to remove walls: a hole that an effect shows, or a whole trail.
func (o *oracle) watchClearing(rule systems.System) {
	effects, removed := len(o.Delta.Effects), len(o.Delta.Removed)
	rule.Update(o.World)
	if len(o.Delta.Removed) == removed {
		return
	}
	for _, wall := range o.Delta.Removed[removed:] {
		if len(o.standing(o.Rider(wall.Slot))) == 0 {
			o.footprints[wall.Slot] = nil
		}
	}
	for _, hole := range o.Delta.Effects[effects:] {
		if hole.Radius > 0 {
			o.noteHole(hole)
		}
	}
}

func (o *oracle) noteHole(hole ecs.Effect) {
	for slot, prints := range o.footprints {
		for i, p := range prints {
			// A short piece at the rim goes too. The rider who makes a hole may keep the wall of its neck.
			depth := float64(hole.Radius) - p.at.to(xyOf(hole.At))
			if depth > 1 && slot != hole.Slot {
				prints[i].gone = true
			} else if depth > -2.1 {
				prints[i].unsure = true
			}
		}
	}
}

func (o *oracle) watchCrashes(collision systems.System) {
	if o.sim.Mode.InRounds() && o.Match.Phase != ecs.Round {
		collision.Update(o.World)
		return
	}
	walls := make([][]ecs.Wall, o.RiderCount())
	for r := range o.Riders() {
		walls[r.Slot] = o.standing(r)
	}
	killers := map[ecs.Slot]ecs.Slot{}
	for r := range o.Living() {
		owner, dead, nearest := o.scan(r, walls)
		// The end of a neck is rounded to float32, so a hair either side of the radius can go either way.
		if math.Abs(nearest-float64(o.Settings.PlayerSize)) < 1e-4 {
			o.cases["too close to call"]++
			hit, touches := o.Touch(r)
			owner, dead = hit.Owner, touches
		}
		if dead {
			killers[r.Slot] = owner
			o.noteCrash(r, owner)
		}
	}

	before := len(o.Delta.Deaths)
	collision.Update(o.World)
	deaths := o.Delta.Deaths[before:]
	unforeseen := slices.ContainsFunc(deaths, func(death ecs.Death) bool {
		owner, dead := killers[death.Slot]
		return !dead || owner != death.Owner
	})
	if unforeseen || len(deaths) != len(killers) {
		o.t.Fatalf("%v: deaths %+v, want %v", o.riot, deaths, killers)
	}
}

func (o *oracle) noteCrash(r *ecs.Rider, owner ecs.Slot) {
	switch owner {
	case ecs.Nobody:
		o.cases["border"]++
	case r.Slot:
		o.cases["own wall"]++
	default:
		o.cases["rival's wall"]++
	}
	if r.Speed != o.Settings.PlayerSpeed {
		o.cases["another speed"]++
	}
}

func (a *arena) standing(r *ecs.Rider) []ecs.Wall {
	walls := a.walls(r.Slot)
	if open := a.OpenWall(r); open.A != open.B {
		return append(walls, ecs.Wall{Segment: open, Ridden: r.Ridden})
	}
	return walls
}

// scan also returns the distance to the nearest wall that is solid to the rider. The race detector
// would only slow it down.
//
//go:norace
func (o *oracle) scan(r *ecs.Rider, wallsBySlot [][]ecs.Wall) (owner ecs.Slot, dead bool, nearest float64) {
	head, radius := xyOf(r.Head()), float64(o.Settings.PlayerSize)
	owner, nearest = ecs.Nobody, math.Inf(1)
	for slot, walls := range wallsBySlot {
		if team := o.TeamOf(r.Slot); team != ecs.NoTeam && ecs.Slot(slot) != r.Slot && o.TeamOf(ecs.Slot(slot)) == team {
			continue
		}
		for _, wall := range walls {
			from, to := xyOf(wall.A), xyOf(wall.B)
			if neck := wall.Ridden - (r.Ridden - 3*radius); ecs.Slot(slot) == r.Slot && neck > 0 {
				if neck >= from.to(to) {
					continue
				}
				to = to.toward(from, neck/from.to(to))
			}
			if d := head.toSegment(from, to); d < nearest && !r.Airborne {
				owner, nearest = ecs.Slot(slot), d
			}
		}
	}
	if nearest < radius {
		return owner, true, nearest
	}
	return ecs.Nobody, o.Inset(r.Head())-o.Edge.Safe < o.Settings.PlayerSize, nearest
}

func (o *oracle) checkTrail(r *ecs.Rider) {
	walls := o.standing(r)
	// Fruit lets a snake's tail wait, so it can be ahead of the length, and never behind.
	tooLong := r.Tail < r.Ridden-float64(r.Points+1) && r.Alive || len(walls) > 0 && !r.Alive
	if tooLong && slices.Contains(o.sim.Rules, systems.Fruit) {
		o.t.Fatalf("%v: slot %d has %d points and the trail %+v", o.riot, r.Slot, r.Points, r.Trail)
	}

	for _, p := range o.footprints[r.Slot] {
		stands := slices.ContainsFunc(walls, func(wall ecs.Wall) bool {
			from, to := xyOf(wall.A), xyOf(wall.B)
			return p.at.toSegment(from, to) < 0.01 && math.Abs(wall.Ridden-p.at.to(to)-p.ridden) < 0.1
		})
		want := !p.gone && p.ridden > r.Tail
		if stands != want && (!p.unsure || !want) && math.Abs(p.ridden-r.Tail) > 0.1 {
			o.t.Fatalf("%v: slot %d: %+v stands %v; the tail is at %g", o.riot, r.Slot, p, stands, r.Tail)
		}
		if p.gone {
			o.cases["gap or hole"]++
		} else if !want {
			o.cases["behind the tail"]++
		}
	}
}

func TestGridAgreesWithBruteForceUnderEveryRule(t *testing.T) {
	t.Parallel()
	cases := tally{}
	for _, mode := range systems.Cycles() {
		seen := tally{}
		// A mode with more rules has more ways for them to meet.
		for seed := range uint64(min(1+len(mode.Rules), 10)) {
			o := newOracle(newRiot(t, mode, seed, 1200, 10), cases)
			for range 900 {
				o.step()
				seen.noteEffects(o.arena)
				if seed < 4 {
					seen.noteState(o.arena)
				}
				for r := range o.Riders() {
					if o.Tick%30 == 0 && r.Age > 0 {
						o.checkTrail(r)
					}
				}
			}
		}
		seen.require(t, mode, declaredStateAndEffects(mode))
	}
	for _, what := range []string{"border", "own wall", "rival's wall", "another speed", "gap or hole", "behind the tail"} {
		if cases[what] < 50 {
			t.Errorf("too few of %q to prove much: %v", what, cases)
		}
	}
	if cases["too close to call"] > 20 {
		t.Errorf("too many crashes went unjudged: %v", cases)
	}
}
