package v1

import (
	"tronio/ecs"
	"tronio/internal/wire"
)

// Kinds of section.
const (
	sectionMoves = iota + 1
	sectionTick
	sectionIdentity
	sectionSpawn
	sectionState
	sectionDeath
	sectionLeave
	sectionItems
	sectionGone
	sectionEffects
	sectionEdge
	sectionView
	sectionChecksum
	sectionAllItems
)

// Limits that keep a frame from making its reader allocate much more than its own size.
const (
	// maxFrame is in bytes. The snapshot of an arena with no floor left takes under 2 MB.
	maxFrame    = 8 << 20
	maxSlots    = 1 << 14
	maxMessages = 3 * maxSlots
)

// The names of items and effects, by their number in the format.
var (
	itemKinds   = []string{"", "hammer", "anchor", "gun", "bomb", "fruit", "shot", "charge"}
	effectKinds = []string{"jump", "dash", "shot", "throw", "pickup", "eat", "hole", "smash", "blast", "slide"}
)

// Decoder turns the text and the frames of one file back into messages.
type Decoder struct {
	games map[string]*game // by the text of their message

	rules rules
	ready bool // It has had settings, and no bad frame since.
	tick  int64
	edge  ecs.Edge
	slots []*track // nil where free

	// The rest is about the frame being read.
	messages []wire.Message
	deaths   []death
	update   wire.Update
	view     wire.Rect
	pending  bool // There are parts of an update, which its moves will end.
	updated  bool
}

// NewDecoder returns one that refuses frames until it has parsed some settings.
func NewDecoder() *Decoder { return &Decoder{games: map[string]*game{}} }

// Forget drops the settings and every rider.
func (d *Decoder) Forget() { *d = Decoder{games: d.games} }

// Decode returns the messages of a frame, which are valid until the next call. After
// wire.ErrBadFrame the stream is lost, and every frame is refused until the next settings.
func (d *Decoder) Decode(frame []byte) ([]wire.Message, error) {
	u := &d.update
	*u = wire.Update{Type: wire.TypeUpdate, Players: u.Players[:0], Items: u.Items[:0], ItemsGone: u.ItemsGone[:0], Effects: u.Effects[:0]}
	d.messages = d.messages[:0]
	d.deaths = d.deaths[:0]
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
		return nil, wire.ErrBadFrame
	}
	return d.messages, nil
}

// Slots returns how many slots each update passes over, with a rider or not.
func (d *Decoder) Slots() int { return len(d.slots) }

// section skips a kind that it does not know, and bytes after those it knows.
func (d *Decoder) section(kind byte, r *reader) {
	switch kind {
	case sectionMoves:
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
		d.messages = append(d.messages, &wire.Items{Type: wire.TypeItems, Items: d.items(r, []wire.Item{})})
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
			// After new settings, a stream still frees the slots that it had before.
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
			u.Effects = append(u.Effects, wire.Effect{
				Kind: nameOf(effectKinds, r.byte()), Tick: r.tick(d.tick), PlayerID: d.player(r), X: r.float(), Y: r.float(), Radius: r.float(),
			})
		}
	case sectionView:
		d.view = wire.Rect{Left: int32(r.int()), Top: int32(r.int()), Right: int32(r.int()), Bottom: int32(r.int())}
		u.View = &d.view
	case sectionChecksum:
		u.Checksum = wire.Checksum(r.uint32())
	default:
		return false
	}
	return true
}

func (d *Decoder) items(r *reader, items []wire.Item) []wire.Item {
	for r.more() {
		items = append(items, r.item(d.tick))
	}
	return items
}

func (d *Decoder) moves(r *reader) {
	if d.updated { // Each costs as much as there are riders, however short it is.
		r.fail()
		return
	}
	d.tick += ticksPerUpdate
	d.pending = false
	d.updated = true

	u := &d.update
	u.Tick = d.tick
	u.Time = wire.Milliseconds(d.tick)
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
		u.Players = []*wire.Moving{}
	}
	for _, death := range d.deaths {
		death.message.Player = death.victim.brief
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
