// Package wirejson is the JSON codec of the messages in package wire.
package wirejson

import (
	"reflect"
	"sync"

	"github.com/bytedance/sonic"
	"github.com/bytedance/sonic/encoder"

	"tronio/internal/wire"
)

// Append appends the JSON of a message to *buf. It fails only on a NaN or an
// infinity, which would be a fault in the simulation.
func Append(buf *[]byte, message wire.Message) error {
	// Without ValidateString, invalid UTF-8 passes through and browsers drop the socket.
	return encoder.EncodeInto(buf, message, encoder.ValidateString)
}

// Prepare compiles the codec. Otherwise the first message of each type would
// stall its tick for up to 20 ms.
var Prepare = sync.OnceValue(func() error {
	for _, sample := range append(wire.Samples(), fieldSamples...) {
		if err := sonic.Pretouch(reflect.TypeOf(sample).Elem()); err != nil {
			return err
		}
	}
	return nil
})
