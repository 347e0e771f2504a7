package v1

import "tronio/internal/wire"

// A record says how a rider's update differs from what its track foresees. It starts
// with these bits, as a varint; a rider with none set has no record.
const (
	// The low four hold a code for each tick's turn, the first tick's lowest.
	turnBits = 1<<(2*ticksPerUpdate) - 1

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

// decodedRider is the storage of a decoded Moving.
type decodedRider struct {
	wire.Moving
	open point
	tail wire.Tail
}

// follow advances a track by a record.
func (d *Decoder) follow(r *reader, t *track, bits uint64) *wire.Moving {
	rules, now, m := &d.rules, d.tick, &t.decoded
	held := t.powers.at(now)
	if bits&hasPowers != 0 {
		held = r.powers(now)
	}
	if bits&hasPace != 0 {
		t.pace = byte(r.below(ticksPerUpdate + 1))
	}
	m.Moving = wire.Moving{NewSegments: m.NewSegments[:0], Removed: m.Removed[:0], Traits: held.traits(rules, m.Powers)}

	var p path
	if bits&hasPath != 0 {
		p = path{alive: r.byte() != 0, heading: heading(r.uint16()), head: r.near(t.head())}
		p.open = r.near(p.head)
		m.NewSegments = r.walls(m.NewSegments, t.open)
	} else {
		p, m.NewSegments = t.ride(rules, now, &held, r.turns(t, bits), m.NewSegments)
	}
	if openStart(m.NewSegments, t.open) != p.open {
		m.open = p.open
		m.OpenX, m.OpenY = &m.open.X, &m.open.Y
	}
	t.advance(rules, now, p, m.NewSegments)
	t.powers = held

	if bits&hasScore != 0 {
		t.setScore(rules, t.brief.Score+uint32(r.int()))
	}
	if bits&hasRemoved != 0 {
		m.Removed = r.numbers(m.Removed)
	}
	if rules.StartLength > 0 && r.tail(rules, t, bits) {
		m.tail = t.body.tail
		m.Tail = &m.tail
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
			t.turn = heading(r.int())
		}
		by[i] = t.turn
	}
	return by
}

func (r *reader) tail(rules *rules, t *track, bits uint64) (moved bool) {
	switch {
	case bits&hasTail != 0:
		moved := r.byte() != 0
		number := t.body.tail.Wall + int32(r.int())
		t.body.setTail(tailOf(number, r.near(t.head())), moved)
	case bits&hasLength != 0:
		t.body.setTail(t.tailAt(rules, t.brief.Score+uint32(r.int())))
	default:
		t.body.setTail(t.tailAt(rules, t.brief.Score))
	}
	return t.body.moved
}
