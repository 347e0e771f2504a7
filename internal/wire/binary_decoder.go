package wire

import "tronio/ecs"

// Decoder turns binary frames back into messages. It reads nothing until Reset.
type Decoder struct {
	rules Rules
	ready bool
	tick  int64
	edge  ecs.Edge
	slots []*track // A free slot is nil.

	// These describe the frame being read.
	messages []Message
	update   Update
	view     Rect
	pending  bool // Some parts of an update have come, and its section of moves has not.
	updated  bool // The frame has had a section of moves.
}

// Reset forgets every rider, as gameSettings asks.
func (d *Decoder) Reset(rules Rules) {
	// With other numbers a step might not be finite.
	sane := rules.PlayerSpeed > 0 && isSpeed(rules.PlayerSpeed)
	*d = Decoder{rules: rules, ready: sane}
}

// Decode returns the messages of a frame, which are valid until the next call. After
// ErrBadFrame the stream is lost, and every frame is refused until Reset.
func (d *Decoder) Decode(frame []byte) ([]Message, error) {
	u := &d.update
	*u = Update{Type: TypeUpdate, Players: u.Players[:0], Items: u.Items[:0], ItemsGone: u.ItemsGone[:0], Effects: u.Effects[:0]}
	d.messages = d.messages[:0]
	d.pending = false
	d.updated = false
	d.ready = d.ready && len(frame) <= maxFrame
	for r := (reader{rest: frame}); d.ready && r.more(); {
		kind := r.byte()
		body := reader{rest: r.sized()}
		d.section(kind, &body)
		d.ready = !r.failed && !body.failed && len(d.messages) <= maxMessages
	}
	d.ready = d.ready && !d.pending
	if !d.ready {
		return nil, ErrBadFrame
	}
	return d.messages, nil
}

// Slots returns how many slots each update passes over, with a rider or not.
func (d *Decoder) Slots() int { return len(d.slots) }

// section reads one section. It skips an unknown kind, and any bytes after the fields that it knows.
func (d *Decoder) section(kind byte, r *reader) {
	switch kind {
	case sectionMoves:
		d.expectNoTurns()
		d.moves(r)
	case sectionCurves:
		d.moves(r)
	case sectionTick:
		d.tick = r.tick(0)
	case sectionIdentity:
		d.identity(r)
	case sectionSpawn, sectionState:
		d.spawn(r, kind == sectionState)
	case sectionEdge:
		d.edge = ecs.Edge{Safe: r.float(), Warned: r.float(), FallsAt: int64(r.uint())}
	case sectionAllItems:
		d.messages = append(d.messages, &Items{Type: TypeItems, Items: d.items(r, []Item{})})
	default:
		d.pending = d.updatePart(kind, r) || d.pending
	}
}

func (d *Decoder) updatePart(kind byte, r *reader) (known bool) {
	u := &d.update
	switch kind {
	case sectionDeath:
		d.death(r)
	case sectionLeave:
		for r.more() {
			// After a Reset, a stream still frees the slots that it had before.
			if slot := r.below(maxSlots); slot < len(d.slots) {
				d.slots[slot] = nil
			}
		}
	case sectionItems:
		u.Items = d.items(r, u.Items)
	case sectionGone:
		for r.more() {
			u.ItemsGone = append(u.ItemsGone, uint32(r.uint()))
		}
	case sectionEffects:
		for r.more() {
			u.Effects = append(u.Effects, Effect{
				Kind: effectName(&d.rules.Catalog, r.uint()), Tick: r.tick(d.tick), PlayerID: d.player(r), X: r.float(), Y: r.float(), Radius: r.float(),
			})
		}
	case sectionView:
		d.view = Rect{int32(r.int()), int32(r.int()), int32(r.int()), int32(r.int())}
		u.View = &d.view
	case sectionChecksum:
		u.Checksum = Checksum(r.uint32())
	default:
		return false
	}
	return true
}

func (d *Decoder) items(r *reader, items []Item) []Item {
	for r.more() {
		items = append(items, r.item(&d.rules.Catalog, d.tick))
	}
	return items
}

func (d *Decoder) expectNoTurns() {
	for _, t := range d.slots {
		if t != nil {
			t.turning = 0
		}
	}
}

func (d *Decoder) moves(r *reader) {
	// A frame may have only one such section, since even an empty one costs work for every rider.
	if d.updated {
		r.fail()
		return
	}
	u := &d.update
	d.tick += ecs.TicksPerUpdate
	d.pending = false
	d.updated = true
	u.Tick = d.tick
	u.Time = Milliseconds(d.tick)
	if d.edge != (ecs.Edge{}) {
		u.Edge = &d.edge
	}
	due, bits := r.nextRecord(0)
	for slot, t := range d.slots {
		switch {
		case t == nil:
		case slot == due:
			u.Players = append(u.Players, d.follow(r, t, bits))
			due, bits = r.nextRecord(slot + 1)
		default:
			u.Players = append(u.Players, d.follow(r, t, 0))
		}
	}
	if due >= 0 {
		r.fail()
	}
	if u.Players == nil {
		u.Players = []*Moving{}
	}
	for _, message := range d.messages {
		if death, ok := message.(*Death); ok {
			death.Player = death.track.brief
		}
	}
	d.messages = append(d.messages, u)
}

// nextRecord returns the slot and the bits of a record, or -1 at the end.
func (r *reader) nextRecord(from int) (slot int, bits uint64) {
	if !r.more() {
		return -1, 0
	}
	start := r.below(maxSlots * (turnBits + 1))
	bits = uint64(start & turnBits)
	if bits == 0 {
		bits = r.uint()
	}
	return from + start/(turnBits+1), bits
}
