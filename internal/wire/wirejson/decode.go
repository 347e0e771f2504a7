package wirejson

import (
	"unsafe"

	"github.com/bytedance/sonic"
	"github.com/bytedance/sonic/decoder"

	"tronio/internal/wire"
)

var api = sonic.Config{ValidateString: true, CaseSensitive: true}.Froze()

// Decoder reads one client's messages, and allocates nothing to read an input. The
// zero value is ready to use.
type Decoder struct {
	sonic decoder.Decoder
	steer wire.SteerFields
}

// Decode returns the request in one text frame, or what is wrong with it.
func (d *Decoder) Decode(data []byte) (wire.Request, *wire.Error) {
	var plain wire.SteerFields
	if readPlainSteer(data, &plain) {
		return plain.Request()
	}
	if string(data) == `{"type":"respawn"}` { // A client may send it with every input until it rides.
		return wire.Request{Kind: wire.KindRespawn}, nil
	}

	f := &d.steer
	f.Clear()
	// f.Type points into the frame, and does not outlive this call. Copying every
	// frame instead was nearly all of a busy server's garbage.
	d.sonic.Reset(unsafe.String(unsafe.SliceData(data), len(data)))
	d.sonic.SetOptions(decoder.OptionValidateString | decoder.OptionCaseSensitive)
	if d.sonic.Decode(f) == nil && d.sonic.CheckTrailings() == nil && f.Type == "update" {
		return f.Request()
	}
	return wire.ParseRequest(data, api.Unmarshal)
}
