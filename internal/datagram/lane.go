package datagram

import "encoding/binary"

// lane is a list of numbered entries, of which each end keeps the part that it still needs.
type lane struct {
	first, end uint64 // the number of the first that is kept, and of the next to come
	kept       []byte // each as a varint length and its bytes
}

func (l *lane) add(entry []byte) {
	l.kept = append(binary.AppendUvarint(l.kept, uint64(len(entry))), entry...)
	l.end++
}

// pop returns the first entry, of a lane that has one. It is valid until the next add.
func (l *lane) pop() []byte {
	r := reader{rest: l.kept}
	entry := r.sized()
	l.kept, l.first = r.rest, l.first+1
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
	for r := (reader{rest: entries}); len(r.rest) > 0 && first <= l.end; first++ {
		if entry := r.sized(); first == l.end && !r.failed {
			l.add(entry)
		}
	}
}
