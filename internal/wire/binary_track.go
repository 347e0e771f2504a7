package wire

import (
	"cmp"
	"slices"

	"tronio/ecs"
)

// track is what both ends of a stream know of a rider. Each changes it only through
// begin and advance, with the same arguments, so the two stay equal. It knows no rule: it rides
// on by the facts that it has been told.
type track struct {
	brief   Brief
	bot     bool
	shape   Shape
	heading ecs.Heading
	open    ecs.Point // This is the start of the open wall, whatever a tail has taken of it.
	traits  Traits
	expectations
	body snakeBody // Only a game with tails uses this.

	born, died int64 // These are the ticks of the latest spawn and death messages.

	// Only an encoder uses these: its latest record of the rider, and its stamp from when an update last listed it.
	record record
	listed uint64
	// Only a decoder uses this. It is the storage of the Moving that it last returned for the rider.
	decoded *decodedRider
}

// expectations are what a rider is expected to go on doing. No message has them.
type expectations struct {
	turn ecs.Heading // This is the rider's latest turn.
	// turning has the codes of the turns to come: sameTurn for each tick on which the last update had one.
	turning byte
	pace    byte   // This is the number of steps in an update, which is fewer than two outside a round.
	age     uint32 // This counts the steps ridden, which earn points.
	// length is the length of the rider's trail, or else asLongAsScore or endless.
	length int64
}

// These values of expectations.length are not lengths.
const (
	asLongAsScore = -1
	endless       = -2
)

func (t *track) head() ecs.Point { return ecs.Point{X: t.brief.X, Y: t.brief.Y} }

// begin starts a track from a spawn message.
func (t *track) begin(rules *Rules, spawn *Spawn) {
	p := &spawn.Player
	t.brief = p.Brief
	t.bot = p.Bot
	t.shape = p.Shape
	t.heading = ecs.HeadingOf(float64(p.Angle))
	t.open = ecs.Point{X: p.OpenX, Y: p.OpenY}
	t.traits.Set(p.Traits)
	t.born = spawn.Tick
	t.died = 0
	t.expectations = expectations{pace: ecs.TicksPerUpdate, age: p.Score * rules.WallUpdate, length: asLongAsScore}
	if rules.Catalog.Tails {
		t.body.begin(rules, p)
	}
}

// turns are a rider's changes of heading on the ticks of an update.
type turns [ecs.TicksPerUpdate]ecs.Heading

// repeated returns the codes that stand for turning on the same ticks again.
func (by turns) repeated() (codes byte) {
	for i, turn := range by {
		if turn != 0 {
			codes |= sameTurn << (2 * i)
		}
	}
	return codes
}

// stride is a rider's speed and gap at the end of an update, and when in it each came to be so.
type stride struct {
	speed float32 // As in Traits.Speed, 0 is the usual speed.
	gap   bool
	// These are the ticks of the update that pass before each takes effect. A rider that dies loses both
	// after the last.
	speedAfter, gapAfter byte
}

// sameStride returns the stride of an update in which neither changes.
func (t *track) sameStride() stride { return stride{speed: t.traits.Speed, gap: t.traits.Gap} }

// path is what a rider did in an update, but for its finished walls.
type path struct {
	head, open ecs.Point
	heading    ecs.Heading
	alive      bool
}

// steps returns the first and last ticks on which the rider moves in the update for now.
func (t *track) steps(pace byte, now int64) (first, last int64) {
	first = max(t.born, now-int64(pace)+1)
	last = now
	switch {
	case t.isGhost():
	case t.brief.State != Alive:
		last = first - 1
	case t.died != 0:
		last = min(now, t.died)
	}
	return first, last
}

func (t *track) isGhost() bool { return t.brief.State != Alive && t.traits.Gap }

// ride works out the update for now from its turns, and appends the walls that it finishes.
func (t *track) ride(rules *Rules, now int64, pace byte, s stride, by turns, walls []float32) (path, []float32) {
	p := path{t.head(), t.open, t.heading, t.brief.State == Alive && t.died == 0}
	finish := func() {
		if p.open != p.head {
			walls = AppendWall(walls, ecs.Segment{A: p.open, B: p.head})
			p.open = p.head
		}
	}
	speed := t.traits.Speed
	gap := t.traits.Gap
	for tick, last := t.steps(pace, now); tick <= last; tick++ {
		passed := byte(tick - now + ecs.TicksPerUpdate - 1)
		changesSpeed := passed >= s.speedAfter && speed != s.speed
		if changesSpeed {
			speed = s.speed
		}
		if passed >= s.gapAfter {
			gap = s.gap
		}
		if by[passed] != 0 || gap || changesSpeed {
			finish()
		}

		p.heading += by[passed]
		p.head = p.head.Plus(rules.Motion(p.heading, cmp.Or(speed, rules.PlayerSpeed)).Step)
		if gap {
			p.open = p.head
		}
	}
	if !p.alive {
		finish()
	}
	return p, walls
}

// advance makes a path and its stride the track's own, with the score that time has earned.
func (t *track) advance(rules *Rules, now int64, p path, s stride, walls []float32) {
	if first, last := t.steps(t.pace, now); rules.WallUpdate > 0 && first <= last && !t.isGhost() {
		t.age += uint32(last - first + 1)
		t.brief.Score = (t.age - uint32(flags(!p.alive))) / rules.WallUpdate // The fatal step earns nothing.
	}
	if p.heading != t.heading {
		t.heading = p.heading
		t.brief.Angle = float32(p.heading.Radians())
	}
	t.brief.X, t.brief.Y = p.head.X, p.head.Y
	t.brief.State = StateOf(p.alive)
	t.open = p.open
	if rules.Catalog.Tails {
		t.body.add(rules, walls, t.traits.Speed, s.speed)
	}
	t.traits.Speed = s.speed
	t.traits.Gap = s.gap
}

func (t *track) setScore(rules *Rules, score uint32) {
	t.brief.Score = score
	t.age = score * rules.WallUpdate
}

// dropPassedPowers forgets the deadlines that are not after a tick, which costs the stream nothing.
func (t *track) dropPassedPowers(rules *Rules, now int64) {
	if len(t.traits.Powers) == 0 {
		return
	}
	t.traits.Powers = slices.DeleteFunc(t.traits.Powers, func(p Power) bool {
		if p.Item != "" || p.Number > float64(now) {
			return false
		}
		entry := rules.Catalog.Power(p.Name)
		return entry != nil && entry.Type == ecs.DeadlineField
	})
}

// openWall returns the open wall as the next of the body's.
func (t *track) openWall(rules *Rules) ecs.Wall {
	return t.body.next(rules, ecs.Segment{A: t.open, B: t.head()}, t.traits.Speed, 0).Wall
}

// tailAt returns the tail of a trail of some length, as Moving has it.
func (t *track) tailAt(rules *Rules, length int64) (tail Tail, moved bool) {
	switch length {
	case endless:
		return t.body.tail, t.body.moved
	case asLongAsScore:
		length = int64(t.brief.Score)
	}
	return t.body.follow(t.openWall(rules), float64(length))
}
