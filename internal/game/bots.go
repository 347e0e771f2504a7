package game

import (
	"tronio/ecs"
	"tronio/internal/game/bot"
	"tronio/internal/game/setup"
)

// BotTimer rations the time that a room's bots spend thinking.
type BotTimer interface {
	// Start and Stop come before and after the bots' part of a tick.
	Start()
	Stop()
	// HasTime reports whether one more decision may be made in this tick.
	HasTime() bool
}

// noBotTimer stands in for a nil Config.BotTimer.
type noBotTimer struct{}

func (noBotTimer) Start()        {}
func (noBotTimer) Stop()         {}
func (noBotTimer) HasTime() bool { return true }

// driveBots adds the inputs of the bots, and of the people whom one stands in for.
func (g *Referee) driveBots(inputs *ecs.Inputs) {
	if !g.endless && g.arena.World.Match.Phase != ecs.Round || !g.giveOutBots() {
		return
	}
	timer := g.config.BotTimer
	timer.Start()
	defer timer.Stop()

	// The first bot to run out of time is the first to think in the next tick, so all get their turns.
	first := g.firstThinker
	g.firstThinker = 0
	slot := 0
	ranOut := false
	hasTime := func() bool {
		if !ranOut && !timer.HasTime() {
			ranOut = true
			g.firstThinker = slot
		}
		return !ranOut
	}
	for i := range g.arena.riders {
		slot = (first + i) % len(g.arena.riders)
		if e := g.arena.riders[slot]; e != nil && e.bot != nil {
			e.bot.Drive(g.arena.World, inputs, hasTime)
		}
	}
}

// giveOutBots makes one for each rider that needs it, and reports whether any rider has one.
func (g *Referee) giveOutBots() (some bool) {
	for _, e := range g.arena.riders {
		switch {
		case e == nil:
			continue
		case e.bot != nil:
		case e.Bot:
			e.bot = g.guide.New(e.slot, setup.BotLevel(&g.settings), g.random.Uint64())
		case g.onAutopilot(e):
			// Never an expert, or pulling the cable would be a way to win.
			e.bot = g.guide.New(e.slot, min(setup.BotLevel(&g.settings), bot.Normal), g.random.Uint64())
		default:
			continue
		}
		some = true
	}
	return some
}

func (g *Referee) onAutopilot(e *entrant) bool {
	return e.absent && e.slot != ecs.Nobody && g.arena.World.Match.Playing()
}
