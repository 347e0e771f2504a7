package outbox

import (
	"bytes"
	"encoding/binary"
)

// First bytes of unfragmented WebSocket frames (RFC 6455, section 5.2).
const textFrame, binaryFrame, closeFrame = 0x81, 0x82, 0x88

// maxKept is the largest buffer that Reset holds on to, in bytes.
const maxKept = 256 << 10

// Payload is WebSocket frames for one write to any number of outboxes. gws frames
// a message per connection and writes each on its own; framing here lets an update
// and its events be built once and cost each client one system call.
//
// A Payload belongs to one goroutine, which may reset it once the sends return.
type Payload struct {
	Bytes []byte
	kept  []byte // This copy is made when the first outbox has to queue the bytes, and the rest share it.
}

// Reset empties the payload.
func (p *Payload) Reset() {
	if cap(p.Bytes) > maxKept {
		p.Bytes = nil
	}
	p.Bytes = p.Bytes[:0]
	p.kept = nil
}

// AddText appends one text frame.
func (p *Payload) AddText(text []byte) { p.add(textFrame, text) }

// AddBinary appends one binary frame.
func (p *Payload) AddBinary(data []byte) { p.add(binaryFrame, data) }

func (p *Payload) add(kind byte, data []byte) {
	switch n := len(data); {
	case n < 126:
		p.Bytes = append(p.Bytes, kind, byte(n))
	case n < 1<<16:
		p.Bytes = binary.BigEndian.AppendUint16(append(p.Bytes, kind, 126), uint16(n))
	default:
		p.Bytes = binary.BigEndian.AppendUint64(append(p.Bytes, kind, 127), uint64(n))
	}
	p.Bytes = append(p.Bytes, data...)
}

func (p *Payload) keep() []byte {
	if p.kept == nil {
		p.kept = bytes.Clone(p.Bytes)
	}
	return p.kept
}

func isCloseFrame(frame []byte) bool { return len(frame) > 0 && frame[0] == closeFrame }
