package wire

import (
	"slices"

	"tronio/ecs"
)

// A record says how a rider's update differs from what its track foresees. It starts
// with these bits, as a varint; a rider with none set has no record.
const (
	// The low four hold a code for each tick's turn, the first tick's lowest.
	turnBits = 1<<(2*ecs.TicksPerUpdate) - 1

	hasScore   = 1 << 4
	hasLength  = 1 << 5
	hasPowers  = 1 << 6
	hasPace    = 1 << 7
	hasPath    = 1 << 8
	hasRemoved = 1 << 9
	hasTail    = 1 << 10
)

// Codes of a turn.
const (
	straight = iota
	sameTurn
	oppositeTurn
	newTurn
)

// describe advances a track to an update, and writes the values of its record.
func (e *Encoder) describe(w *writer, t *track, m *Moving) (bits uint64) {
	rules, now, powers := &e.rules, e.tick, Powers{}
	if m.Powers != nil {
		powers = *m.Powers
	}
	if powers != t.powers.at(now) {
		bits |= hasPowers
		w.powers(powers, now)
	}
	want := path{ecs.Point{X: m.X, Y: m.Y}, m.OpenStart(t.open), t.heading, m.State == Alive}
	if m.Angle != t.brief.Angle {
		want.heading = ecs.HeadingOf(float64(m.Angle))
	}
	if pace, by, ok := e.explain(t, &powers, want, m.NewSegments); !ok {
		bits |= hasPath
		w.byte(flags(want.alive))
		w.uint16(uint16(want.heading))
		w.near(want.head, t.head())
		w.near(want.open, want.head)
		w.walls(m.NewSegments, t.open)
	} else {
		if pace != t.pace {
			bits, t.pace = bits|hasPace, pace
			w.byte(pace)
		}
		bits |= w.turns(t, by)
	}
	t.advance(rules, now, want, m.NewSegments)
	if t.powers = powers; m.Score != t.brief.Score {
		bits |= hasScore
		w.int(int64(m.Score) - int64(t.brief.Score))
		t.setScore(rules, m.Score)
	}
	if len(m.Removed) > 0 {
		bits |= hasRemoved
		w.numbers(m.Removed)
	}
	if rules.StartLength > 0 {
		bits |= w.tail(rules, t, m.Tail)
	}
	return bits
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
	return bits
}

func (w *writer) tail(rules *Rules, t *track, told *Tail) (bits uint64) {
	want := t.body.tail
	if told != nil {
		want = *told
	}
	gives := func(length uint32) bool {
		tail, moved := t.tailAt(rules, length)
		return tail == want && moved == (told != nil)
	}
	if !gives(t.brief.Score) {
		if length := t.body.lengthTo(want, t.body.wall(rules, ecs.Segment{A: t.open, B: t.head()})); gives(length) {
			bits = hasLength
			w.int(int64(length) - int64(t.brief.Score))
		} else {
			bits = hasTail
			w.byte(flags(told != nil))
			w.int(int64(want.Wall - t.body.tail.Wall))
			w.near(ecs.Point{X: want.X, Y: want.Y}, t.head())
		}
	}
	t.body.setTail(want, told != nil)
	return bits
}

// told is the storage of a decoded Moving.
type told struct {
	Moving
	open   ecs.Point
	tail   Tail
	powers Powers
}

// follow is the inverse of describe: it advances a track by a record.
func (d *Decoder) follow(r *reader, t *track, bits uint64) *Moving {
	rules, now, m := &d.rules, d.tick, t.told
	if m.powers = t.powers.at(now); bits&hasPowers != 0 {
		m.powers = r.powers(now)
	}
	if bits&hasPace != 0 {
		t.pace = byte(r.below(ecs.TicksPerUpdate + 1))
	}
	var p path
	if m.Moving = (Moving{NewSegments: m.NewSegments[:0], Removed: m.Removed[:0]}); bits&hasPath != 0 {
		p = path{alive: r.byte() != 0, heading: ecs.Heading(r.uint16()), head: r.near(t.head())}
		p.open = r.near(p.head)
		m.NewSegments = r.walls(m.NewSegments, t.open)
	} else {
		p, m.NewSegments = t.ride(rules, now, t.pace, &m.powers, r.turns(t, bits), m.NewSegments)
	}
	if m.OpenStart(t.open) != p.open {
		m.open, m.OpenX, m.OpenY = p.open, &m.open.X, &m.open.Y
	}
	t.advance(rules, now, p, m.NewSegments)
	if t.powers = m.powers; m.powers != (Powers{}) {
		m.Powers = &m.powers
	}
	if bits&hasScore != 0 {
		t.setScore(rules, t.brief.Score+uint32(r.int()))
	}
	if bits&hasRemoved != 0 {
		m.Removed = r.numbers(m.Removed)
	}
	if rules.StartLength > 0 && r.tail(rules, t, bits) {
		m.tail, m.Tail = t.body.tail, &m.tail
	}
	m.Brief = t.brief
	return &m.Moving
}

func (r *reader) turns(t *track, bits uint64) (by turns) {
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
	return by
}

func (r *reader) tail(rules *Rules, t *track, bits uint64) (moved bool) {
	switch {
	case bits&hasTail != 0:
		moved, wall, at := r.byte() != 0, t.body.tail.Wall+int32(r.int()), r.near(t.head())
		t.body.setTail(Tail{wall, at.X, at.Y}, moved)
	case bits&hasLength != 0:
		t.body.setTail(t.tailAt(rules, t.brief.Score+uint32(r.int())))
	default:
		t.body.setTail(t.tailAt(rules, t.brief.Score))
	}
	return t.body.moved
}

// explain looks for the pace and turns that take a track along a path. An update has
// only the last heading, so the one between is found by trying.
func (e *Encoder) explain(t *track, powers *Powers, want path, walls []float32) (pace byte, by turns, ok bool) {
	total := want.heading - t.heading
	fits := func(first ecs.Heading) bool {
		var room [4 * (ecs.TicksPerUpdate + 1)]float32
		by = turns{first, total - first}
		got, laid := t.ride(&e.rules, e.tick, pace, powers, by, room[:0])
		return got == want && slices.Equal(laid, walls)
	}
	for _, pace = range [...]byte{t.pace, 2, 1, 0} {
		if fits(0) || fits(total) || fits(t.turn) || fits(-t.turn) || fits(ecs.Heading(int16(total)/2)) {
			return pace, by, true
		}
		if len(walls) == 0 && want.open != want.head || pace != ecs.TicksPerUpdate {
			continue // no turn was made, or one step left no heading to find
		}
		// Steps are rounded, so a few headings around the first step's may give it.
		last := e.rules.Motion(want.heading, powers.DashUntil != 0).Step
		first := headingOf(ecs.Point{X: want.head.X - last.X - t.brief.X, Y: want.head.Y - last.Y - t.brief.Y}) - t.heading
		for off := range ecs.Heading(8) {
			if fits(first+off) || fits(first-off-1) {
				return pace, by, true
			}
		}
	}
	return 0, by, false
}

// headingOf finds the heading of a step by halving, since math.Atan2 differs between platforms.
func headingOf(step ecs.Point) (h ecs.Heading) {
	for half := ecs.Heading(1 << 14); half > 0; half /= 2 {
		if unit := (ecs.Point{}).Ahead(h, 1); float32(unit.X*step.Y) > float32(unit.Y*step.X) {
			h += half
		} else {
			h -= half
		}
	}
	return h
}
