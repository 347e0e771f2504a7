package feed

import (
	"slices"

	"tronio/internal/wire"
)

// binaryCodec is the feed's end of the binary codec. It runs only while somebody
// uses it, so a room of JSON clients pays nothing.
type binaryCodec struct {
	encoder *wire.Encoder // nil while it does not run
	whole   *wire.Stream  // unless the arena is large, when each viewer has its own
	frame   wire.Binary
}

// startBinary starts the encoder from the present state, right after an update.
func (f *Feed) startBinary() {
	if b := &f.binary; b.encoder == nil {
		b.encoder = new(wire.Encoder)
		b.encoder.StartAt(&f.last.update)
		b.encoder.Observe(f.describeRules(true))
		for rider := range f.world.Riders() {
			b.encoder.Observe(f.describeState(rider.Slot, false))
		}
		b.whole = b.encoder.NewStream()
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

// broadcast is observe, and then pack for those who see the whole arena.
func (b *binaryCodec) broadcast(messages []wire.Message, wanted bool) []wire.Message {
	b.observe(messages, wanted)
	if !wanted {
		return messages
	}
	return pack(b.whole, &b.frame, messages)
}

// pack replaces the messages that the binary codec carries with a frame after the others.
func pack(stream *wire.Stream, frame *wire.Binary, messages []wire.Message) []wire.Message {
	frame.Bytes = stream.Append(frame.Bytes[:0], messages...)
	return append(slices.DeleteFunc(messages, wire.Carries), frame)
}
