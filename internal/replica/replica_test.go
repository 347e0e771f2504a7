package replica

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"tronio/internal/wire"
)

// The room's tests compare replicas with a real world. These are for what a sound server never sends.

const (
	settings = `{"type":"gameSettings","gameSettings":{"playerSpeed":5,"binary":1}}`
	spawn    = `{"type":"gamePlayerSpawn","player":{"id":"a","state":"alive","x":9,"walls":[1,2,3,4],"missing":[1]}}`
	update   = `{"type":"gameUpdate","tick":2,"checksum":%d,"players":[{"id":"a","state":"alive","x":9,"newSegments":[]}]}`
)

func read(r *Replica, frames ...string) (err error) {
	for _, frame := range frames {
		_, failed := r.Read([]byte(frame), !strings.HasPrefix(frame, "{"))
		err = errors.Join(err, failed)
	}
	return err
}

func TestEachLossIsReportedOnceUntilASnapshot(t *testing.T) {
	r := New(json.Unmarshal)
	read(r, settings, spawn)
	right := r.Checksum()
	for frame, want := range map[string]error{
		fmt.Sprintf(update, right):                           nil,
		`{"type":"from a later version","players":7}`:        nil,
		fmt.Sprintf(update, right+1):                         ErrMismatch,
		`{"type":"gameUpdate","players":[{"id":"unknown"}]}`: ErrMismatch,
		"\x01\x09": wire.ErrBadFrame,
	} {
		if err := read(r, settings, spawn, frame); !errors.Is(err, want) {
			t.Errorf("%q: %v, want %v", frame, err, want)
		}
		if err := read(r, frame); err != nil {
			t.Errorf("%q again: %v", frame, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(fmt.Sprintf(update, 1)), false)
	f.Add([]byte(`{"type":"gameUpdate","view":{},"players":[{"id":"a","newSegments":[1,2,3,4],"removed":[0],"openX":1,"tail":{"wall":2}}]}`), false)
	f.Add([]byte(spawn), false)
	f.Add([]byte("\x03\x06\x00\x00\x01\x00\x00\x00\x01\x00"), true)
	f.Fuzz(func(t *testing.T, frame []byte, binary bool) {
		r := New(json.Unmarshal)
		read(r, settings, spawn)
		r.Read(frame, binary)
		for _, rider := range r.Riders {
			if r.Rider(rider.ID) != rider {
				t.Errorf("%+v cannot be found", rider)
			}
		}
	})
}
