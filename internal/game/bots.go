package game

import (
	"tronio/ecs"
	"tronio/internal/game/bot"
	"tronio/internal/game/setup"
)

const (
	// crowd is the fewest slots for which bots think on several cores. With fewer, waking one costs more than it saves.
	crowd = 500
	// batch is the most decisions that are made at once. The BotTimer allows each beforehand, so it can be
	// overrun by this many.
	batch = 256
	// botsInPart is how many of them a core takes at a time.
	botsInPart = 8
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
	w := g.arena.World
	together := len(g.arena.riders) >= crowd && g.guide.ThinksInParallel()
	for i := range g.arena.riders {
		slot = first + i
		if slot >= len(g.arena.riders) {
			slot -= len(g.arena.riders)
		}
		e := g.arena.riders[slot]
		switch {
		case e == nil || e.bot == nil:
		case !together:
			e.bot.Drive(w, inputs, hasTime)
		case e.bot.RideOn(w, inputs, hasTime):
			g.thinkers = append(g.thinkers, e.bot)
			if len(g.thinkers) == batch {
				g.thinkTogether(inputs)
			}
		}
	}
	if together {
		g.thinkTogether(inputs)
	}
}

// thinkTogether has the bots in g.thinkers plan on the world's crew. They then decide in turn, so the
// inputs are the same on any number of cores.
func (g *Referee) thinkTogether(inputs *ecs.Inputs) {
	w := g.arena.World
	w.Share((len(g.thinkers)+botsInPart-1)/botsInPart, func(part int) {
		for _, b := range g.thinkers[part*botsInPart : min((part+1)*botsInPart, len(g.thinkers))] {
			b.Think(w)
		}
	})
	for _, b := range g.thinkers {
		b.Decide(w, inputs)
	}
	clear(g.thinkers)
	g.thinkers = g.thinkers[:0]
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
