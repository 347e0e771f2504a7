// Package bot rides for players who are not people. A bot reads the world and
// sends the same inputs as anyone else.
//
// Like the systems, it computes the same bits on every platform.
package bot

import (
	"math/rand/v2"
	"slices"

	"tronio/ecs"
)

const (
	degree = 1 << 16 / 360.0 // in heading steps

	// maxTurn is how fast a bot turns where the rules set no limit, in heading steps a
	// tick: 15°, which is a little slower than the page lets a person.
	maxTurn = 2730
	// respawnPause is how long a bot leaves its trail standing after it could
	// respawn, in ticks, so that whoever killed it gets to see that.
	respawnPause = 60
)

// Level is how well a bot rides.
type Level uint8

// The levels, from the weakest.
const (
	Easy Level = iota
	Normal
	Hard
	Expert
)

// LevelNames has the name of each level.
var LevelNames = []string{Easy: "easy", Normal: "normal", Hard: "hard", Expert: "expert"}

func (l Level) String() string { return LevelNames[l] }

// Bot steers one rider.
type Bot struct {
	guide     *Guide
	speed     float64 // It expects to cover this distance in each tick.
	slot      ecs.Slot
	skill     skill
	random    rand.PCG
	route     []pose      // what it rides until its next decision
	slip      ecs.Heading // how far off its turns are until then
	busyUntil int64       // the tick on which a move ends, and it can decide again
	prize     ecs.Point   // an item to fetch, if hasPrize
	hasPrize  bool
	chases    bool // It makes for the nearest rival.
	overdue   bool // It has put off a decision for want of time.

	// Scratch space.
	rivals    []rival
	options   []option
	search    search
	situation situation
}

// New returns a bot for the rider in a slot.
func (g *Guide) New(slot ecs.Slot, level Level, seed uint64) *Bot {
	b := &Bot{guide: g, slot: slot, skill: g.skills[level]}
	b.random.Seed(seed, uint64(slot))
	return b
}

// Drive adds the bot's inputs for the next tick. Its slot must hold a rider.
//
// Before each decision it asks hasTime. If the answer is no, it rides on by its old plan, and
// asks again on the next tick.
func (b *Bot) Drive(w *ecs.World, inputs *ecs.Inputs, hasTime func() bool) {
	me := w.Rider(b.slot)
	if me.Ghost {
		b.haunt(w, me, inputs)
	}
	if !me.Alive {
		if w.Tick >= me.RespawnAt+respawnPause {
			inputs.Respawns = append(inputs.Respawns, b.slot)
		}
		return
	}
	if me.Age <= 1 {
		b.route = b.route[:0] // it was for another life
	}
	// Offsetting by slot spreads the bots' thinking over the ticks.
	itsTurn := b.overdue || (w.Tick+int64(b.slot))%b.skill.reaction == 0
	due := len(b.route) == 0 || w.Tick == b.busyUntil || w.Tick > b.busyUntil && itsTurn
	b.overdue = due && !hasTime()
	if due && !b.overdue {
		// On the last tick of a move the rider still has that move's speed, which is about to end.
		if w.Tick != b.busyUntil || b.speed == 0 {
			b.speed = float64(me.Speed)
		}
		b.replan(w, me)
		b.act(w, me, inputs)
		b.slip = ecs.Heading(int32(b.noise() * b.skill.slip))
	}
	if leg := slices.IndexFunc(b.route, func(p pose) bool { return p.tick > w.Tick }); leg > 0 {
		aim := b.route[leg].heading
		if aim != b.route[0].heading {
			aim += b.slip
		}
		if aim != me.Aim {
			inputs.Steers = append(inputs.Steers, ecs.Steer{Slot: b.slot, Steering: ecs.Steering{Aim: aim, MaxTurn: maxTurn}})
		}
	}
}

// noise returns a random number from -1 up to 1.
func (b *Bot) noise() float64 { return float64(int64(b.random.Uint64())>>11) / (1 << 52) }
