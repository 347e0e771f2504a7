package bot

import "tronio/ecs"

const (
	// firstChoices is how many of its best options a bot searches before it turns to the route that it has.
	firstChoices = 3
	// comfortTicks is how long that route must still be open for the bot to leave it at that.
	comfortTicks = 40
	// ratingTicks is how long a rating of the options stays good with no rival or hazard near. Only an expert decides more often.
	ratingTicks = 10
	// grazingTurn is the widest turn, 90°, that a bot makes for food without rating its options.
	grazingTurn = 1 << 14
)

// replan sets b.route to the best-rated way that stays alive for the whole
// look-ahead, or else to the one that lasts longest.
func (b *Bot) replan(w *ecs.World, me *ecs.Rider) {
	b.findPrize(w, me, b.reach())
	b.findRivals(w, me, b.reach())

	s := &b.search
	s.w = w
	s.slot = b.slot
	s.rate = w.Settings.LimitTurn(maxTurn)
	s.goal = w.Tick + int64(b.skill.lookAhead)
	s.speed = b.speed
	s.way = append(s.way[:0], pose{at: me.Head(), heading: me.Heading, tick: w.Tick})
	s.hazards = b.guide.appendHazards(s.hazards[:0], w, b.slot)
	s.style = b.skill.style

	// Rivals may yet turn away, so one that is in the way is a risk, and not the end. A hazard is certain.
	s.rivals = b.rivals
	s.margin = hazardMargin
	s.best = append(s.best[:0], s.way[0])
	isCalm := len(s.hazards) == 0 && (len(b.rivals) == 0 || b.rivals[0].distance > b.reach())
	if isCalm && (b.keepsRoute() || b.grazes()) {
		b.route = append(b.route[:0], s.best...)
		return
	}

	var options options
	options.list(b, w, me)
	b.ratedAt = w.Tick
	found := b.searchOptions(&options)
	isRisk := len(b.rivals) > 0 && s.lasts() <= w.Tick+s.style.rivalHorizon
	if !found && (isRisk || len(s.hazards) > 0) {
		s.rivals = nil
		s.margin = 0
		b.searchOptions(&options)
	}
	b.route = append(b.route[:0], s.best...)
}

// keepsRoute reports whether the route is a recent choice, and the search finds it still open with a way on from its end.
func (b *Bot) keepsRoute() bool {
	s := &b.search
	return len(b.route) > 0 && s.w.Tick < b.ratedAt+ratingTicks && s.try(b.route)
}

// grazes reports whether the search finds a way to food that lies ahead with open floor beyond it.
// That takes no rating of options, and is most of what a snake does in a large arena.
func (b *Bot) grazes() bool {
	if !b.isAfterFood() || len(b.guide.attractors) > 0 {
		return false
	}
	s := &b.search
	start := s.way[0]
	turn := start.heading.Gap(start.at.HeadingTo(b.prize))
	if turn > grazingTurn {
		return false
	}
	// A turn comes out on the line through the point that is half its length straight ahead.
	corner := start.at.Ahead(start.heading, float64(float64(s.ticksToTurn(turn))*b.speed)/2)
	heading := corner.HeadingTo(b.prize)
	far := corner.Distance(b.prize) + b.reach()
	return s.w.Clearance(b.slot, corner, heading, far) >= far && s.tryHeading(heading)
}

// searchOptions looks for a way to the search's goal, by the best options first, and reports whether it found one.
func (b *Bot) searchOptions(options *options) bool {
	s := &b.search
	s.best = append(s.best[:0], s.way[0])
	rank := 0
	tryBest := func(count int) bool {
		for ; rank < count; rank++ {
			heading, exists := options.ranked(rank)
			if !exists {
				break
			}
			if s.tryHeading(heading) {
				return true
			}
		}
		return false
	}
	if tryBest(firstChoices) {
		return true
	}
	// A hazard or a rule's warning may be news to the old route, and is rare, so every option comes before that.
	if (len(s.hazards) > 0 || options.areWarnedOff()) && tryBest(optionCount) {
		return true
	}

	// The way out of a tight spot may have needed timing that no fresh opening has.
	if s.try(b.route) {
		return true
	}
	// A route that has held is what earlier searches came to, so one more opening for each decision will do.
	if last := len(b.route) - 1; last > 0 && s.lasts() >= max(b.route[last].tick, s.w.Tick+comfortTicks) {
		return s.tryHeading(options.all[b.random.Uint64()%uint64(optionCount)].heading)
	}
	return tryBest(optionCount)
}
