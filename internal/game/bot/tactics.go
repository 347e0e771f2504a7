package bot

import (
	"slices"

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

// isAfterFood reports whether the bot has a prize in a game whose only ones are food.
func (b *Bot) isAfterFood() bool { return b.hasPrize && !b.guide.hasPrizes }

// act follows the rules' advice. It runs after each decision.
func (b *Bot) act(w *ecs.World, me *ecs.Rider, inputs *ecs.Inputs) {
	s := &b.situation
	s.bot = b
	s.w = w
	s.me = me
	s.trapped = b.route[len(b.route)-1].tick < b.search.goal

	committed := false
	for _, rule := range b.guide.advisers {
		advice := rule.Advise(w, me, s)
		if advice.Straight > 0 && committed {
			continue
		}
		if advice.Press != 0 {
			inputs.Acts = append(inputs.Acts, ecs.Act{Slot: b.slot, Action: advice.Press})
		}
		if advice.Straight > 0 {
			committed = true
			b.busyUntil = w.Tick + advice.Straight
			b.route = append(b.route[:0], pose{at: me.Head(), heading: me.Heading, tick: w.Tick}, pose{heading: me.Heading, tick: b.busyUntil + 1})
		}
	}
}

// situation is a bot's systems.Situation.
type situation struct {
	bot     *Bot
	w       *ecs.World
	me      *ecs.Rider
	trapped bool
	rivals  []*ecs.Rider
}

func (s *situation) Trapped() bool { return s.trapped }

func (s *situation) Prize() (at ecs.Point, ok bool) { return s.bot.prize, s.bot.hasPrize }

func (s *situation) Rivals() []*ecs.Rider {
	s.rivals = s.rivals[:0]
	for _, r := range s.bot.rivals {
		s.rivals = append(s.rivals, s.w.Rider(r.slot))
	}
	return s.rivals
}

func (s *situation) OpenAhead(distance float64) bool {
	free := s.w.Clearance(s.me.Slot, s.me.Head(), s.me.Heading, distance)
	for _, r := range s.bot.rivals {
		free, _ = r.meet(s.straight(), free, distance, float64(s.w.Settings.PlayerSize))
	}
	return free >= distance && !s.hazardAhead(distance)
}

// hazardAhead reports whether riding straight for a distance touches one, at whatever time.
func (s *situation) hazardAhead(distance float64) bool {
	way := ecs.Segment{A: s.me.Head(), B: s.me.Head().Ahead(s.me.Heading, distance)}
	return slices.ContainsFunc(s.bot.search.hazards, func(h hazard) bool { return h.touches(way, float64(s.w.Settings.PlayerSize)) })
}

func (s *situation) Evades(at ecs.Point, radius float64, tick int64) bool {
	b := s.bot
	search := &b.search
	if search.goal < tick {
		return true
	}
	search.hazards = append(search.hazards, blastAt(at, radius, tick))
	search.rivals = b.rivals
	search.margin = hazardMargin
	var options options
	options.list(b, s.w, s.me)
	if !b.searchOptions(&options) {
		search.hazards = search.hazards[:len(search.hazards)-1]
		return false
	}
	b.route = append(b.route[:0], search.best...)
	return true
}

func (s *situation) CutsOff(distance float64) bool {
	if len(s.bot.rivals) == 0 || s.bot.rivals[0].spared {
		return false
	}
	_, cut := s.bot.rivals[0].meet(s.straight(), distance, distance, float64(s.w.Settings.PlayerSize))
	return cut > 0
}

func (s *situation) straight() plan { return plan{heading: s.me.Heading, from: s.me.Head()} }
