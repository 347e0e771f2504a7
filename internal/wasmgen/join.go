package main

import (
	"encoding/binary"
	"errors"
	"slices"
)

// From the WebAssembly core specification, chapter 5.
const (
	headerBytes = 8
	dataSection = 11
	// A data segment is segmentStart, its address, segmentEnd, a length and its bytes.
	segmentStart, segmentEnd = "\x00\x41", "\x0b"
)

var errLayout = errors.New("the linker's output is not laid out as expected")

// joinData returns a module with its data segments joined into one, and its tables trimmed. Go's linker cuts
// them at every run of zeros, and the 50,000 addresses cost 90 KB after gzip, which
// the zeros do not.
func joinData(module []byte) ([]byte, error) {
	for r := (cursor{rest: module[headerBytes:]}); len(r.rest) > 0 && !r.failed; {
		before := module[:len(module)-len(r.rest)]
		kind := r.number()
		section := cursor{rest: r.take(r.number())}
		if kind != dataSection {
			continue
		}
		var memory []byte
		for range section.number() {
			section.expect(segmentStart)
			address := section.number() // signed, but never negative
			section.expect(segmentEnd)
			data := section.take(section.number())
			if section.failed {
				return nil, errLayout
			}
			memory = append(memory, make([]byte, max(0, address+len(data)-len(memory)))...)
			copy(memory[address:], data)
		}
		if err := trimTables(memory); err != nil {
			return nil, err
		}
		joined := append(binary.AppendUvarint([]byte("\x01"+segmentStart+"\x00"+segmentEnd), uint64(len(memory))), memory...)
		return slices.Concat(before, binary.AppendUvarint([]byte{dataSection}, uint64(len(joined))), joined, r.rest), nil
	}
	return nil, errLayout
}

type cursor struct {
	rest   []byte
	failed bool
}

func (c *cursor) take(n int) (taken []byte) {
	c.failed = c.failed || n < 0 || n > len(c.rest)
	if !c.failed {
		taken = c.rest[:n]
		c.rest = c.rest[n:]
	}
	return taken
}

func (c *cursor) number() int {
	value, n := binary.Uvarint(c.rest)
	c.take(n)
	return int(value)
}

func (c *cursor) expect(text string) { c.failed = string(c.take(len(text))) != text || c.failed }
