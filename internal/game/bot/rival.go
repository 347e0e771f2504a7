package bot

import (
	"cmp"

	"tronio/ecs"
	"tronio/internal/order"
)

const (
	// maxRivals is how many other riders a bot keeps in mind.
	maxRivals = 3
	// chaseTicks is the longest ride to a rival for which a bot that needs a view of it sets out.
	chaseTicks = 80
	// mercyTicks is how long a rider that drops in gets to find its bearings.
	mercyTicks = 2 * ecs.TickRate
)

// rival is a living rider of another side, expected to go straight on.
type rival struct {
	slot     ecs.Slot
	head     ecs.Point
	heading  ecs.Heading
	distance float64 // This is the distance from the bot.
	pace     float64 // This is the rival's speed divided by the bot's.
	spared   bool    // The rival has only just dropped in, and is not to be attacked.
}

// findRivals sets b.rivals to the nearest riders in sight, nearest first.
func (b *Bot) findRivals(w *ecs.World, me *ecs.Rider, reach float64) {
	b.rivals = b.rivals[:0]
	sight := 2.5 * reach
	if b.isAfterFood() {
		sight = 1.6 * reach // A bot that is after food chases nobody, so only those who could cross its way matter.
	}
	for r := range w.HeadsNear(ecs.Segment{A: me.Head(), B: me.Head()}, float32(sight)) {
		if !w.SameSide(r.Slot, b.slot) && !r.Waits {
			spared := !b.guide.inRounds && r.Age < mercyTicks
			b.rivals = append(b.rivals, rival{r.Slot, r.Head(), r.Heading, me.Head().Distance(r.Head()), float64(r.Speed) / b.speed, spared})
		}
	}
	order.Sort(b.rivals, func(p, q rival) int {
		return cmp.Or(cmp.Compare(p.distance, q.distance), cmp.Compare(p.slot, q.slot))
	})
	b.rivals = b.rivals[:min(len(b.rivals), maxRivals)]
	b.chases = len(b.rivals) > 0 && !b.rivals[0].spared && (!b.skill.needsView || b.hasViewOf(w, me, &b.rivals[0]))
}

// hasViewOf reports whether the floor just ahead of a rival is near, with no wall between.
func (b *Bot) hasViewOf(w *ecs.World, me *ecs.Rider, r *rival) bool {
	target := r.head.Ahead(r.heading, float64(4*w.Settings.PlayerSize))
	distance := me.Head().Distance(target)
	return distance < float64(chaseTicks*b.speed) && w.Reach(b.slot, me.Head(), me.Head().HeadingTo(target), distance, 1) >= distance
}

// A plan is played against a rival in steps, with the bot's distances standing for times. A step of
// three radii with a gap of two cannot skip over a wall.
const stepRadii, gapRadii = 3, 2

// crosses returns the rival's path, and reports whether the free part of a plan comes close to it.
func (r *rival) crosses(p plan, free, reach, radius float64) (path ecs.Segment, crosses bool) {
	path = ecs.Segment{A: r.head, B: r.head.Ahead(r.heading, float64(r.pace*(p.turning+reach+float64(stepRadii*radius))))}
	return path, path.Within(ecs.Segment{A: p.from, B: p.from.Ahead(p.heading, free)}, float64(gapRadii*radius))
}

// meet plays the straight part of a plan against the rival. It returns the free
// distance, shortened if the rival's wall will be there first, and from 0 to 1 how
// closely the plan cuts the rival off.
func (r *rival) meet(p plan, free, reach, radius float64) (shortened, cut float64) {
	path, crosses := r.crosses(p, free, reach, radius)
	if !crosses {
		return free, 0
	}
	step := float64(stepRadii * radius)
	gap := float64(gapRadii * radius)
	for ridden := 0.0; ridden < free; ridden += step {
		at := p.from.Ahead(p.heading, ridden)
		if path.DistanceTo(at) >= gap {
			continue
		}
		lead := r.head.Distance(at)/r.pace - (p.turning + ridden)
		if lead < step+gap {
			return max(0, ridden-step), 0
		}
		cut = max(cut, 1-lead/reach)
	}
	return free, cut
}

// approach says, from 0 to 1, how directly a plan heads for the floor ahead of the rival.
func (r *rival) approach(p plan, reach float64) float64 {
	target := r.head.Ahead(r.heading, min(r.distance, reach))
	const stride = 20
	gained := p.from.Distance(target) - p.from.Ahead(p.heading, stride).Distance(target)
	return float64((gained/stride + 1) / 2)
}
