package relay

import (
	"encoding/binary"
	"encoding/json"
	"math/bits"

	"tronio/ecs"
	"tronio/internal/game/setup"
	"tronio/internal/wire"
)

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
		entries = entries[1:]
		isSound := true
		switch {
		case head == checkEntry || head == settleEntry:
			r.check = head
		case head == orderEntry:
			entries, isSound = r.readOrder(entries)
		case head&formBits == nudgeForm:
			entries, isSound = r.readNudges(head, entries)
		case head&formBits == steerForm:
			entries, isSound = r.readSteering(head, entries)
		case head&formBits == pressForm:
			entries, isSound = r.readPress(head, entries)
		default:
			isSound = false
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

func (r *streamReader) readNudges(head byte, entries []byte) (rest []byte, isSound bool) {
	if len(entries) == 0 || len(entries) <= bits.OnesCount8(entries[0]) || head%nudgeChannels != 0 {
		return nil, false
	}
	nudged := entries[0]
	rest = entries[1:]
	for i := range byte(nudgeChannels) {
		if nudged>>i&1 != 0 {
			r.steer(head+i, nudgedBy(r.last[head&channelBits+i], int8(rest[0])))
			rest = rest[1:]
		}
	}
	return rest, true
}

func (r *streamReader) readSteering(head byte, entries []byte) (rest []byte, isSound bool) {
	const size = 5
	if len(entries) < size {
		return nil, false
	}
	aim := ecs.Heading(binary.LittleEndian.Uint16(entries))
	r.steer(head, ecs.Steering{Aim: aim, MaxTurn: binary.LittleEndian.Uint16(entries[2:]), Throttle: entries[4]})
	return entries[size:], true
}

func (r *streamReader) readPress(head byte, entries []byte) (rest []byte, isSound bool) {
	const size = 2
	if len(entries) < size || int(entries[0]) >= len(ecs.ActionNames) {
		return nil, false
	}
	in := input{kind: wire.KindAction, action: ecs.Action(entries[0]), behind: entries[1]}
	if in.action == 0 {
		in.kind = wire.KindRespawn
	}
	r.add(head, in)
	return entries[size:], true
}

func (r *streamReader) steer(head byte, steering ecs.Steering) {
	r.last[head&channelBits] = steering
	r.add(head, input{kind: wire.KindSteer, steering: steering})
}

// add files an input under the channel and the tick of its entry's first byte.
func (r *streamReader) add(head byte, in input) {
	in.channel = head & channelBits
	list := &r.inputs[head&secondTick/secondTick]
	*list = append(*list, in)
}
