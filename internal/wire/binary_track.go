package wire

import (
	"tronio/ecs"
)

// track is what both ends of a stream know of a rider. Each changes it only through
// begin and advance, with the same arguments, so the two stay equal.
type track struct {
	brief   Brief
	bot     bool
	heading ecs.Heading
	open    ecs.Point // the start of the open wall, whatever a tail has taken of it
	powers  Powers
	habits
	body body // of a snake

	born, died int64 // ticks of the latest spawn and death messages

	// The encoder's latest record of it, and when it was last listed.
	record []byte
	listed uint64
	// The decoder's latest account of it.
	told *told
}

// habits are what a rider is expected to go on doing. No message has them.
type habits struct {
	turn ecs.Heading // its latest
	pace byte        // steps to an update: fewer than two outside a party's round
	age  uint32      // steps, which earn points
}

func (t *track) head() ecs.Point { return ecs.Point{X: t.brief.X, Y: t.brief.Y} }

// begin starts a track from a spawn message.
func (t *track) begin(rules *Rules, spawn *Spawn) {
	p := &spawn.Player
	t.brief, t.bot, t.heading, t.open = p.Brief, p.Bot, ecs.HeadingOf(float64(p.Angle)), ecs.Point{X: p.OpenX, Y: p.OpenY}
	t.powers, t.born, t.died = Powers{}, spawn.Tick, 0
	if p.Powers != nil {
		t.powers = *p.Powers
	}
	t.habits = habits{pace: ecs.TicksPerUpdate, age: p.Score * rules.WallUpdate}
	if rules.StartLength > 0 {
		t.body.begin(rules, p)
	}
}

// turns are a rider's changes of heading on the ticks of an update.
type turns [ecs.TicksPerUpdate]ecs.Heading

// path is what a rider did in an update, but for its finished walls.
type path struct {
	head, open ecs.Point
	heading    ecs.Heading
	alive      bool
}

// steps returns the first and last ticks on which the rider moves in the update for now.
func (t *track) steps(pace byte, now int64) (first, last int64) {
	first, last = max(t.born, now-int64(pace)+1), now
	if t.died != 0 {
		last = min(now, t.died)
	}
	if t.brief.State != Alive {
		last = first - 1
	}
	return first, last
}

// ride works out the update for now from its turns, and appends the walls that it
// finishes. powers are those at its end.
func (t *track) ride(rules *Rules, now int64, pace byte, powers *Powers, by turns, walls []float32) (path, []float32) {
	p := path{t.head(), t.open, t.heading, t.brief.State == Alive && t.died == 0}
	finish := func() {
		if p.open != p.head {
			walls, p.open = AppendWall(walls, ecs.Segment{A: p.open, B: p.head}), p.head
		}
	}
	dashed := t.powers.DashUntil != 0
	for tick, last := t.steps(pace, now); tick <= last; tick++ {
		airborne := tick < t.powers.JumpUntil || within(tick, powers.JumpUntil, rules.JumpTicks)
		dashing := tick < t.powers.DashUntil || within(tick, powers.DashUntil, rules.DashTicks)
		turn := by[tick-now+ecs.TicksPerUpdate-1]
		if turn != 0 || airborne || dashing != dashed {
			finish()
		}
		p.heading, dashed = p.heading+turn, dashing
		if p.head = p.head.Plus(rules.Motion(p.heading, dashing).Step); airborne {
			p.open = p.head
		}
	}
	if !p.alive {
		finish()
	}
	return p, walls
}

func within(tick, until int64, length uint32) bool {
	return tick < until && tick >= until-int64(length)
}

// advance makes a path the track's own, with the score that time has earned.
func (t *track) advance(rules *Rules, now int64, p path, walls []float32) {
	if first, last := t.steps(t.pace, now); rules.WallUpdate > 0 && first <= last {
		t.age += uint32(last - first + 1)
		t.brief.Score = (t.age - uint32(flags(!p.alive))) / rules.WallUpdate // the fatal step earns nothing
	}
	if p.heading != t.heading {
		t.heading, t.brief.Angle = p.heading, float32(p.heading.Radians())
	}
	t.brief.X, t.brief.Y, t.brief.State, t.open = p.head.X, p.head.Y, StateOf(p.alive), p.open
	if rules.StartLength > 0 {
		t.body.add(rules, walls)
	}
}

func (t *track) setScore(rules *Rules, score uint32) {
	t.brief.Score, t.age = score, score*rules.WallUpdate
}

// at returns the powers that are still ahead on a tick.
func (p Powers) at(now int64) Powers {
	if p == (Powers{}) {
		return p
	}
	for _, tick := range p.ticks() {
		if *tick <= now {
			*tick = 0
		}
	}
	if p.HoldsUntil == 0 {
		p.Holds, p.FireReady = "", 0
	}
	return p
}

// tailAt returns the tail of a snake of some length, as Moving has it.
func (t *track) tailAt(rules *Rules, length uint32) (Tail, bool) {
	if t.brief.State != Alive {
		return Tail{t.body.tail.Wall + int32(len(t.body.walls)), t.brief.X, t.brief.Y}, true
	}
	return t.body.follow(t.body.wall(rules, ecs.Segment{A: t.open, B: t.head()}), float64(length))
}
