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

// record is one as an encoder keeps it, for either kind of section.
type record struct {
	bits uint64
	// curveBits take their place in a section of curves.
	curveBits uint64
	values    []byte
}

// Codes of a turn.
const (
	straight = iota
	sameTurn
	oppositeTurn
	newTurn
)

// describe advances a track to an update, and writes the values of its record.
func (e *Encoder) describe(w *writer, t *track, m *Moving) (bits uint64) {
	rules, now := &e.rules, e.tick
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

// nearScore is how far a length may be from the score, and still be told as a passing difference.
const nearScore = 64

func (w *writer) tail(rules *Rules, t *track, told *Tail) (bits uint64) {
	want := t.body.tail
	if told != nil {
		want = *told
	}
	defer t.body.setTail(want, told != nil)
	gives := func(length int64) bool {
		tail, moved := t.tailAt(rules, length)
		return tail == want && moved == (told != nil)
	}
	if gives(t.length) {
		return 0
	}

	measured := t.body.lengthTo(want, t.openWall(rules))
	if off := measured - int64(t.brief.Score); t.length == asLongAsScore && told != nil && max(off, -off) < nearScore && gives(measured) {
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
	w.byte(flags(told != nil))
	w.int(int64(want.Wall - t.body.tail.Wall))
	w.near(ecs.Point{X: want.X, Y: want.Y}, t.head())
	return hasTail
}

// decodedRider is the storage of a decoded Moving.
type decodedRider struct {
	Moving
	open ecs.Point
	tail Tail
}

// follow is the inverse of describe: it advances a track by a record.
func (d *Decoder) follow(r *reader, t *track, bits uint64) *Moving {
	rules, now, m := &d.rules, d.tick, t.decoded
	m.Moving = Moving{NewSegments: m.NewSegments[:0], Removed: m.Removed[:0]}
	t.dropPassedPowers(rules, now)
	var foreseen travel
	if rules.Catalog.OnFoot {
		foreseen = r.gait(&rules.Catalog, t, bits)
	}
	if bits&hasPowers != 0 {
		t.traits.Powers = r.powers(&rules.Catalog, t.traits.Powers, now)
	}
	s := t.sameStride()
	if bits&hasStride != 0 {
		s = r.stride()
	}
	if bits&hasPace != 0 {
		t.pace = byte(r.below(ecs.TicksPerUpdate + 1))
	}

	var p path
	switch {
	case bits&hasPath != 0:
		t.turning = 0
		p = path{alive: r.byte() != 0, heading: ecs.Heading(r.uint16()), head: r.near(t.head())}
		p.open = r.near(p.head)
		m.NewSegments = r.walls(m.NewSegments, t.open)
	case rules.Catalog.OnFoot:
		p = t.walk(foreseen, r.walk(bits))
		p.head = ecs.Point{X: r.coordinate(p.head.X), Y: r.coordinate(p.head.Y)}
	default:
		p, m.NewSegments = t.ride(rules, now, t.pace, s, r.turns(t, bits), m.NewSegments)
	}
	if m.OpenStart(t.open) != p.open {
		m.open = p.open
		m.OpenX, m.OpenY = &m.open.X, &m.open.Y
	}
	t.advance(rules, now, p, s, m.NewSegments)

	if bits&hasScore != 0 {
		t.setScore(rules, t.brief.Score+uint32(r.int()))
	}
	if bits&hasRemoved != 0 {
		m.Removed = r.numbers(m.Removed)
	}
	if rules.Catalog.Tails && r.tail(rules, t, bits) {
		m.tail = t.body.tail
		m.Tail = &m.tail
	}
	m.Brief = t.brief
	m.Traits = t.traits
	return &m.Moving
}

func (r *reader) turns(t *track, bits uint64) (by turns) {
	bits ^= uint64(t.turning)
	for i := range by {
		switch bits >> (2 * i) & 3 {
		case straight:
			continue
		case oppositeTurn:
			t.turn = -t.turn
		case newTurn:
			t.turn = ecs.Heading(r.int())
		}
		by[i] = t.turn
	}
	t.turning = by.repeated()
	return by
}

// length reads an expectations.length. Any other below zero would put the tail ahead of the head.
func (r *reader) length() int64 {
	length := r.int()
	if length < endless {
		r.fail()
		return endless
	}
	return length
}

func (r *reader) tail(rules *Rules, t *track, bits uint64) (moved bool) {
	switch {
	case bits&hasTail != 0:
		moved := r.byte() != 0
		wall := t.body.tail.Wall + int32(r.int())
		at := r.near(t.head())
		t.body.setTail(Tail{wall, at.X, at.Y}, moved)
	case bits&hasLength != 0:
		t.body.setTail(t.tailAt(rules, max(0, int64(t.brief.Score)+r.int())))
	case bits&hasNewLength != 0:
		t.length = r.length()
		fallthrough
	default:
		t.body.setTail(t.tailAt(rules, t.length))
	}
	return t.body.moved
}
