// Command simwasm is the game's Go code for the page: a WebAssembly reactor that
// decodes the binary codec, predicts, runs practice and relay rooms, and records and plays replays.
// `go generate ./client` builds it, and client/src/sim/ calls it.
//
// The page writes a call's bytes where reserve says. A call that has bytes to give back
// returns their length, and output says where they are. packed.go has the form of the
// answers that come with every update and frame. Times are the page's own, in
// milliseconds.
package main

import (
	"bytes"
	"encoding/json"
	"slices"
	"unsafe"

	"tronio/internal/play/replica"
	"tronio/internal/wire"
)

var (
	input  []byte
	result bytes.Buffer
	writer = json.NewEncoder(&result)
)

func main() {}

//go:wasmexport reserve
func reserve(length uint32) unsafe.Pointer {
	input = slices.Grow(input[:0], int(length))[:length]
	return unsafe.Pointer(unsafe.SliceData(input))
}

//go:wasmexport output
func output() unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(result.Bytes())) }

// answer makes a value the output, as JSON. With a number that is not finite there is none.
func answer(value any) uint32 {
	result.Reset()
	_ = writer.Encode(value)
	return uint32(result.Len())
}

func answerBytes(data []byte) uint32 {
	result.Reset()
	result.Write(data)
	return uint32(len(data))
}

// answerFrom makes the output the list of a source's messages, for as long as it has more and something holds.
func answerFrom(source replica.Source, wanted func() bool) uint32 {
	var all batch
	for more := true; more && wanted(); {
		var messages []wire.Message
		messages, more = source.Next()
		all.add(messages)
	}
	return all.answer()
}

// batch is messages that are encoded at once, since their sources reuse the storage.
type batch struct{ list bytes.Buffer }

// add leaves out a message with a number that is not finite, and reports whether it has added all.
func (b *batch) add(messages []any) (all bool) {
	all = true
	for _, message := range messages {
		text, err := json.Marshal(message)
		if err != nil {
			all = false
			continue
		}
		b.list.WriteByte(',')
		b.list.Write(text)
	}
	return all
}

func (b *batch) answer() uint32 { return answerBytes(b.json()) }

func (b *batch) json() []byte {
	return slices.Concat([]byte("["), bytes.TrimPrefix(b.list.Bytes(), []byte(",")), []byte("]"))
}
