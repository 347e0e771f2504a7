package bot

import (
	"slices"

	"tronio/ecs"
)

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

// hazardAhead reports whether riding straight for a distance touches a hazard, at whatever time.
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
