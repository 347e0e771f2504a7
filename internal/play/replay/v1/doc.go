// Package v1 reads the messages in replays of format version 1, and gives them as today's.
//
// It is frozen with that format, and must never change its results. A version 1 frame holds only
// what its reader cannot foresee by riding each rider on, so this package has its own copy of the
// arithmetic of that time, and takes none from the game.
//
//	frame:    section section …
//	section:  kind (1 byte) | length (varint) | body
//	update:   identity* spawn* death* leave? items? gone? effects? edge? view? checksum? moves
//	snapshot: tick edge? (identity state)* allItems?
package v1
