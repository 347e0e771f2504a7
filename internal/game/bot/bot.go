// Package bot rides for players who are not people. A bot reads the world and
// sends the same inputs as anyone else.
//
// Like the systems, it computes the same bits on every platform.
package bot

import (
	"math/rand/v2"

	"tronio/ecs"
	"tronio/systems"
)

const (
	// degree is one degree, in heading steps.
	degree = 1 << 16 / 360.0

	// maxTurn is how fast a bot turns where the rules set no limit, in heading steps a
	// tick: 15°, which is a little slower than the page lets a person.
	maxTurn = 2730
	// respawnPause is how long a bot leaves its trail standing after it could
	// respawn, in ticks, so that whoever killed it gets to see that.
	respawnPause = 60
)

// Bot steers one rider.
type Bot struct {
	// These are read on every tick, and so lie together.
	slot      ecs.Slot
	aim       ecs.Heading // The bot steers for this until the tick aimUntil, when a leg of its route ends.
	overdue   bool        // The bot has put off a decision for want of time.
	aimUntil  int64
	busyUntil int64  // On this tick a move ends, and the bot can decide again.
	route     []pose // The bot rides this until its next decision.
	skill     *skill
	pilot     systems.Pilot // If the rules supply one, it does all the riding.

	guide    *Guide
	ratedAt  int64   // This is the tick on which the bot last rated its options.
	speed    float64 // The bot expects to cover this distance in each tick.
	random   rand.PCG
	slip     ecs.Heading // The bot's turns are off by this much until its next decision.
	prize    ecs.Point   // This is the place of the item to fetch, if hasPrize is set.
	hasPrize bool
	chases   bool // The bot makes for the nearest rival.

	// These are scratch space, kept so that a decision does not allocate.
	rivals    []rival
	search    search
	situation situation
}

// New returns a bot for the rider in a slot.
func (g *Guide) New(slot ecs.Slot, level Level, seed uint64) *Bot {
	b := &Bot{guide: g, slot: slot, skill: &g.skills[level], pilot: g.sim.NewPilot(int(level), seed+uint64(slot))}
	b.random.Seed(seed, uint64(slot))
	return b
}

// CopyFrom makes a bot go on as another would, and reports whether it could.
func (b *Bot) CopyFrom(from *Bot) bool {
	own := *b
	*b = *from
	b.route = own.route[:0]
	b.route = append(b.route, from.route...)
	b.rivals = own.rivals[:0]
	b.search = own.search
	b.situation = own.situation
	if from.pilot == nil {
		return true
	}
	copier, canCopy := from.pilot.(systems.PilotCopier)
	if canCopy {
		b.pilot = copier.Copy()
	}
	return canCopy
}

// HasPilot reports whether a rule's pilot does the riding. A pilot that gets no time to think stands still,
// where a cycle rides on by its plan.
func (b *Bot) HasPilot() bool { return b.pilot != nil }

// Drive adds the bot's inputs for the next tick. Its slot must hold a rider.
//
// Before each decision it asks hasTime. If the answer is no, it rides on by its old plan, and
// asks again on the next tick.
func (b *Bot) Drive(w *ecs.World, inputs *ecs.Inputs, hasTime func() bool) {
	if b.RideOn(w, inputs, hasTime) {
		b.Think(w)
		b.Decide(w, inputs)
	}
}

// RideOn adds the inputs of a tick that needs no decision. If it is time for one, it adds no steering and
// reports true, and Think and Decide must follow.
func (b *Bot) RideOn(w *ecs.World, inputs *ecs.Inputs, hasTime func() bool) (mustThink bool) {
	me := w.Rider(b.slot)
	if me.Ghost {
		b.haunt(w, me, inputs)
	}
	if !me.Alive {
		if w.Tick >= me.RespawnAt+respawnPause {
			inputs.Respawns = append(inputs.Respawns, b.slot)
		}
		return false
	}
	if b.pilot != nil {
		b.pilot.Drive(w, me, inputs, hasTime)
		return false
	}
	if me.Age <= 1 {
		b.route = b.route[:0] // The route was for another life.
		b.aimUntil = 0
	}
	// Offsetting by slot spreads the bots' thinking over the ticks.
	itsTurn := b.overdue || (w.Tick+int64(b.slot))%b.skill.reaction == 0
	due := len(b.route) == 0 || w.Tick == b.busyUntil || w.Tick > b.busyUntil && itsTurn
	b.overdue = due && !hasTime()
	if due && !b.overdue {
		return true
	}
	b.steer(w, me, inputs)
	return false
}

// Think plans a route, which is nearly all of a bot's cost. It changes nothing but the bot if
// [Guide.ThinksInParallel].
func (b *Bot) Think(w *ecs.World) {
	me := w.Rider(b.slot)
	// On the last tick of a move the rider still has that move's speed, which is about to end.
	if w.Tick != b.busyUntil || b.speed == 0 {
		b.speed = float64(me.Speed)
	}
	b.replan(w, me)
}

// Decide adds the inputs that follow from Think and from the rules' advice.
func (b *Bot) Decide(w *ecs.World, inputs *ecs.Inputs) {
	me := w.Rider(b.slot)
	b.act(w, me, inputs)
	b.slip = ecs.Heading(int32(b.noise() * b.skill.slip))
	if b.skirtsWallToCome(me) {
		b.slip = 0 // Its rating does not see that wall, so its route may leave no room for error.
	}
	b.aimUntil = 0
	b.steer(w, me, inputs)
}

// steer follows the route, until that ends.
func (b *Bot) steer(w *ecs.World, me *ecs.Rider, inputs *ecs.Inputs) {
	for leg := 1; w.Tick >= b.aimUntil; leg++ {
		if leg >= len(b.route) {
			return
		}
		b.aim = b.route[leg].heading
		b.aimUntil = b.route[leg].tick
		if b.aim != b.route[0].heading {
			b.aim += b.slip
		}
	}
	if b.aim != me.Aim || me.Throttle != b.guide.throttle {
		inputs.Steers = append(inputs.Steers, ecs.Steer{Slot: b.slot, Steering: ecs.Steering{Aim: b.aim, MaxTurn: maxTurn, Throttle: b.guide.throttle}})
	}
}

// noise returns a random number from -1 up to 1.
func (b *Bot) noise() float64 { return float64(int64(b.random.Uint64())>>11) / (1 << 52) }
