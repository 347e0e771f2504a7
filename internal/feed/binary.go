package feed

import (
	"slices"

	"tronio/internal/wire"
)

// codec is the form in which a viewer gets the arena.
type codec uint8

const (
	asJSON   codec = iota
	asBinary       // The messages that the binary codec carries come as one frame.
	asLanes        // They come as a frame for each lane, for datagrams.
	codecs         // This is how many there are.
)

// binaryCodec is the feed's end of the binary codec. It runs only while somebody
// uses it, so a room of JSON clients pays nothing.
type binaryCodec struct {
	encoder *wire.Encoder // nil while it does not run
	whole   streams       // unless the arena is large, when each viewer has its own
	frames  frames
}

// streams is what the viewers who get the same updates know. Each is nil until a snapshot starts it.
type streams struct {
	binary *wire.Stream
	lanes  *wire.Lanes
}

// frames is the storage of what streams write.
type frames struct {
	binary wire.Binary
	lanes  *wire.LaneFrames // Few viewers need these, so they are made on demand.
}

// startBinary starts the encoder from the present state, right after an update.
func (f *Feed) startBinary() {
	if b := &f.binary; b.encoder == nil {
		b.encoder = new(wire.Encoder)
		b.encoder.StartAt(&f.last.update)
		b.encoder.Observe(f.describeRules(true))
		for rider := range f.world.Riders() {
			if f.culling == nil || f.culling.isInView(rider.Slot) {
				b.encoder.Observe(f.describeState(rider.Slot, false))
			}
		}
	}
}

// observe shows the encoder the arena's messages if they are wanted, and otherwise stops it.
func (b *binaryCodec) observe(messages []wire.Message, wanted bool) {
	if wanted {
		b.encoder.Observe(messages...)
	} else {
		*b = binaryCodec{}
	}
}

// stop forgets a codec's stream, which is about to miss an update.
func (s *streams) stop(c codec) {
	switch c {
	case asBinary:
		s.binary = nil
	case asLanes:
		s.lanes = nil
	}
}

// pack replaces the messages that a codec carries with its frames, after the others.
func (b *binaryCodec) pack(c codec, s *streams, into *frames, messages []wire.Message) []wire.Message {
	switch c {
	case asBinary:
		if s.binary == nil {
			s.binary = b.encoder.NewStream()
		}
		into.binary.Bytes = s.binary.Append(into.binary.Bytes[:0], messages...)
		return append(slices.DeleteFunc(messages, wire.Carries), &into.binary)
	case asLanes:
		if s.lanes == nil {
			s.lanes = b.encoder.NewLanes()
		}
		if into.lanes == nil {
			into.lanes = new(wire.LaneFrames)
		}
		s.lanes.Deal(into.lanes, messages...)
		return append(slices.DeleteFunc(messages, goesInLanes), into.lanes)
	}
	return messages
}

func goesInLanes(message wire.Message) bool {
	_, isSettings := message.(*wire.Settings)
	return isSettings || wire.Carries(message)
}
