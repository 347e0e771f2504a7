package knockout

import (
	"math"

	"tronio/ecs"
	"tronio/systems"
)

const (
	// A pilot jumps a gap of up to safeGap for a pickup. For a fight it risks widestGap, or the last two
	// could wait for each other on their own lands.
	safeGap, widestGap = 9 * metre, 12 * metre
	// ripeMeter is the meter from which a rival is worth the risk of a heavy attack.
	ripeMeter = 50
)

// decide chooses a goal, and perhaps a button.
func (m *moment) decide() {
	rival := m.chooseRival()
	if rival == nil || !m.me.isFree(m.tick) {
		return
	}
	them := figureOf(m.w, rival)
	if !m.me.isDown() {
		m.attackFromAbove(&them)
		return
	}

	if m.tick >= m.nextMood {
		m.changeMood(&them)
	}
	if m.mood != fetching || !m.fetch() {
		m.approach(&them)
	}
	if m.chance(m.wariness) && m.dodge(rival, &them) {
		return
	}
	stop := m.me.after(5) // An attack leaves it little say in where it slides to.
	if m.chance(m.nerve) && m.ground.carries(stop, m.tick+ecs.TickRate) {
		m.attack(rival, &them)
	}
}

// chooseRival returns the nearest rival, but favours the present one and those who would fly far.
func (m *moment) chooseRival() (best *ecs.Rider) {
	var least int
	for r := range m.w.Living() {
		if m.w.SameSide(r.Slot, m.rider.Slot) {
			continue
		}
		cost := int(r.Head().Distance(m.me.At)) - min(int(valueOf(meters, m.w, r).Percent), 100)/3
		if r.Slot == m.rival {
			cost -= metre
		}
		if best == nil || cost < least {
			best = r
			least = cost
		}
	}
	if best != nil {
		m.rival = best.Slot
	}
	return best
}

func (m *moment) changeMood(them *figure) {
	m.nextMood = m.tick + 40 + m.upTo(50)
	m.orbit = ecs.Heading(m.upTo(2)*2-1) * (1 << 16 / 7)
	switch {
	case m.chance(m.greed) && them.At.Distance(m.me.At) > 3*metre && m.fetch():
		m.mood = fetching
		m.nextMood += 3 * ecs.TickRate
	case systems.HoldsAny(m.w, m.rider):
		m.mood = pressing
	case m.chance(35):
		m.mood = circling
	case m.chance(20):
		m.mood = slamming
	default:
		m.mood = pressing
	}
}

// fetch makes for a pickup on a nearby island, and reports whether there is one.
func (m *moment) fetch() bool {
	for i, island := range islands {
		isNear := island.Distance(m.me.At) < 17*metre && m.gapTo(i) <= safeGap
		if isNear && !systems.HoldsAny(m.w, m.rider) && len(m.w.ItemsNear(island, metre)) > 0 {
			m.land = i
			m.goal = island
			return true
		}
	}
	return false
}

// gapTo returns the jump from the pilot's land to another, which is endless if that has gone.
func (m *moment) gapTo(land int) float64 {
	here := m.lands[m.lands.nearest(m.me.At)]
	there := m.lands[land]
	if there.half == 0 {
		return math.Inf(1)
	}
	return there.distanceTo(here.nearestTo(there.centre, 0))
}

// landFor returns the land on which to meet a rival: theirs if they stay there, and else the pilot's own.
func (m *moment) landFor(them *figure) int {
	mine := m.lands.nearest(m.me.At)
	theirs := m.lands.nearest(them.At)
	isComing := them.Throttle > 0 && them.Heading.Gap(them.At.HeadingTo(m.me.At)) < 1<<13
	if isComing || m.lands[theirs].distanceTo(them.At) > 0 {
		return mine
	}

	farthest := float64(widestGap)
	if m.dashes {
		farthest += 3 * metre
	}
	next := theirs
	if m.gapTo(theirs) > farthest {
		next = mainland // The way between two islands is over the platform.
	}
	// It dithers for half a second or so. Two who both set off at once would only change places.
	if m.gapTo(next) <= farthest && (m.land == next || m.upTo(ecs.TickRate/2) < m.reaction) {
		return next
	}
	return mine
}

// approach sets the goal by a rival.
func (m *moment) approach(them *figure) {
	m.land = m.landFor(them)
	at := m.expect(them, 8)
	side := at.HeadingTo(m.me.At)
	distance := jab.reach * 0.7
	switch {
	case systems.Holds(m.w, m.rider, "gun", 0), systems.Holds(m.w, m.rider, "bomb", 0):
		distance = lobRange
	case m.mood == circling && m.tick >= them.StunUntil:
		side += m.orbit
		distance = 4 * metre
	case m.herds:
		// From the inner side, a hit sends the rival outward.
		side = side.Toward(at.HeadingTo(m.lands[m.land].centre), 1<<16/8)
	}
	m.goal = at.Ahead(side, distance)
}

// expect returns where the pilot thinks that a rival will be after some ticks.
func (m *moment) expect(them *figure, ticks int64) ecs.Point {
	return them.after(ticks * m.foresight / 100)
}

// hasNoticed reports whether the pilot has had time to see something that began on a tick.
func (m *moment) hasNoticed(since int64) bool { return m.tick >= since+m.reaction }

// dodge gets out of the way of a charge, a shot, a slam or a heavy attack, and reports whether there was one.
func (m *moment) dodge(rival *ecs.Rider, them *figure) bool {
	for _, c := range charge.All(m.w) {
		radius := float64(blastReach.Float(m.w)) + metre
		if m.hasNoticed(c.Since) && c.At.Distance(m.me.At) < radius {
			m.flee(c.At, radius)
			return true
		}
	}
	for _, s := range shot.All(m.w) {
		path := ecs.Segment{A: s.PlaceOn(m.tick + 6), B: s.PlaceOn(m.tick + 24)}
		isComing := path.Distance(ecs.Segment{A: m.me.At, B: m.me.after(8)}) < metre
		if isComing && m.hasNoticed(s.Since) && !m.w.SameSide(s.Owner, m.rider.Slot) {
			m.button = ecs.Jump
			return true
		}
	}

	distance := them.At.Distance(m.me.At)
	windUp := smash.windUp.Int(m.w)
	if them.PlungeFrom != 0 && m.hasNoticed(them.PlungeFrom-windUp) && distance < slamRadius+metre/2 {
		m.button = ecs.Jump
		return true
	}
	ticks, _ := smash.activeFor(m.w, valueOf(smashes, m.w, rival).Until)
	if ticks >= 0 || !m.hasNoticed(m.w.Tick-ticks-windUp) || distance > smash.reach+metre {
		return false
	}
	if distance < jab.reach && -ticks > jab.windUp.Int(m.w)+1 {
		m.strike(ecs.Fire, them.At) // A jab lands first, and ends the wind-up.
	} else {
		m.flee(them.At, smash.reach+1.5*metre)
	}
	return true
}

func (m *moment) flee(from ecs.Point, distance float64) {
	away := from.HeadingTo(m.me.At)
	m.goal = from.Ahead(away, distance+metre/2)
	m.dash(away)
}

// attack presses a button if a rival is where that would do some good.
func (m *moment) attack(rival *ecs.Rider, them *figure) {
	// Its own run carries it on for a few ticks.
	from := m.me.after(3)
	soon := m.expect(them, jab.windUp.Int(m.w)+1)
	later := m.expect(them, smash.windUp.Int(m.w)*2/3)
	distance := soon.Distance(from)
	isLevel := max(them.Height, -them.Height) < reachUpAndDown

	isRipe := valueOf(meters, m.w, rival).Percent >= ripeMeter
	isHelpless := max(them.StunUntil, them.AttackUntil) > m.tick+smash.windUp.Int(m.w)/2
	inHeavyReach := isLevel && later.Distance(from) < smash.reach
	hasBomb := systems.Holds(m.w, m.rider, "bomb", 0)
	switch {
	case systems.Holds(m.w, m.rider, "gun", 0) && isLevel && distance < shotRange*0.7:
		m.shoot(m.expect(them, int64(distance)*shotTicks/shotRange+jab.windUp.Int(m.w)))
	case hasBomb && distance > lobRange-2.5*metre && distance < lobRange+2.5*metre:
		m.shoot(later)
	case m.mood == slamming && distance < slamRadius:
		m.button = ecs.Jump
	case inHeavyReach && (hasBomb || isRipe && (isHelpless || distance > jab.reach) || m.chance(12)):
		m.strike(ecs.Heavy, later)
	case isLevel && distance < jab.reach && !hasBomb:
		m.strike(ecs.Fire, soon)
	case m.mood == pressing && distance > 5*metre && distance < 7*metre && m.chance(20):
		m.dash(m.me.At.HeadingTo(m.goal))
	}
}

// attackFromAbove slams if a rival is below, and there is floor to land on.
func (m *moment) attackFromAbove(them *figure) {
	below := m.me.after(8)
	floor := m.lands[m.land]
	isSafe := m.me.Height > fineMetre/2 && floor.distanceTo(m.me.At) == 0 && floor.nearestTo(below, metre/2) == below
	if isSafe && them.Height < shockHeight && below.Distance(them.At) < slamRadius*0.8 && m.chance(m.nerve) {
		m.button = ecs.Heavy
		m.mood = pressing
	}
}

// strike attacks a rival at a point. A pilot that herds turns the blow toward the nearest edge.
func (m *moment) strike(button ecs.Action, at ecs.Point) {
	aim := m.me.At.HeadingTo(at)
	if m.herds {
		aim = aim.Toward(m.lands[m.land].centre.HeadingTo(at), 1<<16/12)
	}
	m.press(button, aim, m.slip)
}

// shoot takes more care than a strike, since nothing forgives a shot that is wide.
func (m *moment) shoot(at ecs.Point) { m.press(ecs.Fire, m.me.At.HeadingTo(at), m.slip/4) }

// press stands and attacks, with an aim that is off by up to some degrees.
func (m *moment) press(button ecs.Action, aim ecs.Heading, slip int64) {
	m.steering = ecs.Steering{Aim: aim + ecs.Heading((m.upTo(2*slip+1)-slip)*degree)}
	m.button = button
}
