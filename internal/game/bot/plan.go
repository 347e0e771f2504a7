package bot

import (
	"cmp"
	"slices"

	"tronio/ecs"
	"tronio/internal/order"
	"tronio/systems"
)

// plan is one way on: turn at full rate until facing heading, then go straight.
type plan struct {
	heading ecs.Heading
	from    ecs.Point // where the turn ends
	turning float64   // distance ridden in the turn
}

// turns are the sizes of turn that a bot considers, to either side. Each is close
// enough to the one before for a chord to stand in for the arc between them.
var turns = [...]float64{10 * degree, 25 * degree, 45 * degree, 68 * degree, 90 * degree, 118 * degree, 148 * degree, 180 * degree}

// sight is the most ticks of travel over which a plan is rated. Looking further is
// left to the search for a way on.
const sight = 60

// option is a heading that a bot could steer for.
type option struct {
	heading ecs.Heading
	value   float64
}

// replan sets b.route to the best-rated way that stays alive for the whole
// look-ahead, or else to the one that lasts longest.
func (b *Bot) replan(w *ecs.World, me *ecs.Rider) {
	b.rateOptions(w, me)
	s := &b.search
	s.w = w
	s.slot = b.slot
	s.rate = w.Settings.LimitTurn(maxTurn)
	s.goal = w.Tick + int64(b.skill.lookAhead)
	s.speed = b.speed
	s.way = append(s.way[:0], pose{me.Head(), me.Heading, w.Tick})
	s.hazards = b.guide.appendHazards(s.hazards[:0], w, b.slot)
	s.style = b.skill.style

	// Rivals may yet turn away, so one that is in the way is a risk, and not the end. A hazard is certain.
	s.rivals = b.rivals
	s.margin = hazardMargin
	found := b.searchOptions(me)
	isRisk := len(b.rivals) > 0 && s.lasts() <= w.Tick+s.style.rivalHorizon
	if !found && (isRisk || len(s.hazards) > 0) {
		s.rivals = nil
		s.margin = 0
		b.searchOptions(me)
	}
	b.route = append(b.route[:0], s.best...)
}

// searchOptions looks for a way to the search's goal, by the best options first, and reports whether it found one.
func (b *Bot) searchOptions(me *ecs.Rider) bool {
	s := &b.search
	s.best = append(s.best[:0], s.way[0])
	found := slices.ContainsFunc(b.options, func(o option) bool {
		return s.try([]pose{{heading: o.heading, tick: s.w.Tick + max(legTicks, s.ticksToTurn(me.Heading.Gap(o.heading)))}})
	})
	// The way out of a tight spot may have needed timing that no fresh opening has.
	return found || s.try(b.route)
}

// rateOptions sets b.options, best first.
func (b *Bot) rateOptions(w *ecs.World, me *ecs.Rider) {
	reach := float64(float64(min(b.skill.lookAhead, sight)) * b.speed)
	b.findRivals(w, me, reach)
	b.findPrize(w, me, reach)

	straight := plan{heading: me.Heading, from: me.Head()}
	b.options = append(b.options[:0], option{me.Heading, b.value(w, straight, reach) + b.skill.steadiness})
	for _, side := range [2]float64{1, -1} {
		p := straight
		for _, turn := range turns {
			var open bool
			p, open = b.turnOn(w, p, me.Heading+ecs.Heading(int32(side*turn)))
			if !open {
				break
			}
			b.options = append(b.options, option{p.heading, b.value(w, p, reach)})
		}
	}
	order.Stable(b.options, func(p, q option) int { return cmp.Compare(q.value, p.value) })
}

// turnOn extends a plan's turn to a heading, and reports whether the way is open.
func (b *Bot) turnOn(w *ecs.World, p plan, heading ecs.Heading) (plan, bool) {
	rate := w.Settings.LimitTurn(maxTurn)
	start := p.from
	first := p.heading.Toward(heading, rate)
	for p.heading != heading {
		p.heading = p.heading.Toward(heading, rate)
		p.from = p.from.Ahead(p.heading, b.speed)
		p.turning += b.speed
	}
	chord := first + ecs.Heading(int16(heading-first)/2)
	length := start.Distance(p.from)
	return p, w.Clearance(b.slot, start, chord, length) >= length
}

// These are the weights of a plan's value that every style has.
const (
	turnCost = 0.15 // spending the whole look-ahead turning
	exposure = 0.8  // ending up on floor that is about to fall
	appetite = 1.6  // running over a prize or food
)

// value rates a plan.
func (b *Bot) value(w *ecs.World, p plan, reach float64) float64 {
	free := w.Clearance(b.slot, p.from, p.heading, reach)
	attack := 0.0
	for _, r := range b.rivals {
		var cut float64
		free, cut = r.meet(p, free, reach, float64(w.Settings.PlayerSize))
		if r.spared && cut > 0 {
			attack -= b.skill.cutOff
		} else {
			attack += float64(cut * b.skill.cutOff)
		}
	}
	if b.hasPrize {
		// A plan that passes close is worth more than one that only heads that way.
		miss := ecs.Segment{A: p.from, B: p.from.Ahead(p.heading, p.from.Distance(b.prize))}.Distance(ecs.Segment{A: b.prize, B: b.prize})
		attack += float64(appetite / (1 + miss/float64(6*float64(w.Settings.PlayerSize))))
	} else if b.chases {
		attack += float64(b.rivals[0].approach(p, reach) * b.skill.pursuit)
	}

	attraction := b.guide.attraction(w, w.Rider(b.slot), systems.Stretch{From: p.from, Heading: p.heading, Length: free})
	attack += attraction

	further := p.from.Ahead(p.heading, free*0.6)

	// The first units of free floor count most; the rest only count on a safe plan.
	short := 1 - free/reach
	safety := 1 - float64(short*short)
	extras := attack + b.floorValue(w, further, p.heading)
	costs := float64(p.turning/reach*turnCost) + float64(exposed(w, further)*exposure) + float64(max(0, -attraction)*b.skill.aversion)
	return safety + float64(safety*extras) - costs + float64(b.noise()*b.skill.error)
}

// The directions in which a bot looks for open floor, besides ahead, to either side: 40° and 85°.
const slant, flank = 7282, 15474

// A bot hugs a wall that is nearer than hugWithin, if there is hugSpace on its other side. Both are in radii.
const hugWithin, hugSpace = 10, 20

// floorValue rates the floor around a rider that has got to some point.
func (b *Bot) floorValue(w *ecs.World, at ecs.Point, heading ecs.Heading) float64 {
	far := float64(float64(b.skill.survey) * b.speed)
	free := func(side ecs.Heading) float64 { return w.Clearance(b.slot, at, heading+side, far) }
	const directions = 5
	right, left := free(flank), free(1<<16-flank)
	open := (free(0) + free(slant) + free(1<<16-slant) + right + left) / float64(directions*far)

	radius := float64(w.Settings.PlayerSize)
	nearness := max(0, 1-min(right, left)/float64(hugWithin*radius))
	hug := float64(nearness * min(1, max(right, left)/float64(hugSpace*radius)))
	return float64(open*b.skill.elbowRoom) + float64(hug*b.skill.hugging)
}

// exposed says, from 0 to 1, how soon the floor at a point will go.
func exposed(w *ecs.World, at ecs.Point) float64 {
	if w.Edge.Warned == 0 {
		return 0
	}
	inside := float64(w.Inset(at) - w.Edge.Safe)
	ring := max(1, w.Edge.Warned-w.Edge.Safe)
	return max(0, min(1, 1-inside/float64(2*ring)))
}
