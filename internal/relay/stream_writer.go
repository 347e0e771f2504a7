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
		frame = w.appendInputs(frame, which, *list)
		*list = (*list)[:0]
	}
	return frame
}

// appendInputs appends those of one tick.
func (w *streamWriter) appendInputs(frame []byte, which byte, inputs []input) []byte {
	var nudged [setup.MaxSeats / nudgeChannels]byte
	var nudges [setup.MaxSeats]int8
	for _, in := range inputs {
		if in.kind != wire.KindSteer {
			frame = append(frame, which|pressForm|in.channel, byte(in.action), in.behind)
			continue
		}
		if nudge, fits := w.nudgeFor(in); fits {
			nudged[in.channel/nudgeChannels] |= 1 << (in.channel % nudgeChannels)
			nudges[in.channel] = nudge
		} else {
			frame = binary.LittleEndian.AppendUint16(append(frame, which|steerForm|in.channel), uint16(in.steering.Aim))
			frame = binary.LittleEndian.AppendUint16(frame, in.steering.MaxTurn)
			frame = append(frame, in.steering.Throttle)
		}
		w.last[in.channel] = in.steering
		w.known[in.channel] = true
	}

	for group, bits := range nudged {
		first := group * nudgeChannels
		if bits != 0 {
			frame = append(frame, which|nudgeForm|byte(first), bits)
		}
		for i := range nudgeChannels {
			if bits>>i&1 != 0 {
				frame = append(frame, byte(nudges[first+i]))
			}
		}
	}
	return frame
}

// nudgeFor returns what makes a channel's last steering this one, if a nudge can.
func (w *streamWriter) nudgeFor(in input) (nudge int8, fits bool) {
	last := w.last[in.channel]
	nudge = int8(int16(in.steering.Aim-last.Aim) / aimStep)
	return nudge, w.known[in.channel] && nudgedBy(last, nudge) == in.steering
}

func nudgedBy(steering ecs.Steering, nudge int8) ecs.Steering {
	steering.Aim += ecs.Heading(int(nudge) * aimStep)
	return steering
}
