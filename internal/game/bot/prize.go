package bot

import (
	"tronio/ecs"
	"tronio/systems"
)

// findPrize sets b.prize to the item that is quickest to reach, if one is in sight and worth having.
func (b *Bot) findPrize(w *ecs.World, me *ecs.Rider, reach float64) {
	b.hasPrize = false
	if w.ItemCount() == 0 {
		return
	}
	wantsPrize := b.guide.hasPrizes && !systems.HoldsAny(w, me)
	sight := reach // Food is everywhere, and prizes are few.
	if wantsPrize {
		sight *= 2.5
	}

	// Measuring from ahead of the rider passes over what it could only circle round.
	lead := float64(12 * b.speed)
	ahead := me.Head().Ahead(me.Heading, lead)
	right := me.Head().Ahead(me.Heading+1<<14, lead)
	left := me.Head().Ahead(me.Heading-1<<14, lead)
	b.prize, b.hasPrize = w.NearestLying(ahead, sight, func(kind string, at ecs.Point) bool {
		hint := b.guide.hints[kind]
		wanted := hint == systems.Prize && wantsPrize || hint == systems.Food && ahead.Distance(at) < reach
		reachable := min(right.Distance(at), left.Distance(at)) > lead-float64(w.Settings.PlayerSize)
		return wanted && reachable && w.Inset(at) > w.Edge.Warned
	})
}

// isAfterFood reports whether the bot is after an item, in a game that has food and no rarer prizes.
func (b *Bot) isAfterFood() bool { return b.hasPrize && !b.guide.hasPrizes }
