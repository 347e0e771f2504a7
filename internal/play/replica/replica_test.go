package replica

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"tronio/internal/wire"
)

// The room's tests compare replicas with a real world. These are for what a sound server never sends.

const (
	settings = `{"type":"gameSettings","gameSettings":{"playerSpeed":5,"binary":2}}`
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

func TestTailFollowsWallNumbersRoundTheirEnd(t *testing.T) {
	r := New(json.Unmarshal)
	err := read(r, settings, `{"type":"gamePlayerSpawn","player":{"id":"a","firstWall":2147483646,"walls":[0,0,1,0,1,0,2,0,2,0,3,0,3,0,4,0]}}`,
		`{"type":"gameUpdate","players":[{"id":"a","removed":[-2147483647],"tail":{"wall":-2147483648,"x":2.5}}]}`)
	if walls := r.Rider("a").Walls; err != nil || len(walls) != 1 || walls[0].A.X != 2.5 || walls[0].B.X != 3 {
		t.Errorf("%+v, %v", walls, err)
	}
}

// FuzzRead gives a replica two frames. Whatever it makes of them, its snapshot must rebuild it.
func FuzzRead(f *testing.F) {
	f.Add(spawn, fmt.Sprintf(update, 1))
	f.Add(`{"type":"gameItems","items":[{"id":1,"x":2}]}`,
		`{"type":"gameUpdate","view":{},"players":[{"id":"a","newSegments":[1,2,3,4],"removed":[0],"openX":1,"tail":{"wall":2}}]}`)
	f.Add(`{"type":"gamePlayerSpawn","player":{"id":"a","firstWall":2147483647,"walls":[1,2,3,4,5,6,7,8],"missing":[-2147483648]}}`, "")
	f.Add("\x03\x07\x00\x00\x01\x01a\x00\x00\x04\x0e\x00\x02\x00\x00\xc8\x42\x00\x00\x48\x43\x00\x00\x00\x00\x01\x00", "\x01\x04\x0c\x80\x80\x02")
	f.Fuzz(func(t *testing.T, first, second string) {
		r, rebuilt := New(json.Unmarshal), New(nil)
		read(r, settings, spawn, first, second)
		for _, message := range r.Snapshot() {
			rebuilt.Apply(message)
		}
		if len(rebuilt.Riders) != len(r.Riders) || rebuilt.Checksum() != r.Checksum() || !reflect.DeepEqual(rebuilt.Items, r.Items) {
			t.Fatalf("%+v became %+v", r, rebuilt)
		}
		for i, rider := range r.Riders {
			if r.Rider(rider.ID) != rider || rebuilt.Riders[i].next != rider.next {
				t.Errorf("%+v cannot be found, or became %+v", rider, rebuilt.Riders[i])
			}
		}
	})
}
