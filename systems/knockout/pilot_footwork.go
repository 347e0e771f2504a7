package knockout

import "tronio/ecs"

// land is a square of floor, as a pilot thinks of it. One that has gone has no size.
type land struct {
	centre ecs.Point
	half   float32
}

// lands are the islands, and then the platform.
type lands [len(islands) + 1]land

const (
	mainland = len(islands)
	noLand   = -1
	// edgeMargin is how far a pilot keeps from an edge.
	edgeMargin = 1.1 * metre
	// leastTurn is the smallest turn that a pilot bothers with. Each turn costs every client some bytes.
	leastTurn = 1 << 16 / 24
)

// landsOn returns what is left of the floor on some tick.
func (g *ground) landsOn(tick int64) (all lands) {
	for i := range all {
		l := &all[i]
		l.centre = centre
		if i != mainland {
			l.centre = islands[i]
		}
		for tick < g.fallsAt(l.centre.Plus(ecs.Point{X: l.half})) {
			l.half += tileSide
		}
	}
	return all
}

// nearestTo returns the point of the land that is nearest to another, and some margin from its edge.
func (l land) nearestTo(p ecs.Point, margin float32) ecs.Point {
	reach := max(0, l.half-margin)
	return ecs.Point{
		X: min(max(p.X, l.centre.X-reach), l.centre.X+reach),
		Y: min(max(p.Y, l.centre.Y-reach), l.centre.Y+reach),
	}
}

func (l land) distanceTo(p ecs.Point) float64 { return l.nearestTo(p, 0).Distance(p) }

// nearest returns the land that is nearest to a point, or the platform if all have gone.
func (all *lands) nearest(p ecs.Point) int {
	best := mainland
	for i, l := range all {
		if l.half > 0 && (all[best].half == 0 || l.distanceTo(p) < all[best].distanceTo(p)) {
			best = i
		}
	}
	return best
}

// keepLand makes for the nearest land if the pilot has none, or has been knocked off its course.
func (m *moment) keepLand() {
	const driftTicks = 15
	if m.land == noLand || m.lands[m.land].half == 0 || m.tick < m.me.StunUntil {
		m.land = m.lands.nearest(m.me.after(driftTicks))
		m.goal = m.me.At
	}
}

// move steers for the goal, and jumps and dashes as it must to get there.
func (m *moment) move() {
	target := m.lands[m.land]
	goal := target.nearestTo(m.goal, edgeMargin)
	if target.distanceTo(m.me.At) > 0 {
		goal = target.nearestTo(m.me.At, edgeMargin)
	}
	here := m.lands[m.lands.nearest(m.me.At)]
	if corner := here.nearestTo(goal, edgeMargin); m.me.isDown() && here != target && corner.Distance(m.me.At) > 2.5*metre {
		goal = corner // The gap is narrowest there.
	}

	// Stopping takes longer in the air.
	brakingTicks := int64(3)
	if !m.me.isDown() {
		brakingTicks = 8
	}
	from := m.me.after(brakingTicks)
	if from.Distance(goal) < 0.7*metre {
		m.steering.Throttle = 0
		return
	}
	heading := from.HeadingTo(goal)
	if m.steering.Throttle == 0 || heading.Gap(m.steering.Aim) > leastTurn {
		m.steering.Aim = heading
	}
	m.steering.Throttle = ecs.FullThrottle

	switch {
	case !m.me.isFree(m.tick):
	case !m.me.isDown():
		m.comeBack(target)
	case !m.ground.carries(m.me.At.Ahead(heading, 0.6*metre), m.tick+footworkEvery):
		m.button = ecs.Jump
	}
}

// comeBack uses the jump in the air and the dash to get to a land.
func (m *moment) comeBack(target land) {
	gap := target.distanceTo(m.me.At)
	if m.tick < m.me.StunUntil+m.reaction/2 || m.ground.carries(m.me.At, m.tick) && m.ground.carries(m.me.after(8), m.tick+8) {
		return
	}
	isFalling := m.me.VelocityUp <= 0
	isFlyingOff := target.distanceTo(m.me.after(8)) > gap+metre
	switch {
	case isFalling && m.me.Height < fineMetre/3 && !m.me.AirJumped:
		m.button = ecs.Jump
	case m.canDash() && gap > 2*metre && (isFlyingOff || isFalling && m.me.AirJumped):
		m.button = ecs.Dash
	}
}

func (m *moment) canDash() bool {
	return m.dashes && m.tick >= int64(valueOf(rushes, m.w, m.rider).Ready)
}

// dash starts a dash along the floor, unless it would end near an edge.
func (m *moment) dash(heading ecs.Heading) {
	length := float64(speedOf(rushSpeed, m.w)*fine(rushTicks.Int(m.w))) / finePerUnit
	end := m.me.At.Ahead(heading, length).Ahead(heading, edgeMargin)
	if !m.canDash() || m.lands[m.land].distanceTo(end) > 0 {
		return
	}
	m.steering.Aim = heading
	m.button = ecs.Dash
}
