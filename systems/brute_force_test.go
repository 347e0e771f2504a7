package systems_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"tronio/ecs"
)

// reference judges collisions with no grid and none of the ecs geometry: it keeps
// every point that each rider has been at, and tests every step between them.
type reference map[ecs.Slot][]xy

type xy struct{ x, y float64 }

func xyOf(p ecs.Point) xy { return xy{float64(p.X), float64(p.Y)} }

func (p xy) to(q xy) float64 { return math.Sqrt((q.x-p.x)*(q.x-p.x) + (q.y-p.y)*(q.y-p.y)) }

func (p xy) toward(q xy, share float64) xy { return xy{p.x + (q.x-p.x)*share, p.y + (q.y-p.y)*share} }

func (p xy) toSegment(a, b xy) float64 {
	share := ((p.x-a.x)*(b.x-a.x) + (p.y-a.y)*(b.y-a.y)) / ((b.x-a.x)*(b.x-a.x) + (b.y-a.y)*(b.y-a.y))
	return p.to(a.toward(b, max(0, min(1, share))))
}

// record notes the tick just run, and returns the slots that moved in it.
func (ref reference) record(a *arena) (moved []ecs.Slot) {
	for _, spawn := range a.Delta.Spawns {
		if spawn.Tick == a.Tick {
			ref[spawn.Slot] = []xy{xyOf(spawn.At)}
		}
	}
	for r := range a.Riders() {
		if path := ref[r.Slot]; path[len(path)-1] != xyOf(r.Head()) {
			ref[r.Slot], moved = append(path, xyOf(r.Head())), append(moved, r.Slot)
		}
	}
	return moved
}

// distance returns how far p is from a trail, less the newest part of it. It reads only what
// one test has made, and would take most of the time under the race detector.
//
//go:norace
func (ref reference) distance(p xy, owner ecs.Slot, ignored float64) float64 {
	path, nearest := ref[owner], math.Inf(1)
	for i := len(path) - 1; i > 0; i-- {
		older, newer := path[i-1], path[i]
		if length := older.to(newer); length > ignored {
			nearest, ignored = min(nearest, p.toSegment(older, newer.toward(older, ignored/length))), 0
		} else {
			ignored -= length
		}
	}
	return nearest
}

func (ref reference) verdict(a *arena, slot ecs.Slot) (owner ecs.Slot, dead bool) {
	head := xyOf(a.Rider(slot).Head())
	radius, size := float64(a.Settings.PlayerSize), float64(a.Settings.ArenaSize)
	owner, nearest := ecs.Nobody, radius
	for other := range a.Riders() {
		neck := 0.0
		if other.Slot == slot {
			neck = 3 * radius
		}
		if d := ref.distance(head, other.Slot, neck); d < nearest {
			owner, nearest = other.Slot, d
		}
	}
	return owner, owner != ecs.Nobody || min(head.x, head.y, size-head.x, size-head.y) < radius
}

func TestGridAgreesWithBruteForceOnEveryLifeAndDeath(t *testing.T) {
	t.Parallel()
	causes := map[string]int{}
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		a, ref := newArena(t, randomSettings(random), seed).add(firstSlots(1+random.IntN(12))...), reference{}
		for range 900 {
			if a.Tick%2 == 0 && random.IntN(100) == 0 { // someone leaves and another joins
				a.RemoveRider(0)
				a.add(0)
			}
			a.deaths = nil
			a.steerAtRandom(random).run(1)
			killers := map[ecs.Slot]ecs.Slot{}
			for _, death := range a.deaths {
				killers[death.Slot] = death.Owner
			}
			for _, slot := range ref.record(a) {
				owner, dead := ref.verdict(a, slot)
				if killer, died := killers[slot]; died != dead || dead && killer != owner || died == a.Rider(slot).Alive {
					t.Fatalf("seed %d tick %d slot %d: died %v by %d, want %v by %d", seed, a.Tick, slot, died, killer, dead, owner)
				}
				if dead {
					causes[map[ecs.Slot]string{ecs.Nobody: "border", slot: "own"}[owner]]++
				}
			}
		}
	}
	if min(causes["border"], causes["own"], causes[""]) < 200 {
		t.Errorf("too few deaths of some kind to prove much: %v", causes)
	}
}

func TestClearanceAgreesWithBruteForce(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(5, 6))
	a, ref := newArena(t, ecs.Classic(), 1).add(firstSlots(8)...), reference{}
	gap := func(p ecs.Point) float64 {
		nearest := float64(min(p.X, p.Y, 1000-p.X, 1000-p.Y))
		for slot := range ref {
			nearest = min(nearest, ref.distance(xyOf(p), slot, 0))
		}
		return nearest
	}
	for range 600 {
		ref.record(a.steerAtRandom(random).run(1))
		from, heading := ecs.Point{X: 1000 * random.Float32(), Y: 1000 * random.Float32()}, ecs.Heading(random.Uint32())
		free := a.Clearance(ecs.Nobody, from, heading, 400)
		for d := 0.0; d < free; d += 4 {
			if g := gap(from.Ahead(heading, d)); g < 9.999 {
				t.Fatalf("tick %d: clear for %.1f, but %.3f from a wall after %.0f", a.Tick, free, g, d)
			}
		}
		if g := gap(from.Ahead(heading, free)); free < 400 && g > 10.001 {
			t.Fatalf("tick %d: stopped after %.1f, still %.3f from any wall", a.Tick, free, g)
		}
	}
}
