package bot

import "tronio/ecs"

// plan is a manoeuvre: turn at full rate until facing heading, then go straight.
type plan struct {
	heading ecs.Heading
	from    ecs.Point // The turn ends here.
	turning float64   // This is the distance ridden in the turn.
}

// turns are the sizes of turn that a bot considers, to either side. Each is close
// enough to the one before for a chord to stand in for the arc between them.
var turns = [...]float64{10 * degree, 25 * degree, 45 * degree, 68 * degree, 90 * degree, 118 * degree, 148 * degree, 180 * degree}

// optionCount counts going straight, and each turn to each side.
const optionCount = 1 + 2*len(turns)

// option is a heading that a bot could steer for.
type option struct {
	plan
	rating
	before     int8 // This is the index of the option with the next smaller turn to the same side.
	turnIsOpen bool // The turn has been found clear of walls, and so have the smaller ones before it.
	dropped    bool // The option has been ranked, or its turn is blocked.
}

// options ranks the headings of one decision. Rating them all would take 118 rays, and a bot as a rule
// takes the first. So each starts at the most that it could be worth, and only the leader is looked
// at further. One that still leads when fully rated is the best, just as if all had been.
type options struct {
	bot *Bot
	w   *ecs.World

	all   [optionCount]option // Going straight comes first.
	order [optionCount]ecs.Heading
	known int // This is how much of order is filled in.
}

// list starts on the options of a bot that has found its rivals and its prize.
func (l *options) list(b *Bot, w *ecs.World, me *ecs.Rider) {
	l.bot = b
	l.w = w
	rate := w.Settings.LimitTurn(maxTurn)
	l.all[0].plan = plan{heading: me.Heading, from: me.Head()}
	l.all[0].turnIsOpen = true
	next := int8(1)
	for _, side := range [2]float64{1, -1} {
		before := int8(0)
		for _, turn := range turns {
			p := l.all[before].plan
			for aim := me.Heading + ecs.Heading(int32(side*turn)); p.heading != aim; {
				p.heading = p.heading.Toward(aim, rate)
				p.from = p.from.Ahead(p.heading, b.speed)
				p.turning += b.speed
			}
			l.all[next].plan = p
			l.all[next].before = before
			before = next
			next++
		}
	}
	for i := range l.all {
		b.startRating(w, &l.all[i])
	}
}

// ranked returns the heading of a rank, from 0 for the best, if so many have an open turn.
func (l *options) ranked(rank int) (heading ecs.Heading, exists bool) {
	for l.known <= rank {
		leader := l.leader()
		switch {
		case leader == nil:
			return 0, false
		case !l.testTurn(leader):
			leader.dropped = true
		case leader.isFinal():
			leader.dropped = true
			l.order[l.known] = leader.heading
			l.known++
		default:
			l.bot.refine(l.w, leader)
		}
	}
	return l.order[rank], true
}

// areWarnedOff reports whether a rule has warned the bot off any option that has been rated so far.
func (l *options) areWarnedOff() bool {
	for i := range l.all {
		if l.all[i].warned {
			return true
		}
	}
	return false
}

// leader returns the option that could be worth most, or nil if none is left.
func (l *options) leader() (leader *option) {
	for i := range l.all {
		if o := &l.all[i]; !o.dropped && (leader == nil || o.upperBound > leader.upperBound) {
			leader = o
		}
	}
	return leader
}

// testTurn reports whether the whole of an option's turn is open.
func (l *options) testTurn(o *option) bool {
	if o.turnIsOpen || o.dropped {
		return o.turnIsOpen
	}
	before := &l.all[o.before]
	if l.testTurn(before) {
		first := before.heading.Toward(o.heading, l.w.Settings.LimitTurn(maxTurn))
		chord := first + ecs.Heading(int16(o.heading-first)/2)
		length := before.from.Distance(o.from)
		o.turnIsOpen = l.w.Clearance(l.bot.slot, before.from, chord, length) >= length
	}
	o.dropped = !o.turnIsOpen
	return o.turnIsOpen
}
