package bot

import "tronio/ecs"

// plan is one way on: turn at full rate until facing heading, then go straight.
type plan struct {
	heading ecs.Heading
	from    ecs.Point // where the turn ends
	turning float64   // distance ridden in the turn
}

// turns are the sizes of turn that a bot considers, to either side. Each is close
// enough to the one before for a chord to stand in for the arc between them.
var turns = [...]float64{10 * degree, 25 * degree, 45 * degree, 68 * degree, 90 * degree, 118 * degree, 148 * degree, 180 * degree}

// choose returns the heading of the best plan.
func (b *Bot) choose(w *ecs.World, me *ecs.Rider) ecs.Heading {
	reach := float64(b.skill.lookAhead * float64(w.Settings.PlayerSpeed))
	b.findRivals(w, me, reach)

	straight := plan{heading: me.Heading, from: me.Head()}
	best, bestValue := me.Heading, b.value(w, straight, reach)+steadiness
	for _, side := range [2]float64{1, -1} {
		p := straight
		for _, turn := range turns {
			var open bool
			if p, open = b.turnOn(w, p, me.Heading+ecs.Heading(int32(side*turn))); !open {
				break
			}
			if value := b.value(w, p, reach); value > bestValue {
				best, bestValue = p.heading, value
			}
		}
	}
	return best
}

// turnOn extends a plan's turn to a heading, and reports whether the way is open.
func (b *Bot) turnOn(w *ecs.World, p plan, heading ecs.Heading) (plan, bool) {
	start, first := p.from, p.heading.Toward(heading, maxTurn)
	for p.heading != heading {
		p.heading = p.heading.Toward(heading, maxTurn)
		p.from = p.from.Ahead(p.heading, float64(w.Settings.PlayerSpeed))
		p.turning += float64(w.Settings.PlayerSpeed)
	}
	chord, length := first+ecs.Heading(int16(heading-first)/2), start.Distance(p.from)
	return p, w.Clearance(b.slot, start, chord, length) >= length
}

// Weights of a plan's value. Staying alive for the whole look-ahead is worth 1.
const (
	steadiness = 0.07 // going straight, which keeps trails clean and bots readable
	turnCost   = 0.15 // spending the whole look-ahead turning
	elbowRoom  = 0.3  // open floor on a side further on, which rules out dead ends
	pursuit    = 0.25 // heading for the floor ahead of the nearest rival
	cutOff     = 0.2  // crossing just ahead of a rival
)

// value rates a plan.
func (b *Bot) value(w *ecs.World, p plan, reach float64) float64 {
	free := w.Clearance(b.slot, p.from, p.heading, reach)
	attack := 0.0
	for _, r := range b.rivals {
		var cut float64
		free, cut = r.meet(p, free, reach, float64(w.Settings.PlayerSize))
		attack = max(attack, float64(cut*cutOff))
	}
	if len(b.rivals) > 0 {
		attack += float64(b.rivals[0].approach(p, reach) * pursuit)
	}

	const quarterTurn = 1 << 14
	further, sideways := p.from.Ahead(p.heading, free*0.7), float64(reach/2)
	room := w.Clearance(b.slot, further, p.heading+quarterTurn, sideways)
	if room < sideways {
		room = max(room, w.Clearance(b.slot, further, p.heading-quarterTurn, sideways))
	}

	// The first units of free floor count most; the rest only count on a safe plan.
	short := 1 - free/reach
	safety := 1 - float64(short*short)
	extras := attack + float64(room/sideways*elbowRoom)
	return safety + float64(safety*extras) - float64(p.turning/reach*turnCost) + float64(b.noise()*b.skill.error)
}
