package relay

import (
	"encoding/binary"
	"encoding/json"
	"slices"

	"tronio/ecs"
	"tronio/internal/game"
	"tronio/internal/game/setup"
	"tronio/internal/wire"
)

// An update is entries, each of which starts with one byte: the orders, then the inputs of its first
// tick and of its second, and perhaps a check. Each person who has a seat has a channel, which keeps an input short.
//
//	bits 0-4  the channel, or for the form "other" what the entry is
//	bit  5    set for the second tick
//	bits 6-7  the form
const (
	channelBits = 0x1f
	secondTick  = 0x20
	formBits    = 0xc0

	aimForm   = 0x00 // 2 bytes. The turn limit and the throttle are those of the channel's last steering.
	steerForm = 0x40 // The aim and the turn limit have 2 bytes each, and the throttle has 1.
	pressForm = 0x80 // The action, or 0 to respawn, and then Behind, have a byte each.
	otherForm = 0xc0

	orderEntry  = otherForm + 0 // An order as JSON, after its length.
	checkEntry  = otherForm + 1 // Each client reports its hash and its outcome.
	settleEntry = otherForm + 2 // That is a check whose state may be asked for.
)

// channels has the ID of the person on each, or "".
type channels [setup.MaxSeats]string

func (c *channels) find(id string) int { return slices.Index(c[:], id) }

// enter gives a person the lowest channel that is free, and reports whether one was.
func (c *channels) enter(player *game.Player) bool {
	free := c.find("")
	if !player.Bot && free >= 0 {
		c[free] = player.ID
	}
	return player.Bot || free >= 0
}

func (c *channels) leave(id string) {
	if channel := c.find(id); channel >= 0 {
		c[channel] = ""
	}
}

// start is a game's, with its channels.
type start struct {
	game.Start
	Channels channels `json:"channels"`
}

// order is something that the server does to a game, just before an update. One field is set.
type order struct {
	Enter *game.Player `json:"enter,omitempty"`
	Leave []string     `json:"leave,omitempty"`
	// Away and Back are people for whom a bot stands in, and no longer does.
	Away     string      `json:"away,omitempty"`
	Back     string      `json:"back,omitempty"`
	Seats    int         `json:"seats,omitempty"`
	Conclude bool        `json:"conclude,omitempty"`
	Event    *wire.Event `json:"event,omitempty"`
}

// input is a person's, on some tick.
type input struct {
	channel  byte
	kind     wire.Kind
	steering ecs.Steering
	action   ecs.Action
	behind   uint8
}

// streamWriter gathers what goes into the coming updates.
type streamWriter struct {
	orders []order
	inputs [game.MaxLead + ecs.TicksPerUpdate][]input // This is a ring, by tick.
	// last is each channel's latest steering, if all who follow the stream have read that.
	last  [setup.MaxSeats]ecs.Steering
	known [setup.MaxSeats]bool
}

func (w *streamWriter) on(tick int64) *[]input { return &w.inputs[tick%int64(len(w.inputs))] }

// add files an input. It takes the place of one like it on that tick, so no client can make an update large.
func (w *streamWriter) add(tick int64, in input) {
	list := w.on(tick)
	i := slices.IndexFunc(*list, func(other input) bool {
		return other.channel == in.channel && other.kind == in.kind && other.action == in.action
	})
	if i >= 0 {
		(*list)[i] = in
	} else {
		*list = append(*list, in)
	}
}

// cancel forgets the inputs that a channel has filed.
func (w *streamWriter) cancel(channel int) {
	for i := range w.inputs {
		w.inputs[i] = slices.DeleteFunc(w.inputs[i], func(in input) bool { return int(in.channel) == channel })
	}
}

// admit has the updates from here on make sense to somebody who has read none before.
func (w *streamWriter) admit() { clear(w.known[:]) }

// appendUpdate appends the frame of the update that ends on a tick, and forgets what went into it.
func (w *streamWriter) appendUpdate(frame []byte, tick int64) []byte {
	frame = append(frame, MarkUpdate)
	for i := range w.orders {
		text, _ := json.Marshal(&w.orders[i]) // An event's data has been encoded once already.
		frame = wire.AppendSized(append(frame, orderEntry), text)
	}
	w.orders = nil

	for i, which := range [ecs.TicksPerUpdate]byte{0, secondTick} {
		list := w.on(tick - 1 + int64(i))
		for _, in := range *list {
			frame = w.appendInput(frame, which|in.channel, in)
		}
		*list = (*list)[:0]
	}
	return frame
}

func (w *streamWriter) appendInput(frame []byte, head byte, in input) []byte {
	if in.kind != wire.KindSteer {
		return append(frame, head|pressForm, byte(in.action), in.behind)
	}
	last := &w.last[in.channel]
	last.Aim = in.steering.Aim
	if w.known[in.channel] && *last == in.steering {
		return binary.LittleEndian.AppendUint16(append(frame, head|aimForm), uint16(last.Aim))
	}
	*last = in.steering
	w.known[in.channel] = true
	frame = binary.LittleEndian.AppendUint16(append(frame, head|steerForm), uint16(last.Aim))
	frame = binary.LittleEndian.AppendUint16(frame, last.MaxTurn)
	return append(frame, last.Throttle)
}

// streamReader holds the update that it has read last.
type streamReader struct {
	orders []order
	inputs [ecs.TicksPerUpdate][]input
	check  byte // This is checkEntry, settleEntry or 0.

	last [setup.MaxSeats]ecs.Steering
}

// read takes the entries of an update.
func (r *streamReader) read(entries []byte) error {
	r.orders = r.orders[:0]
	r.inputs = [...][]input{r.inputs[0][:0], r.inputs[1][:0]}
	r.check = 0
	for len(entries) > 0 {
		head := entries[0]
		isSound := true
		switch entries = entries[1:]; {
		case head == checkEntry || head == settleEntry:
			r.check = head
		case head == orderEntry:
			entries, isSound = r.readOrder(entries)
		default:
			entries, isSound = r.readInput(head, entries)
		}
		if !isSound {
			return ErrBadFrame
		}
	}
	return nil
}

func (r *streamReader) readOrder(entries []byte) (rest []byte, isSound bool) {
	text, rest, _ := wire.CutSized(entries)
	var o order
	isSound = json.Unmarshal(text, &o) == nil
	r.orders = append(r.orders, o)
	return rest, isSound
}

func (r *streamReader) readInput(head byte, entries []byte) (rest []byte, isSound bool) {
	form := head & formBits
	size := 2
	if form == steerForm {
		size = 5
	}
	if form == otherForm || len(entries) < size {
		return nil, false
	}

	in := input{channel: head & channelBits, kind: wire.KindSteer}
	last := &r.last[in.channel]
	switch {
	case form == pressForm && entries[0] == 0:
		in.kind = wire.KindRespawn
	case form == pressForm:
		in.kind = wire.KindAction
		in.action = ecs.Action(entries[0])
		in.behind = entries[1]
	case form == steerForm:
		last.MaxTurn = binary.LittleEndian.Uint16(entries[2:])
		last.Throttle = entries[4]
		fallthrough
	default:
		last.Aim = ecs.Heading(binary.LittleEndian.Uint16(entries))
		in.steering = *last
	}

	list := &r.inputs[head&secondTick/secondTick]
	*list = append(*list, in)
	return entries[size:], int(in.action) < len(ecs.ActionNames)
}
