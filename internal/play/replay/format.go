// Package replay records what a client receives as .tron files, and plays them back.
// docs/replays.md has the format, which every later version must go on reading.
//
//	file:   magic | version (1 byte) | DEFLATE(about catalog snapshot record* end) | footer
//	record: kind (1 byte) | length (varint) | body
package replay

import (
	"bytes"
	"compress/flate"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"tronio/internal/wire"
	"tronio/systems"
)

const (
	magic   = "TRON\x00\r\n" // The last three catch a transfer as text.
	version = 2
	header  = magic + string(rune(version))
)

// These are the kinds of record. A reader skips the kinds that it does not know, so a new one needs no new version.
const (
	recordAbout    = iota + 1 // The body is an About, as JSON.
	recordText                // The body is a server's message, as JSON. Settings are without their catalog.
	recordFrame               // The body is a frame of the binary codec that has the file's version.
	recordCamera              // The body is the ID of the player whom the recorder follows from here on.
	recordSnapshot            // The body is records that give the whole state, so that playing can start here.
	recordEnd
	recordCatalog // The body is the systems.Catalog from here on, as JSON. Version 1 has none.
	recordOrbit   // The body is an Orbit's two angles in three bytes, or empty for the view from above.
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

// These are the kinds of recording.
const (
	kindMatch = "match"
	kindLife  = "life" // This is one life in a mode that has no rounds.
)

func aboutRecord(about About) []byte {
	text, _ := json.Marshal(about) // It has no number that could fail.
	return appendRecord(nil, recordAbout, text)
}

func catalogRecord(catalog *systems.Catalog) []byte {
	text, _ := json.Marshal(catalog) // It came from JSON.
	return appendRecord(nil, recordCatalog, text)
}

func appendRecord(to []byte, kind byte, body []byte) []byte {
	return wire.AppendSized(append(to, kind), body)
}

// cutRecord returns the first record and the rest, or false if there is no whole one.
func cutRecord(records []byte) (kind byte, body, rest []byte, ok bool) {
	if len(records) == 0 {
		return 0, nil, nil, false
	}
	body, rest, ok = wire.CutSized(records[1:])
	if ok {
		kind = records[0]
	}
	return kind, body, rest, ok
}

var (
	errTooLarge = fmt.Errorf("the replay unpacks to more than %d MB, which is the limit", MaxBytes>>20)
	errNoPlay   = errors.New("the replay is damaged or cut short, and has nothing to play")
)

// contents is what a file holds.
type contents struct {
	version int
	records []byte // These go as far as the stream can be unpacked.
	title   string
	intact  bool // The stream ends where it should, and any checksum matches.
}

func unpack(file []byte) (contents, error) {
	packed, ours := bytes.CutPrefix(file, []byte(magic))
	switch {
	case len(file) == 0:
		return contents{}, errors.New("the file is empty")
	case bytes.HasPrefix([]byte(magic), file) || ours && packed[0] == 0:
		return contents{}, errNoPlay
	case !ours:
		return contents{}, errors.New("the file is not a Tron.io replay")
	case packed[0] > version:
		return contents{}, fmt.Errorf("the replay is from a newer Tron.io: its format is version %d, and this one reads up to %d", packed[0], version)
	}

	body, foot := cutFooter(file)
	stream := bytes.NewReader(body[len(header):])
	records, err := io.ReadAll(io.LimitReader(flate.NewReader(stream), MaxBytes+1))
	if len(records) > MaxBytes {
		return contents{}, errTooLarge
	}
	// Bytes that are left over are a footer which has been cut or damaged.
	intact := err == nil && stream.Len() == 0 && !foot.damaged
	return contents{version: int(packed[0]), records: records, title: foot.title, intact: intact}, nil
}
