package room

import (
	"testing"

	"tronio/ecs"
)

// rationed is a BotTimer that allows some decisions in each tick.
type rationed struct{ each, left, made int }

func (r *rationed) Start() { r.left = r.each }
func (r *rationed) Stop()  {}

func (r *rationed) HasTime() bool {
	if r.left == 0 {
		return false
	}
	r.left--
	r.made++
	return true
}

func TestBotsThatAreShortOfTimeTakeTurnsAndStillSteer(t *testing.T) {
	timer := &rationed{each: 1}
	tb := newTable(t, func(c *Config) {
		c.BotTimer = timer
		c.Settings.Bots = 31
		c.Settings.BotLevel = "expert"
		c.Settings.ArenaSize = 2000
	})
	tb.watch()
	timer.made = 0
	const ticks = 15 * ecs.TickRate
	steered := map[ecs.Slot]bool{}
	for range ticks {
		tb.run(1)
		for rider := range tb.world().Riders() {
			if rider.Aim != rider.Heading {
				steered[rider.Slot] = true
			}
		}
	}
	if timer.made != ticks || len(steered) != 31 {
		t.Errorf("%d decisions in %d ticks, and %d of 31 bots steered", timer.made, ticks, len(steered))
	}
}
