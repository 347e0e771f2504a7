package playtest

import (
	"math/rand/v2"

	"tronio/ecs"
	"tronio/internal/play/replica"
	"tronio/internal/room"
	"tronio/internal/wire"
	"tronio/systems"
)

const (
	// reactionTicks is 250 ms. A player sees the arena as it was so long ago.
	reactionTicks = 15
	// pageTurn is the most that the page asks a rider to turn in a tick.
	pageTurn = 3275
	// eighth is 45°, the angle between the directions of a keyboard.
	eighth = 1 << 13
	// pathTicks is the length of the straight pieces in which a player pictures a path.
	pathTicks = 3
)

// These make the player as good as those who had a median life of 3.7 s when eight of them shared a
// fixed arena of 1,000. Changing one changes what every figure here means.
const (
	// glanceTicks is the time between a player's decisions.
	glanceTicks = 10
	// alarmTicks is how near a crash must seem before a player turns, and sightTicks how far along
	// each other way it then looks.
	alarmTicks, sightTicks = 30, 60
	// misjudgment is the share by which its estimate of a way's length can be off.
	misjudgment = 0.3
)

// player steers like a person: straight on until a crash is near, and then to whichever side looks
// clearest. It knows which keys it has pressed since the picture that it sees, and expects rivals to
// have gone straight. It plans one turn ahead, never attacks, and presses no button.
type player struct {
	conn   room.ConnID
	id     string
	random *rand.Rand
	turns  []turn        // These are the latest, oldest first.
	walls  []ecs.Segment // This is scratch space.
}

// turn is an aim, and the tick on which the player sent it.
type turn struct {
	aim  ecs.Heading
	tick int64
}

// pose is where a player believes its rider to be.
type pose struct {
	at           ecs.Point
	heading, aim ecs.Heading
}

// decide returns what the player sends on a tick, if anything, given an old picture.
func (p *player) decide(now int64, seen *replica.Replica) (request wire.Request, sends bool) {
	me := seen.Rider(p.id)
	if me == nil || (now+int64(p.conn))%glanceTicks != 0 {
		return request, false
	}
	if !me.Alive() { // As a ghost it does nothing, so it earns no points that way.
		p.turns = p.turns[:0]
		return wire.Request{Kind: wire.KindRespawn}, !seen.Rules.Catalog.Rounds
	}

	aim := me.Heading()
	if !isHeld(me) || len(p.turns) > 0 {
		here := p.reckon(now, seen, me)
		p.notice(seen, here.at)
		aim = p.choose(seen, here)
		if aim == here.aim {
			return request, false
		}
	}
	p.turns = append(p.turns[max(0, len(p.turns)-reactionTicks):], turn{aim, now})
	return wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: aim, MaxTurn: pageTurn}}, true
}

func isHeld(rider *replica.Rider) bool { return rider.Powers.Tick(systems.WaitPower) != 0 }

// reckon works out where the rider has got to since the picture.
func (p *player) reckon(now int64, seen *replica.Replica, me *replica.Rider) pose {
	here := pose{at: me.Open.B, heading: me.Heading(), aim: me.Heading()}
	waits := isHeld(me)
	for tick := seen.Tick; tick < now; tick++ {
		for _, t := range p.turns {
			if t.tick <= tick && t.tick >= me.Since {
				here.aim = t.aim
				waits = false
			}
		}
		if !waits {
			here.ride(seen)
		}
	}
	return here
}

// ride moves on by one tick.
func (p *pose) ride(seen *replica.Replica) {
	rate := uint16(pageTurn)
	if limit := float64(seen.Rules.MaxTurn); limit > 0 {
		rate = min(rate, ecs.TurnLimit(limit))
	}
	p.heading = p.heading.Toward(p.aim, rate)
	p.at = p.at.Ahead(p.heading, float64(seen.Rules.PlayerSpeed))
}

// notice lists the walls that are in sight of a point.
func (p *player) notice(seen *replica.Replica, from ecs.Point) {
	speed := float64(seen.Rules.PlayerSpeed)
	p.walls = p.walls[:0]
	add := func(wall ecs.Segment) {
		if wall.Distance(ecs.Segment{A: from, B: from}) < (sightTicks+pathTicks)*speed {
			p.walls = append(p.walls, wall)
		}
	}
	for _, rider := range seen.Riders {
		for _, wall := range rider.Walls {
			add(wall.Segment)
		}
		if rider.Alive() && !isHeld(rider) {
			add(rider.Open)
			if rider.ID != p.id {
				add(ecs.Segment{A: rider.Open.B, B: rider.Open.B.Ahead(rider.Heading(), reactionTicks*speed)})
			}
		}
	}
}

// choose returns the way to go.
func (p *player) choose(seen *replica.Replica, here pose) ecs.Heading {
	longest := p.judge(seen, here)
	if longest > alarmTicks {
		return here.aim
	}
	best := here.aim
	for _, eighths := range [...]int{1, -1, 2, -2, 3, -3} {
		way := here
		way.aim = here.heading + ecs.Heading(eighths*eighth)
		if ticks := p.judge(seen, way); ticks > longest {
			best = way.aim
			longest = ticks
		}
	}
	return best
}

// judge estimates for how many ticks a way is clear.
func (p *player) judge(seen *replica.Replica, way pose) float64 {
	ticks := 0.0
	for ; ticks < sightTicks; ticks += pathTicks {
		from := way.at
		for range pathTicks {
			way.ride(seen)
		}
		if p.blocked(seen, ecs.Segment{A: from, B: way.at}) {
			break
		}
	}
	return ticks * (1 + misjudgment*(2*p.random.Float64()-1))
}

func (p *player) blocked(seen *replica.Replica, piece ecs.Segment) bool {
	radius := seen.Rules.PlayerSize
	end, side := piece.B, seen.Rules.ArenaSize
	inset := func(at ecs.Point) float32 { return min(at.X, at.Y, side-at.X, side-at.Y) }
	// Floor that is about to fall is in the way, but not of a rider who is leaving it.
	if inset(end) < seen.Edge.Safe+radius || inset(end) < seen.Edge.Warned+radius && inset(end) <= inset(piece.A) {
		return true
	}
	for _, wall := range p.walls {
		if wall.Distance(piece) < float64(radius) {
			return true
		}
	}
	return false
}
