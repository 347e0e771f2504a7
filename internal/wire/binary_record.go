package wire

import (
	"slices"

	"tronio/ecs"
)

// A record says how a rider's update differs from what its track foresees. It starts
// with these bits, as a varint; a rider with none set has no record.
const (
	// The low four hold a code for each tick's turn, the first tick's lowest. In a section of curves they
	// are XORed with expectations.turning, so a steady curve costs nothing.
	// For a rider on foot they are hasTurn and its kin instead.
	turnBits = 1<<(2*ecs.TicksPerUpdate) - 1

	hasScore     = 1 << 4
	hasLength    = 1 << 5
	hasPowers    = 1 << 6
	hasStride    = 1 << 7
	hasPace      = 1 << 8
	hasPath      = 1 << 9
	hasRemoved   = 1 << 10
	hasTail      = 1 << 11
	hasNewLength = 1 << 12
)

// record is a rider's record as an encoder keeps it, for either kind of section.
type record struct {
	bits uint64
	// curveBits takes the place of bits in a section of curves.
	curveBits uint64
	values    []byte
}

// These are the codes of a turn.
const (
	straight = iota
	sameTurn
	oppositeTurn
	newTurn
)

// describe advances a track to an update, and writes the values of its record.
func (e *Encoder) describe(w *writer, t *track, m *Moving) (bits uint64) {
	rules := &e.rules
	now := e.tick
	t.dropPassedPowers(rules, now)
	var foreseen travel
	if rules.Catalog.OnFoot {
		foreseen, bits = w.gait(&rules.Catalog, t, m.Powers)
	}
	if !slices.Equal(m.Powers, t.traits.Powers) {
		bits |= hasPowers
		w.powers(&rules.Catalog, m.Powers, t.traits.Powers, now)
		t.traits.Powers = append(t.traits.Powers[:0], m.Powers...)
	}

	want := path{ecs.Point{X: m.X, Y: m.Y}, m.OpenStart(t.open), t.heading, m.State == Alive}
	if m.Angle != t.brief.Angle {
		want.heading = ecs.HeadingOf(float64(m.Angle))
	}
	how := explanation{stride: stride{speed: m.Speed, gap: m.Gap}}
	var explained bool
	if rules.Catalog.OnFoot {
		how.walk, explained = t.explainWalk(foreseen, want, m.NewSegments)
	} else {
		how, explained = e.explain(t, m, want)
	}
	if how.stride != t.sameStride() {
		bits |= hasStride
		w.stride(how.stride)
	}
	switch {
	case explained && rules.Catalog.OnFoot:
		bits |= w.walk(how.walk)
	case explained:
		bits |= w.ride(t, how)
	default:
		bits |= hasPath
		t.turning = 0
		w.byte(flags(want.alive))
		w.uint16(uint16(want.heading))
		w.near(want.head, t.head())
		w.near(want.open, want.head)
		w.walls(m.NewSegments, t.open)
	}
	t.advance(rules, now, want, how.stride, m.NewSegments)

	if m.Score != t.brief.Score {
		bits |= hasScore
		w.int(int64(m.Score) - int64(t.brief.Score))
		t.setScore(rules, m.Score)
	}
	if len(m.Removed) > 0 {
		bits |= hasRemoved
		w.numbers(m.Removed)
	}
	if rules.Catalog.Tails {
		bits |= w.tail(rules, t, m.Tail)
	}
	return bits
}

func (w *writer) ride(t *track, how explanation) (bits uint64) {
	if how.pace != t.pace {
		bits = hasPace
		t.pace = how.pace
		w.byte(how.pace)
	}
	return bits | w.turns(t, how.turns)
}

func (w *writer) turns(t *track, by turns) (bits uint64) {
	for i, turn := range by {
		switch turn {
		case 0:
			continue
		case t.turn:
			bits |= sameTurn << (2 * i)
		case -t.turn:
			bits |= oppositeTurn << (2 * i)
		default:
			bits |= newTurn << (2 * i)
			w.int(int64(int16(turn)))
		}
		t.turn = turn
	}
	t.turning = by.repeated()
	return bits
}

// nearScore is how far a length may be from the score, and still be sent as a passing difference.
const nearScore = 64

// tail writes how a rider's tail differs from what its track predicts. actual is nil if the update has no tail.
func (w *writer) tail(rules *Rules, t *track, actual *Tail) (bits uint64) {
	want := t.body.tail
	if actual != nil {
		want = *actual
	}
	defer t.body.setTail(want, actual != nil)
	gives := func(length int64) bool {
		tail, moved := t.tailAt(rules, length)
		return tail == want && moved == (actual != nil)
	}
	if gives(t.length) {
		return 0
	}

	measured := t.body.lengthTo(want, t.openWall(rules))
	if off := measured - int64(t.brief.Score); t.length == asLongAsScore && actual != nil && max(off, -off) < nearScore && gives(measured) {
		w.int(off)
		return hasLength
	}
	for _, length := range [...]int64{asLongAsScore, endless, measured} {
		if gives(length) {
			t.length = length
			w.int(length)
			return hasNewLength
		}
	}
	w.byte(flags(actual != nil))
	w.int(int64(want.Wall - t.body.tail.Wall))
	w.near(ecs.Point{X: want.X, Y: want.Y}, t.head())
	return hasTail
}
