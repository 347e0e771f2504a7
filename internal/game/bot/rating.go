package bot

import (
	"math"

	"tronio/ecs"
	"tronio/systems"
)

// sight is the most ticks of travel over which a plan is rated. Looking further is
// left to the search for a way on.
const sight = 60

// These are the weights of a plan's value that every style has.
const (
	turnCost = 0.15 // This is the cost of spending the whole look-ahead turning.
	exposure = 0.8  // This is the cost of ending up on floor that is about to fall.
	appetite = 1.6  // This is the gain from running over a prize or food.
)

// A bot hugs a wall that is nearer than hugWithin, if there is hugSpace on its other side. Both are in radii.
const hugWithin, hugSpace = 10, 20

// Besides ahead, a bot looks for open floor at these angles to either side: 40° and 85°.
const slant, flank = 7282, 15474

// surveyed has the directions in the order of looking. The flanks come first, since they settle hugging too.
var surveyed = [...]ecs.Heading{flank, 1<<16 - flank, slant, 1<<16 - slant, 0}

// rating is what is known so far of a plan's value. It takes whatever is not known to be at its best.
type rating struct {
	upperBound float64 // The value is no more than this, and equal to it once the rating is final.
	rays       int     // This counts the rays cast so far: one along the plan, and then the survey's.

	safety     float64   // This says, from 0 to 1, how much of the way ahead is free.
	attack     float64   // This is the gain from prizes, from rivals and from what the rules like.
	offset     float64   // This is the part that does not depend on safety: costs, steadiness and error.
	hug        float64   // This says, from 0 to 1, how well the plan keeps along a wall.
	walled     float64   // This is the share of the surveyed floor that is not open.
	right      float64   // This is the free distance on the right flank.
	surveyFrom ecs.Point // The survey is made from here.
	warned     bool      // A rule would have the rider keep off the plan.
}

func (r *rating) isFinal() bool { return r.rays > len(surveyed) }

// reach returns the distance over which the bot rates a plan.
func (b *Bot) reach() float64 { return float64(float64(min(b.skill.lookAhead, sight)) * b.speed) }

// startRating gives an option the part of its rating that needs no look at the walls.
func (b *Bot) startRating(w *ecs.World, o *option) {
	reach := b.reach()
	radius := float64(w.Settings.PlayerSize)
	o.safety = 1
	o.hug = 1
	o.offset = float64(b.noise()*b.skill.error) - float64(o.turning/reach*turnCost)
	if o.turning == 0 {
		o.offset += b.skill.steadiness
	}
	if b.hasPrize {
		// A plan that passes close is worth more than one that only heads that way.
		miss := ecs.Segment{A: o.from, B: o.from.Ahead(o.heading, o.from.Distance(b.prize))}.DistanceTo(b.prize)
		o.attack = appetite / (1 + miss/float64(6*radius))
	} else if b.chases {
		o.attack = float64(b.rivals[0].approach(o.plan, reach) * b.skill.pursuit)
	}

	b.sumUp(&o.rating)
	for i := range b.rivals {
		if _, crosses := b.rivals[i].crosses(o.plan, reach, reach, radius); crosses {
			o.upperBound += b.skill.cutOff
		}
	}
	if len(b.guide.attractors) > 0 {
		o.upperBound = math.Inf(1) // A rule may offer any amount.
	}
}

// refine casts the next ray of a rating that is not final.
func (b *Bot) refine(w *ecs.World, o *option) {
	if o.rays == 0 {
		b.rateStraight(w, o)
	} else {
		b.rateFloor(w, o, surveyed[o.rays-1])
	}
	o.rays++
	b.sumUp(&o.rating)
}

func (b *Bot) sumUp(r *rating) {
	floor := float64((1-r.walled)*b.skill.elbowRoom) + float64(r.hug*b.skill.hugging)
	r.upperBound = r.safety + float64(r.safety*(r.attack+floor)) + r.offset
}

// rateStraight rates the part of a plan that follows its turn.
func (b *Bot) rateStraight(w *ecs.World, o *option) {
	reach := b.reach()
	free := w.Clearance(b.slot, o.from, o.heading, reach)
	for i := range b.rivals {
		var cut float64
		free, cut = b.rivals[i].meet(o.plan, free, reach, float64(w.Settings.PlayerSize))
		if b.rivals[i].spared && cut > 0 {
			o.attack -= b.skill.cutOff
		} else {
			o.attack += float64(cut * b.skill.cutOff)
		}
	}
	attraction := b.guide.attraction(w, w.Rider(b.slot), systems.Stretch{From: o.from, Heading: o.heading, Length: free})
	o.attack += attraction
	o.warned = attraction < 0

	// The first units of free floor count most; the rest only count on a safe plan.
	short := 1 - free/reach
	o.safety = 1 - float64(short*short)
	o.surveyFrom = o.from.Ahead(o.heading, free*0.6)
	o.offset -= float64(exposed(w, o.surveyFrom)*exposure) + float64(max(0, -attraction)*b.skill.aversion)
}

// rateFloor rates the floor to one side of a rider that has got some way along a plan.
func (b *Bot) rateFloor(w *ecs.World, o *option, side ecs.Heading) {
	far := float64(float64(b.skill.survey) * b.speed)
	free := w.Clearance(b.slot, o.surveyFrom, o.heading+side, far)
	o.walled += (1 - free/far) / float64(len(surveyed))

	switch side {
	case flank:
		o.right = free
	case 1<<16 - flank:
		radius := float64(w.Settings.PlayerSize)
		nearness := max(0, 1-min(o.right, free)/float64(hugWithin*radius))
		o.hug = float64(nearness * min(1, max(o.right, free)/float64(hugSpace*radius)))
	}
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
