package wire

import "errors"

// The binary codec carries the messages that JSON does, to the bit, in far fewer bytes.
// Both ends keep a track of each rider and ride it forward by the same routine, so only
// what that routine cannot foresee is sent. It knows no rule: powers, items and effects go by
// their places in the game's catalog. docs/protocol-binary.md has the format.
//
//	frame:    section section …
//	section:  kind (1 byte) | length (varint) | body
//	update:   identity* spawn* death* leave? items? gone? effects? edge? view? checksum? (moves | curves)
//	snapshot: tick edge? (identity state)* allItems?
//
// Stored streams depend on every bit of this. Add a section, or a version.

// BinaryVersion is the version of the binary codec.
const BinaryVersion = 2

// Binary is one frame of the binary codec, as a Message.
type Binary struct{ Bytes []byte }

// These are the kinds of section.
const (
	sectionMoves = iota + 1
	sectionTick
	sectionIdentity
	sectionSpawn
	sectionState
	sectionDeath
	sectionLeave
	sectionItems
	sectionGone
	sectionEffects
	sectionEdge
	sectionView
	sectionChecksum
	sectionAllItems
	sectionCurves
)

// An identity has a byte with this flag, and the number of the player's shape above it.
const identityBot, identityShapeShift = 1, 1

// A state has a byte with these flags.
const (
	stateSync = 1 << iota
	stateAlive
	stateTailMoved
)

// These limits keep a frame from making its reader allocate much more than its own size.
const (
	// maxFrame is in bytes. The snapshot of an arena with no floor left takes under 2 MB.
	maxFrame    = 8 << 20
	maxSlots    = 1 << 14
	maxMessages = 3 * maxSlots
)

// ErrBadFrame is the error for a binary frame that is cut short, too large or senseless.
var ErrBadFrame = errors.New("a binary frame is damaged")
