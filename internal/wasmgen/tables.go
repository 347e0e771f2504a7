package main

import (
	"bytes"
	"encoding/binary"
)

// Go's function tables are a fifth of the download. This file blanks the parts that the page can do without.
// Their layout is that of pcHeader, moduledata and _func in Go's runtime package, for 64-bit words.
const (
	tablesStart = "\xf1\xff\xff\xff\x00\x00\x01\x08"

	// These are places in the tables' header. All but the first hold offsets from that header.
	headerFunctionCount, headerNames, headerValues, headerFunctions = 8, 32, 56, 64

	// These are places in the module's description, which starts with the addresses of the header and the names.
	moduleBuckets, moduleFirstPC, moduleLastPC = 152, 160, 168

	// These are places in a function's record.
	recordName, recordStack, recordFiles, recordLines, recordValueCount = 4, 16, 20, 24, 28
	recordUnit, recordStartLine, recordValues                           = 32, 36, 44

	// unsafePoints is the place, among a record's values, of the list for asynchronous preemption.
	unsafePoints = 0

	// A bucket has the index of the function at its first address, and a byte to add for each sixteenth of it.
	bucketBytes, bucketAddresses = 20, 4096
	// bucketStride is the most records that the runtime passes over after a coarse bucket.
	bucketStride = 16
)

// tables is a module's first memory, and the addresses of the function tables in it.
type tables struct {
	memory                           []byte
	header, names, values, functions int
	count                            int
}

// trimTables changes a module's first memory in place.
func trimTables(memory []byte) error {
	t := tables{memory: memory, header: bytes.Index(memory, []byte(tablesStart))}
	if t.header < 0 {
		return errLayout
	}
	t.count = t.word(t.header + headerFunctionCount)
	t.names = t.header + t.word(t.header+headerNames)
	t.values = t.header + t.word(t.header+headerValues)
	t.functions = t.header + t.word(t.header+headerFunctions)

	t.dropLists()
	t.shortenNames()
	return t.coarsenBuckets()
}

// word reads an address, an offset or a count. In a 32-bit memory, the low half of a longer one says all.
func (t *tables) word(at int) int { return int(binary.LittleEndian.Uint32(t.memory[at:])) }

func (t *tables) setWord(at, value int) { binary.LittleEndian.PutUint32(t.memory[at:], uint32(value)) }

func (t *tables) record(i int) int { return t.functions + t.word(t.functions+8*i+4) }

// dropLists forgets where functions may be interrupted, which WebAssembly cannot do, and the files and lines of those
// that are not the game's own. A panic's trace still names every function, and has each line of the game's code.
func (t *tables) dropLists() {
	// Functions with equal lists of values share one, so a list goes only if no function needs it.
	needed := map[int]bool{}
	var dropped []int
	for i := range t.count {
		record := t.record(i)
		needed[t.word(record+recordStack)] = true
		for n := range t.word(record + recordValueCount) {
			field := record + recordValues + 4*n
			if n == unsafePoints {
				dropped = append(dropped, t.word(field))
				t.setWord(field, 0)
			}
			needed[t.word(field)] = true
		}

		files, lines := t.word(record+recordFiles), t.word(record+recordLines)
		if t.isOwn(record) {
			needed[files] = true
			needed[lines] = true
			continue
		}
		dropped = append(dropped, files, lines)
		for _, field := range []int{recordFiles, recordLines, recordUnit, recordStartLine} {
			t.setWord(record+field, 0)
		}
	}

	var lists [][]byte
	for _, offset := range dropped {
		if offset != 0 && !needed[offset] {
			lists = append(lists, t.list(offset))
		}
	}
	for _, list := range lists {
		clear(list)
	}
}

func (t *tables) name(record int) []byte {
	name, _, _ := bytes.Cut(t.memory[t.names+t.word(record+recordName):], []byte{0})
	return name
}

func (t *tables) isOwn(record int) bool {
	name := t.name(record)
	return bytes.HasPrefix(name, []byte("tronio/")) || bytes.HasPrefix(name, []byte("main."))
}

// shortenNames takes the type arguments out of functions' names. A trace prints "[...]" for them anyway.
func (t *tables) shortenNames() {
	for i := range t.count {
		name := t.name(t.record(i))
		opening, closing := bytes.IndexByte(name, '['), bytes.LastIndexByte(name, ']')
		if opening >= 0 && closing > opening {
			kept := opening + 1 + copy(name[opening+1:], name[closing:])
			clear(name[kept:])
		}
	}
}

// list returns the bytes of a list of values: pairs of varints, up to a later pair that would start with 0.
func (t *tables) list(offset int) []byte {
	all := t.memory[t.values+offset:]
	c := cursor{rest: all}
	for more := true; more; more = c.rest[0] != 0 {
		c.number()
		c.number()
	}
	return all[:len(all)-len(c.rest)]
}

// coarsenBuckets rounds down the index at which the runtime starts to search for the function at an
// address. It searches forward, so it finds the same one.
func (t *tables) coarsenBuckets() error {
	start := binary.LittleEndian.AppendUint64(nil, uint64(t.header))
	start = binary.LittleEndian.AppendUint64(start, uint64(t.names))
	module := bytes.Index(t.memory, start)
	if module < 0 {
		return errLayout
	}

	first := t.word(module + moduleBuckets)
	last := 0
	for i := range (t.word(module+moduleLastPC) - t.word(module+moduleFirstPC)) / bucketAddresses {
		bucket := first + i*bucketBytes
		index := t.word(bucket)
		if index < last || index >= t.count {
			return errLayout
		}
		last = index
		clear(t.memory[bucket : bucket+bucketBytes])
		t.setWord(bucket, index-index%bucketStride)
	}
	return nil
}
