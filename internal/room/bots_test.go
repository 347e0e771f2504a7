package room

import (
	"testing"

	"tronio/ecs"
	"tronio/internal/crew"
	"tronio/internal/game"
	"tronio/systems"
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

// crowdOf returns a large snake arena whose bots think in batches.
func crowdOf(t *testing.T, workers ecs.Crew, timer game.BotTimer) *table {
	tb := newTable(t, func(c *Config) {
		c.Settings.Mode = "snake"
		c.Settings.ArenaSize = 12_000
		c.Settings.MaxPlayers = 601
		c.Settings.Bots = 600
		c.BotTimer = timer
		c.Instrument = func(sim *systems.Simulation) { sim.World.Crew = workers }
	})
	tb.watch()
	return tb
}

func TestCrowdOfBotsPlaysTheSameOnOneCoreAndOnMany(t *testing.T) {
	alone := crowdOf(t, nil, nil)
	shared := crowdOf(t, new(crew.Crew), nil)
	alone.run(2 * ecs.TickRate)
	shared.run(2 * ecs.TickRate)
	if alone.world().Hash() != shared.world().Hash() || shared.world().WallCount() < 600 {
		t.Errorf("hashes %x and %x, with %d walls", alone.world().Hash(), shared.world().Hash(), shared.world().WallCount())
	}
}

func TestCrowdOfBotsThatIsShortOfTimeTakesTurns(t *testing.T) {
	tb := crowdOf(t, new(crew.Crew), &rationed{each: 20})
	tb.run(3 * ecs.TickRate)
	turned := 0
	for rider := range tb.world().Riders() {
		if rider.Turned > 0 {
			turned++
		}
	}
	if turned < 590 {
		t.Errorf("%d of 600 bots have turned", turned)
	}
}
