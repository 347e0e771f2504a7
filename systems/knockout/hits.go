package knockout

import (
	"cmp"
	"iter"
	"slices"

	"tronio/ecs"
	"tronio/internal/order"
	"tronio/systems"
)

// Hits decides whom attacks reach, and launches them. Only the server runs it.
var Hits = &systems.Rule{
	Name: "hits",
	Look: systems.Look{
		Label: "Launch meter",
		Color: "#ffb347",
		Icon:  "M4 18a9 9 0 1 1 16 0M12 14l5-6",
		Help:  "The number over each head. It never goes down in a round. The last to hit somebody who falls gets the knock-out.",
	},
	Options:    []*ecs.Option{meterEffect},
	Components: []ecs.AnyComponent{meters, pasts},
	Effects:    []*systems.Effect{hit, bigHit},
	Stage:      systems.AfterCollision,
	Update:     resolveAttacks,
}

const (
	// A swing reaches bodies whose feet are within this of the attacker's, above or below.
	reachUpAndDown = 1.4 * fineMetre
	// A slam's shock runs along the floor, so a jump clears it.
	shockHeight = 1 * fineMetre
	// leastCosine makes a swing's arc 65° to each side.
	leastCosine = 0.42
	// pointBlank is the distance within which a swing hits whatever its direction.
	pointBlank = 1.5 * bodyRadius
)

// blow is a hit that has been decided, and has yet to take effect.
type blow struct {
	victim *ecs.Rider
	by     ecs.Slot
	// direction is the way that the victim flies. Its length does not count.
	direction ecs.Point
	// speed is in metres per second, for an empty meter.
	speed  float64
	charge int64
}

// resolveAttacks decides all blows before any takes effect, so that two who hit each other both fly.
func resolveAttacks(w *ecs.World) {
	var blows []blow
	for r := range w.Living() {
		blows = jab.appendBlows(blows, w, r, valueOf(jabs, w, r).Until)
		blows = smash.appendBlows(blows, w, r, valueOf(smashes, w, r).Until)
		if s := swings.Of(w, r); s != nil && s.HasLanded {
			s.HasLanded = false
			blows = appendShock(blows, w, r)
		}
	}
	launchAll(w, blows)
	remember(w)
}

func launchAll(w *ecs.World, blows []blow) {
	order.Stable(blows, func(a, b blow) int { return cmp.Or(cmp.Compare(a.victim.Slot, b.victim.Slot), cmp.Compare(a.by, b.by)) })
	for _, b := range blows {
		launch(w, b)
	}
}

func (a *attack) appendBlows(blows []blow, w *ecs.World, r *ecs.Rider, until ecs.Deadline) []blow {
	ticks, isActive := a.activeFor(w, until)
	if !isActive || valueOf(swings, w, r).Spent {
		return blows
	}
	if ticks == 0 {
		a.swung.Show(w, r.Slot, r.Head(), 0)
	}

	facing := ecs.Point{}.Ahead(r.Heading, 1)
	height := bodyOf(w, r).Height
	isInArc := func(f *figure) bool {
		distance := r.Head().Distance(f.At)
		ahead := float64(float64(f.At.X-r.Head().X)*float64(facing.X)) + float64(float64(f.At.Y-r.Head().Y)*float64(facing.Y))
		isInFront := distance < pointBlank || ahead >= distance*leastCosine
		return isInFront && max(f.Height-height, height-f.Height) < reachUpAndDown
	}
	for victim, seen := range victims(w, r, a.reach, isInArc) {
		// Half of the direction is the attacker's choice, so that it can aim a rival at an edge.
		direction := facing.Plus(unitFrom(r.Head(), seen))
		blows = append(blows, blow{victim, r.Slot, direction, w.Settings.Get(a.speed) * meleeFactor(w, r), a.charge.Int(w)})
	}
	return blows
}

func appendShock(blows []blow, w *ecs.World, r *ecs.Rider) []blow {
	slammed.Show(w, r.Slot, r.Head(), slamRadius)
	for victim, seen := range victims(w, r, slamRadius, func(f *figure) bool { return f.Height >= 0 && f.Height < shockHeight }) {
		blows = append(blows, blow{victim, r.Slot, unitFrom(r.Head(), seen), w.Settings.Get(slamSpeed) * meleeFactor(w, r), slamCharge.Int(w)})
	}
	return blows
}

// victims yields, with their places, the rivals that a rider's attack reaches for the first time.
// A rival counts if it is in reach, or if it was so on the attacker's screen.
func victims(w *ecs.World, r *ecs.Rider, reach float64, reaches func(*figure) bool) iter.Seq2[*ecs.Rider, ecs.Point] {
	return func(yield func(*ecs.Rider, ecs.Point) bool) {
		s := valueOf(swings, w, r)
		physics := physicsOf(w)
		for rival := range w.HeadsNear(ecs.Segment{A: r.Head(), B: r.Head()}, float32(reach+mostMisjudged)) {
			bit := uint64(1) << (rival.Slot % 64)
			if w.SameSide(r.Slot, rival.Slot) || s.Struck&bit != 0 {
				continue
			}
			var storage [1 + mostVersions]figure
			versions := physics.appendAsSeen(append(storage[:0], figureOf(w, rival)), w, r, rival, s.Behind)
			i := slices.IndexFunc(versions, func(f figure) bool { return r.Head().Distance(f.At) <= reach && reaches(&f) })
			if i < 0 {
				continue
			}
			s.Struck |= bit
			if !yield(rival, versions[i].At) {
				break
			}
		}
		swings.Set(w, r, s)
	}
}

// unitFrom returns the direction from one point to another, or zero if they are the same.
func unitFrom(from, to ecs.Point) ecs.Point {
	distance := float32(max(from.Distance(to), 1e-6))
	return ecs.Point{X: (to.X - from.X) / distance, Y: (to.Y - from.Y) / distance}
}
