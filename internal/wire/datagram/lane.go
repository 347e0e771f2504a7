package datagram

import "tronio/internal/wire"

// lane is a list of numbered entries, of which each end keeps the part that it still needs.
type lane struct {
	first, end uint64 // These number the first entry that is kept, and the next to come.
	kept       []byte // Each entry here is a varint length and its bytes.
	storage    []byte // This is an empty slice, into which kept moves back, so that adding does not allocate.
}

// maxStorage is the most bytes that a lane holds on to for reuse. A snapshot may take far more.
const maxStorage = 2048

func (l *lane) add(entry []byte) {
	// A lane that keeps up stays at the start of its storage, which is then in the CPU's cache.
	full := len(l.kept)+len(entry) >= cap(l.kept)
	if len(l.kept) == 0 || full && len(l.kept) <= cap(l.storage)/2 {
		l.kept = append(l.storage, l.kept...)
	}
	before := cap(l.kept)
	l.kept = wire.AppendSized(l.kept, entry)
	if grown := cap(l.kept); grown != before && grown <= maxStorage {
		l.storage = l.kept[:0]
	}
	l.end++
}

// pop returns the first entry, of a lane that has one. It is valid until the next add.
func (l *lane) pop() []byte {
	entry, rest, _ := wire.CutSized(l.kept)
	l.kept = rest
	l.first++
	return entry
}

// dropBefore lets go of the entries numbered below some number.
func (l *lane) dropBefore(number uint64) {
	for l.first < min(number, l.end) {
		l.pop()
	}
}

// merge takes those of a chunk's entries that come next. So each arrives once and in
// order, however often and by whichever way it was sent.
func (l *lane) merge(first uint64, entries []byte) {
	for ; len(entries) > 0 && first <= l.end; first++ {
		entry, rest, ok := wire.CutSized(entries)
		entries = rest
		if ok && first == l.end {
			l.add(entry)
		}
	}
}
