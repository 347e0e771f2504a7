package room

import (
	"cmp"
	"slices"

	"tronio/ecs"
	"tronio/internal/bot"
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
func (r *Room) driveBots(inputs *ecs.Inputs) {
	if !r.flow.endless && r.world.Match.Phase != ecs.Round || !r.giveOutBots() {
		return
	}
	timer := r.config.BotTimer
	timer.Start()
	defer timer.Stop()

	// The first bot to run out of time is the first to think in the next tick, so all get their turns.
	first := r.firstThinker
	r.firstThinker = 0
	slot := 0
	ranOut := false
	hasTime := func() bool {
		if !ranOut && !timer.HasTime() {
			ranOut = true
			r.firstThinker = slot
		}
		return !ranOut
	}
	for i := range r.riders {
		slot = (first + i) % len(r.riders)
		if p := r.riders[slot]; p != nil && p.bot != nil {
			p.bot.Drive(r.world, inputs, hasTime)
		}
	}
}

// giveOutBots makes one for each rider that needs it, and reports whether any rider has one.
func (r *Room) giveOutBots() (some bool) {
	for _, p := range r.riders {
		switch {
		case p == nil:
			continue
		case p.bot != nil:
		case p.role == computer:
			p.bot = r.guide.New(p.slot, r.botLevel(), r.random.Uint64())
		case r.onAutopilot(p):
			// Never an expert, or pulling the cable would be a way to win.
			p.bot = r.guide.New(p.slot, min(r.botLevel(), bot.Normal), r.random.Uint64())
		default:
			continue
		}
		some = true
	}
	return some
}

func (r *Room) onAutopilot(p *player) bool {
	return p.role == person && p.viewer == nil && p.slot != ecs.Nobody && r.world.Match.Playing()
}

func (r *Room) botsWanted() int {
	if r.config.Kind != DropIn {
		return min(r.settings.Bots, r.settings.MaxPlayers-r.people())
	}
	riding := r.count(func(p *player) bool { return p.role == person && p.wantsRider })
	return max(0, r.settings.Bots-max(0, riding-1))
}

func (r *Room) balanceBots() {
	missing := r.botsWanted() - (len(r.players) - r.people())
	for ; missing > 0; missing-- {
		r.players = append(r.players, &player{
			id: r.config.NewID(), name: r.pickBotName(), color: r.pickColor(), role: computer, slot: ecs.Nobody, wantsRider: r.flow.endless,
		})
	}
	for ; missing < 0; missing++ {
		r.removePlayer(slices.MinFunc(r.players, func(a, b *player) int { return cmp.Compare(r.loss(a), r.loss(b)) }), "")
	}
}

// loss ranks how much a player would be missed: a bot that is riding or has won
// rounds more than one that is not, and any person more than every bot.
func (r *Room) loss(p *player) uint32 {
	if p.role != computer {
		return 1 << 31
	}
	loss := 2 * r.score(p).Wins
	if p.slot != ecs.Nobody && r.world.Rider(p.slot).Alive {
		loss++
	}
	return loss
}
