// Package relay is a room whose clients run the game. The server's [Hub] keeps the clock, puts all
// inputs into one stream, and goes by what most clients report. Each client's [Follower] plays that stream.
// docs/relay.md explains the design, and docs/protocol-relay.md the frames.
package relay

import (
	"encoding/binary"
	"errors"
	"hash/fnv"

	"tronio/ecs"
	"tronio/internal/wire"
)

// The first byte of each of the server's frames. No frame of the binary codec starts with one of these.
const (
	// MarkUpdate comes before the entries of the next update, as in stream.go.
	MarkUpdate = 0xf0 + iota
	// MarkLobby comes before the lobby's part of a room message, as JSON.
	MarkLobby
	// MarkAsk comes before a tick, and asks for the state as of that tick.
	MarkAsk
	// MarkPart and MarkLastPart come before the parts of an Opening.
	MarkPart
	MarkLastPart
)

// IsFrame reports whether a binary frame from a server is a relay room's.
func IsFrame(frame []byte) bool {
	return len(frame) > 0 && frame[0] >= MarkUpdate && frame[0] <= MarkLastPart
}

// Limits, in bytes.
const (
	// MaxState holds about 130,000 walls.
	MaxState = 4 << 20
	// MaxOpening leaves a megabyte for the rest.
	MaxOpening = MaxState + 1<<20
	// maxClaim holds the scores and the result of the fullest match.
	maxClaim = 64 << 10
	// partBytes is the size of an opening's parts, and parcelBytes keeps a client's frame under 4 KiB.
	partBytes   = 60 << 10
	parcelBytes = 4000
)

// ErrBadFrame is the error for a frame that is cut short or senseless.
var ErrBadFrame = errors.New("a relay room's frame is damaged")

// Opening is all that a client needs to follow a room from now on.
type Opening struct {
	// Start is a start in JSON, and Lobby is as after MarkLobby.
	Start, Lobby []byte
	// State is another client's as of the start, or empty.
	State []byte
	// Updates are the frames since the start, each after its length. There is at least one.
	Updates []byte
}

// frames cuts an opening into parts.
func (o *Opening) frames() (frames []wire.Message) {
	var rest []byte
	for _, section := range [][]byte{o.Start, o.Lobby, o.State, o.Updates} {
		rest = wire.AppendSized(rest, section)
	}
	for ; len(rest) > partBytes; rest = rest[partBytes:] {
		frames = append(frames, marked(MarkPart, rest[:partBytes]))
	}
	return append(frames, marked(MarkLastPart, rest))
}

func marked(mark byte, body []byte) *wire.Binary {
	return &wire.Binary{Bytes: append([]byte{mark}, body...)}
}

// ReadOpening returns the one in the joined bodies of its parts.
func ReadOpening(whole []byte) (o Opening, err error) {
	for _, section := range []*[]byte{&o.Start, &o.Lobby, &o.State, &o.Updates} {
		var isWhole bool
		*section, whole, isWhole = wire.CutSized(whole)
		if !isWhole {
			return o, ErrBadFrame
		}
	}
	return o, nil
}

// A client's parcel is wire.ParcelMark, one of these kinds, a tick, and some bytes.
const (
	// claimParcel has the hash of the state on that tick, and then any outcome as JSON.
	claimParcel = iota
	// stateParcel has the state that was asked for.
	stateParcel
	// newsParcel says that the phase has changed, so that the server checks without delay.
	newsParcel
	// lostParcel says that the client has no game any more.
	lostParcel

	// morePieces is added to the kind of each piece but the last, when the bytes need several.
	morePieces = 0x80
)

func parcels(kind byte, tick int64, body []byte) (frames [][]byte) {
	piece := func(kind byte, bytes []byte) {
		head := binary.AppendUvarint([]byte{wire.ParcelMark, kind}, uint64(tick))
		frames = append(frames, append(head, bytes...))
	}
	for ; len(body) > parcelBytes; body = body[parcelBytes:] {
		piece(kind|morePieces, body[:parcelBytes])
	}
	piece(kind, body)
	return frames
}

// LostParcel returns the frame with which a client says that it has no game any more.
func LostParcel() []byte { return parcels(lostParcel, 0, nil)[0] }

// Hash sums up a state. It finds mistakes, but somebody who sets out to can forge it.
type Hash uint64

func hashOf(bytes []byte) Hash {
	digest := fnv.New64a()
	digest.Write(bytes)
	return Hash(digest.Sum64())
}

// String returns 16 hexadecimal digits.
func (h Hash) String() string {
	var digits [16]byte
	for i := range digits {
		digits[i] = "0123456789abcdef"[h>>(60-4*i)&15]
	}
	return string(digits[:])
}

// seconds converts to ticks.
const seconds = ecs.TickRate
