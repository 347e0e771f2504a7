package wire

import "tronio/ecs"

// decodedRider is the storage of a decoded Moving.
type decodedRider struct {
	Moving
	open ecs.Point
	tail Tail
}

// follow is the inverse of describe: it advances a track by a record.
func (d *Decoder) follow(r *reader, t *track, bits uint64) *Moving {
	rules := &d.rules
	now := d.tick
	m := t.decoded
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
