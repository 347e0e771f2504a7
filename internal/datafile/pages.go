package datafile

import (
	"encoding/binary"
	"hash/fnv"
)

// This file looks for the two kinds of damage that bbolt neither reports nor panics on. With one of its two
// headers broken it silently goes back a transaction, and on a loop of pages it recurses until the process dies.

// pageSize is the same on every machine, so that the second header can be found without the first.
const pageSize = 4096

// These describe version 2 of bbolt's format, in bytes from the start of a page.
const (
	flagsAt, countAt, elementsAt, elementBytes = 8, 10, 16, 16
	headerAt, rootAt, transactionAt, hashAt    = 16, 32, 64, 72

	branchPage, leafPage, bucketElement = 1, 2, 1
)

var native = binary.NativeEndian

// checkHeaders returns the latest header page that is intact, or nil, and an error unless both are.
func checkHeaders(whole []byte) (newest []byte, damage error) {
	if len(whole) < 2*pageSize {
		return nil, damaged("it has only %d bytes", len(whole))
	}
	for _, page := range [][]byte{whole[:pageSize], whole[pageSize : 2*pageSize]} {
		hash := fnv.New64a()
		hash.Write(page[headerAt:hashAt])
		switch {
		case hash.Sum64() != native.Uint64(page[hashAt:]):
			damage = damaged("a header is broken, or it is no database")
		case newest == nil || native.Uint64(page[transactionAt:]) > native.Uint64(newest[transactionAt:]):
			newest = page
		}
	}
	return newest, damage
}

// hasLoop reports whether a page can be reached twice from a header.
func hasLoop(whole, header []byte) bool {
	seen := make([]bool, len(whole)/pageSize)
	pending := []uint64{native.Uint64(header[rootAt:])}
	for len(pending) > 0 {
		id := pending[0]
		pending = pending[1:]
		if id < 2 || id >= uint64(len(seen)) {
			continue // A small bucket has no page of its own, and bbolt finds any other such number wrong.
		}
		if seen[id] {
			return true
		}
		seen[id] = true
		pending = append(pending, childrenOf(whole[id*pageSize:])...)
	}
	return false
}

// childrenOf returns the pages that one leads to. It is given the file from that page on.
func childrenOf(page []byte) (children []uint64) {
	flags := native.Uint16(page[flagsAt:])
	count := min(int(native.Uint16(page[countAt:])), (len(page)-elementsAt)/elementBytes)
	for i := range count {
		element := page[elementsAt+i*elementBytes:]
		switch {
		case flags == branchPage:
			children = append(children, native.Uint64(element[8:]))
		case flags == leafPage && native.Uint32(element)&bucketElement != 0:
			// A leaf's element has flags, the distance to its key, and the key's length. A bucket's value
			// follows the key, and starts with its root page.
			valueAt := uint64(native.Uint32(element[4:])) + uint64(native.Uint32(element[8:]))
			if valueAt+8 <= uint64(len(element)) {
				children = append(children, native.Uint64(element[valueAt:]))
			}
		}
	}
	return children
}
