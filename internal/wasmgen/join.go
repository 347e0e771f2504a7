package main

// A data segment is segmentStart, its address, segmentEnd, a length and its bytes.
const segmentStart, segmentEnd = "\x00\x41", "\x0b"

// joinData returns a data section with its segments joined into one, and its tables trimmed. Go's linker cuts
// them at every run of zeros, and the 50,000 addresses cost 90 KB after gzip, which the zeros do not.
func joinData(section []byte) ([]byte, error) {
	c := cursor{rest: section}
	var memory []byte
	for range c.number() {
		c.expect(segmentStart)
		address := c.number() // It is signed, but never negative.
		c.expect(segmentEnd)
		data := c.take(c.number())
		if c.failed {
			return nil, errLayout
		}
		memory = append(memory, make([]byte, max(0, address+len(data)-len(memory)))...)
		copy(memory[address:], data)
	}

	if err := trimTables(memory); err != nil {
		return nil, err
	}
	return append([]byte("\x01"+segmentStart+"\x00"+segmentEnd), withLength(memory)...), nil
}
