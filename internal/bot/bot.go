// Package bot rides for players who are not people. A bot reads the world and
// sends the same inputs as anyone else.
//
// Like the systems, it computes the same bits on every platform.
package bot

import (
	"math/rand/v2"

	"tronio/ecs"
)

const (
	degree = 1 << 16 / 360.0 // in heading steps

	// maxTurn is how fast a bot turns, in heading steps a tick: 12°, which is a
	// little slower than the page lets a person.
	maxTurn = 2184
	// respawnPause is how long a bot leaves its trail standing after it could
	// respawn, in ticks, so that whoever killed it gets to see that.
	respawnPause = 60
)

// skill is what makes one bot better than another.
type skill struct {
	reaction  int64   // ticks between decisions
	lookAhead float64 // ticks of travel that a plan covers
	error     float64 // largest random change to a plan's value, which runs from 0 to about 1
}

var normal = skill{reaction: 9, lookAhead: 60, error: 0.06}

// Bot steers one rider.
type Bot struct {
	slot   ecs.Slot
	skill  skill
	random rand.PCG
	rivals []rival // scratch
}

// New returns a bot for the rider in a slot.
func New(slot ecs.Slot, seed uint64) *Bot {
	b := &Bot{slot: slot, skill: normal}
	b.random.Seed(seed, uint64(slot))
	return b
}

// Drive adds the bot's inputs for the next tick. Its slot must hold a rider.
func (b *Bot) Drive(w *ecs.World, inputs *ecs.Inputs) {
	// Offsetting by slot spreads the bots' thinking over the ticks.
	if (w.Tick+int64(b.slot))%b.skill.reaction != 0 {
		return
	}
	me := w.Rider(b.slot)
	if !me.Alive {
		if w.Tick >= me.RespawnAt+respawnPause {
			inputs.Respawns = append(inputs.Respawns, b.slot)
		}
		return
	}
	if aim := b.choose(w, me); aim != me.Aim {
		inputs.Steers = append(inputs.Steers, ecs.Steer{Slot: b.slot, Steering: ecs.Steering{Aim: aim, MaxTurn: maxTurn}})
	}
}

// noise returns a random number from -1 up to 1.
func (b *Bot) noise() float64 { return float64(int64(b.random.Uint64())>>11) / (1 << 52) }
