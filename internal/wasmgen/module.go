package main

import (
	"encoding/binary"
	"errors"
	"slices"
)

// These are from the WebAssembly core specification, chapter 5.
const (
	headerBytes = 8
	codeSection = 10
	dataSection = 11
)

var errLayout = errors.New("the linker's output is not laid out as expected")

// shrink returns a module that does the same as the linker's, and is smaller after gzip.
func shrink(module []byte) ([]byte, error) {
	module, err := replaceSection(module, codeSection, rewriteCode)
	if err != nil {
		return nil, err
	}
	return replaceSection(module, dataSection, joinData)
}

// replaceSection returns a module in which the section of one kind has gone through change.
func replaceSection(module []byte, kind int, change func([]byte) ([]byte, error)) ([]byte, error) {
	for c := (cursor{rest: module[headerBytes:]}); len(c.rest) > 0 && !c.failed; {
		found := c.number()
		before := module[:len(module)-len(c.rest)]
		section := c.take(c.number())
		if found == kind && !c.failed {
			changed, err := change(section)
			return slices.Concat(before, withLength(changed), c.rest), err
		}
	}
	return nil, errLayout
}

func withLength(data []byte) []byte {
	return append(binary.AppendUvarint(nil, uint64(len(data))), data...)
}

// cursor reads a module's bytes. After a read that does not fit, failed stays true.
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

// skipNumbers also passes over negative numbers, which can be too long for number.
func (c *cursor) skipNumbers(count int) {
	for count > 0 && !c.failed {
		if next := c.take(1); !c.failed && next[0] < 0x80 {
			count--
		}
	}
}
