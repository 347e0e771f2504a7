package v1

import "tronio/internal/wire"

// track is what the writer of a file knew that its reader would know of a rider.
type track struct {
	brief   wire.Brief
	bot     bool
	heading heading
	open    point // The start of the open wall, whatever a tail has taken of it.
	powers  powers
	body    body

	// The rider is expected to go on as these say. No message has them.
	turn heading // Its latest.
	pace byte    // Its steps in an update, which are fewer than two outside a round.
	age  uint32  // Its steps so far, which earn points.

	born, died int64 // The ticks of the latest spawn and death messages.

	decoded decodedRider
}

func (t *track) head() point { return point{t.brief.X, t.brief.Y} }

// begin starts a track from a spawn message.
func (t *track) begin(rules *rules, spawn *wire.Spawn, held powers) {
	p := &spawn.Player
	t.brief = p.Brief
	t.heading = headingOf(float64(p.Angle))
	t.open = point{p.OpenX, p.OpenY}
	t.powers = held
	t.born = spawn.Tick
	t.died = 0
	t.turn = 0
	t.pace = ticksPerUpdate
	t.age = p.Score * rules.WallUpdate
	if rules.StartLength > 0 {
		t.body.begin(rules, p)
	}
}

// turns are a rider's changes of heading on the ticks of an update.
type turns [ticksPerUpdate]heading

// path is what a rider did in an update, but for its finished walls.
type path struct {
	head, open point
	heading    heading
	alive      bool
}

// steps returns the first and last ticks on which the rider moves in the update for now.
func (t *track) steps(now int64) (first, last int64) {
	first = max(t.born, now-int64(t.pace)+1)
	switch {
	case t.brief.State != wire.Alive:
		return first, first - 1
	case t.died != 0:
		return first, min(now, t.died)
	}
	return first, now
}

// ride works out the update for now from its turns and the powers at its end, and appends the
// walls that it finishes.
func (t *track) ride(rules *rules, now int64, held *powers, by turns, walls []float32) (path, []float32) {
	p := path{t.head(), t.open, t.heading, t.brief.State == wire.Alive && t.died == 0}
	finishWall := func() {
		if p.open != p.head {
			walls = appendWall(walls, segment{p.open, p.head})
			p.open = p.head
		}
	}

	wasDashing := t.powers.dashUntil != 0
	for tick, last := t.steps(now); tick <= last; tick++ {
		airborne := tick < t.powers.jumpUntil || within(tick, held.jumpUntil, rules.JumpTicks)
		dashing := tick < t.powers.dashUntil || within(tick, held.dashUntil, rules.DashTicks)
		turn := by[tick-now+ticksPerUpdate-1]
		if turn != 0 || airborne || dashing != wasDashing {
			finishWall()
		}
		wasDashing = dashing
		p.heading += turn
		p.head = p.head.plus(rules.step(p.heading, dashing))
		if airborne {
			p.open = p.head
		}
	}
	if !p.alive {
		finishWall()
	}
	return p, walls
}

func within(tick, until int64, length uint32) bool {
	return tick < until && tick >= until-int64(length)
}

// advance makes a path the track's own, with the score that time has earned.
func (t *track) advance(rules *rules, now int64, p path, walls []float32) {
	if first, last := t.steps(now); rules.WallUpdate > 0 && first <= last {
		t.age += uint32(last - first + 1)
		earning := t.age
		if !p.alive {
			earning-- // The fatal step earns nothing.
		}
		t.brief.Score = earning / rules.WallUpdate
	}
	if p.heading != t.heading {
		t.heading = p.heading
		t.brief.Angle = float32(p.heading.radians())
	}
	t.brief.X, t.brief.Y = p.head.X, p.head.Y
	t.brief.State = wire.StateOf(p.alive)
	t.open = p.open
	if rules.StartLength > 0 {
		t.body.add(rules, walls)
	}
}

func (t *track) setScore(rules *rules, score uint32) {
	t.brief.Score = score
	t.age = score * rules.WallUpdate
}

// tailAt returns the tail of a snake of some length, and whether updates have it.
func (t *track) tailAt(rules *rules, length uint32) (wire.Tail, bool) {
	if t.brief.State != wire.Alive {
		return tailOf(t.body.tail.Wall+int32(len(t.body.walls)), t.head()), true
	}
	return t.body.follow(t.body.next(rules, segment{t.open, t.head()}), float64(length))
}
