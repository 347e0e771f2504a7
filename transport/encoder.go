package transport

import (
	"fmt"

	"tronio/internal/net/outbox"
	"tronio/internal/wire"
	"tronio/internal/wire/wirejson"
)

// encoder turns messages into frames, reusing its buffers. The zero value is ready.
type encoder struct {
	json    []byte
	payload outbox.Payload
}

// encode returns the frames of some messages, valid until the next call.
func (e *encoder) encode(messages ...wire.Message) *outbox.Payload {
	e.payload.Reset()
	for _, message := range messages {
		if frame, ok := message.(*wire.Binary); ok {
			e.payload.AddBinary(frame.Bytes)
			continue
		}
		e.json = e.json[:0]
		if err := wirejson.Append(&e.json, message); err != nil {
			panic(fmt.Errorf("encoding %T: %w", message, err)) // Only a NaN fails, and then the room's state is broken.
		}
		e.payload.AddText(e.json)
	}
	return &e.payload
}
