package bot

import "tronio/ecs"

// findPrize sets b.prize to the pickup or fruit that is quickest to reach, if one is
// in sight and worth having.
func (b *Bot) findPrize(w *ecs.World, me *ecs.Rider, reach float64) {
	b.hasPrize = false
	if w.ItemCount() == 0 || me.Holds != ecs.NoItem {
		return
	}
	sight := reach // fruit is everywhere, and pickups are few
	if w.Settings.StartLength == 0 {
		sight *= 2.5
	}
	// Measuring from ahead of the rider passes over what it could only circle round.
	lead := float64(12 * float64(w.Settings.PlayerSpeed))
	ahead, nearest := me.Head().Ahead(me.Heading, lead), sight
	for _, item := range w.ItemsNear(ahead, float32(sight)) {
		gap := ahead.Distance(item.At)
		abeam := min(me.Head().Ahead(me.Heading+1<<14, lead).Distance(item.At), me.Head().Ahead(me.Heading-1<<14, lead).Distance(item.At))
		if gap < nearest && abeam > lead-float64(w.Settings.PlayerSize) && w.Inset(item.At) > w.Edge.Warned {
			b.prize, b.hasPrize, nearest = item.At, true, gap
		}
	}
}

// act uses a move or a weapon if this is the moment. It runs after each decision.
func (b *Bot) act(w *ecs.World, me *ecs.Rider, inputs *ecs.Inputs) {
	s, speed := &w.Settings, float64(w.Settings.PlayerSpeed)
	use := func(action ecs.Action) { inputs.Acts = append(inputs.Acts, ecs.Act{Slot: b.slot, Action: action}) }
	free := func(from ecs.Point, limit float64) float64 { return w.Clearance(b.slot, from, me.Heading, limit) }
	// A move commits the bot to going straight until it ends.
	straightFor := func(ticks uint32) {
		b.busyUntil = w.Tick + int64(ticks)
		b.route = append(b.route[:0], pose{me.Head(), me.Heading, w.Tick}, pose{heading: me.Heading, tick: b.busyUntil + 1})
	}
	trapped := b.route[len(b.route)-1].tick < b.search.goal

	switch me.Holds {
	case ecs.Gun:
		far := float64(s.ShotRange) / 2
		if gap := free(me.Head(), far); gap < far && w.Tick >= me.FireReady && w.Inset(me.Head().Ahead(me.Heading, gap)) > w.Edge.Safe+s.HoleRadius {
			use(ecs.Fire)
		}
	case ecs.Bomb:
		target := me.Head().Ahead(me.Heading, float64(s.ThrowRange))
		for _, r := range b.rivals {
			if r.head.Ahead(r.heading, float64(s.FuseTicks)*speed*0.8).Distance(target) < 1.5*float64(s.BlastRadius) {
				use(ecs.Fire)
			}
		}
	}

	leap, burst := float64(float64(s.JumpTicks)*speed), float64(float64(s.DashTicks)*speed*float64(s.DashFactor))
	switch {
	case trapped && me.Holds == ecs.Hammer && me.HoldsUntil > w.Tick+2*legTicks && w.Inset(me.Head().Ahead(me.Heading, 24*speed)) > w.Edge.Warned:
		straightFor(legTicks)
	case trapped && s.JumpTicks > 0 && w.Tick >= me.JumpReady:
		if free(me.Head(), leap) < leap && free(me.Head().Ahead(me.Heading, leap-speed), leap) >= leap {
			use(ecs.Jump)
			straightFor(s.JumpTicks)
		}
	case s.DashTicks > 0 && w.Tick >= me.DashReady && b.hasPrize && s.StartLength == 0:
		// Race for a pickup that lies far off and dead ahead.
		gap := me.Head().Distance(b.prize)
		if gap > burst+leap && me.Head().Ahead(me.Heading, gap).Distance(b.prize) < gap/4 && b.openAhead(w, me, gap) {
			use(ecs.Dash)
			straightFor(s.DashTicks)
		}
	case s.StartLength > 0 && w.Tick >= me.DashReady && me.Size > 2*s.StartLength && len(b.rivals) > 0:
		// A long snake spends some of its length to get across a rival's path first.
		straight := plan{heading: me.Heading, from: me.Head()}
		if _, cut := b.rivals[0].meet(straight, burst, burst, float64(s.PlayerSize)); cut > 0 && !b.rivals[0].spared && b.openAhead(w, me, 2*burst) {
			use(ecs.Dash)
			straightFor(s.DashTicks)
		}
	}
}

// openAhead reports whether a straight ride meets no wall, and none that a rival will have
// laid by then. A dash only gets there sooner.
func (b *Bot) openAhead(w *ecs.World, me *ecs.Rider, distance float64) bool {
	straight, free := plan{heading: me.Heading, from: me.Head()}, w.Clearance(b.slot, me.Head(), me.Heading, distance)
	for _, r := range b.rivals {
		free, _ = r.meet(straight, free, distance, float64(w.Settings.PlayerSize))
	}
	return free >= distance
}
