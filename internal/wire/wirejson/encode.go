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
	if update, ok := message.(*wire.Update); ok && update.Partial {
		return appendPartial(buf, update)
	}
	return appendWhole(buf, message)
}

// appendPartial encodes each rider once, for all the updates that list it.
func appendPartial(buf *[]byte, update *wire.Update) error {
	players := update.Players
	update.Players = players[:0]
	err := appendWhole(buf, update)
	update.Players = players
	if err != nil || len(players) == 0 {
		return err
	}
	*buf = (*buf)[:len(*buf)-len("]}")]
	for _, p := range players {
		if len(p.JSON) == 0 {
			if err := appendWhole(&p.JSON, p); err != nil {
				return err
			}
		}
		*buf = append(append(*buf, p.JSON...), ',')
	}
	*buf = append((*buf)[:len(*buf)-len(",")], "]}"...)
	return nil
}

func appendWhole(buf *[]byte, message wire.Message) error {
	// Without ValidateString, invalid UTF-8 passes through and browsers drop the socket.
	// Where sonic falls back on encoding/json, it ends each value with a newline unless told not to.
	return encoder.EncodeInto(buf, message, encoder.ValidateString|encoder.NoEncoderNewline)
}

// Prepare compiles the codec. Otherwise the first message of each type would
// stall its tick for up to 20 ms.
var Prepare = sync.OnceValue(func() error {
	for _, sample := range wire.Samples() {
		if err := sonic.Pretouch(reflect.TypeOf(sample).Elem()); err != nil {
			return err
		}
	}
	return nil
})
