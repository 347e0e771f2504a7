// Package replay records what a client receives as .tron files, and plays them back.
// docs/replays.md has the format, which every later version must go on reading.
//
//	file:   magic | version (1 byte) | DEFLATE(about snapshot record* end)
//	record: kind (1 byte) | length (varint) | body
package replay

import (
	"bytes"
	"compress/flate"
	"errors"
	"fmt"
	"io"

	"tronio/internal/wire"
)

const (
	magic   = "TRON\x00\r\n" // the last three catch a transfer as text
	version = 1
)

// Kinds of record.
const (
	recordAbout    = iota + 1 // About, as JSON
	recordText                // a server's message, as JSON
	recordFrame               // a frame of the binary codec, version 1
	recordCamera              // the ID of the player whom the recorder follows from here on
	recordSnapshot            // records that give the state here, for a player that starts here
	recordEnd
)

// About is the first record.
type About struct {
	// Kind is "match" or "life".
	Kind string `json:"kind"`
	// RecordedAt is when it began, in milliseconds since 1970.
	RecordedAt int64 `json:"recordedAt"`
	// Me is the recorder's player ID.
	Me string `json:"me"`
}

// Kinds of recording.
const (
	kindMatch = "match"
	kindLife  = "life" // in play that has no rounds
)

func appendRecord(to []byte, kind byte, body []byte) []byte {
	return wire.AppendSized(append(to, kind), body)
}

// cutRecord returns the first record and the rest, or false if there is no whole one.
func cutRecord(records []byte) (kind byte, body, rest []byte, ok bool) {
	if len(records) == 0 {
		return 0, nil, nil, false
	}
	if body, rest, ok = wire.CutSized(records[1:]); ok {
		kind = records[0]
	}
	return kind, body, rest, ok
}

var (
	errTooLarge = fmt.Errorf("the replay unpacks to more than %d MB, which is the limit", MaxBytes>>20)
	errNoPlay   = errors.New("the replay is damaged or cut short, and has nothing to play")
)

// unpack returns a file's records, as far as they can be read.
func unpack(file []byte) ([]byte, error) {
	packed, ours := bytes.CutPrefix(file, []byte(magic))
	switch {
	case len(file) == 0:
		return nil, errors.New("the file is empty")
	case bytes.HasPrefix([]byte(magic), file) || ours && packed[0] == 0:
		return nil, errNoPlay
	case !ours:
		return nil, errors.New("the file is not a Tron.io replay")
	case packed[0] > version:
		return nil, fmt.Errorf("the replay is from a newer Tron.io: its format is version %d, and this one reads up to %d", packed[0], version)
	}
	records, _ := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(packed[1:])), MaxBytes+1)) // a missing end shows
	if len(records) > MaxBytes {
		return nil, errTooLarge
	}
	return records, nil
}
