package wirejson

import (
	"encoding/json"
	"fmt"
	"testing"

	"tronio/internal/wire"
)

func TestOwnClientsInputsTakeTheShortPath(t *testing.T) {
	stamped := steer(1234, 500)
	stamped.Stamped = true
	stamped.Tick = 77
	for _, request := range []wire.Request{steer(0, 0), steer(40000, 0), stamped, run(9, 1), run(9, 255)} {
		if text := AppendRequest(nil, request); !readPlainSteer(text, new(wire.SteerFields)) {
			t.Errorf("%s was left to sonic", text)
		}
	}
}

func FuzzShortPathReadsWhatTheStandardLibraryDoes(f *testing.F) {
	for _, number := range []string{"0", "-0", "-1.25", "01", "1.", ".5", "-", "+1", "1e3", "0x1", "1_0", "NaN", "1 ", ""} {
		f.Add(`{"type":"update","player":{"angle":` + number + `}}`)
		f.Add(`{"type":"update","player":{"angle":1,"maxTurn":` + number + `},"tick":5}`)
		f.Add(`{"type":"update","player":{"angle":1,"throttle":` + number + `},"tick":5}`)
		f.Add(`{"type":"update","player":{"angle":1},"tick":` + number + `}`)
	}
	f.Add(`{"type":"update","player":{"angle":1,"tick":5}`)
	f.Add(`{"type":"update","player":{"angle":1}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		var got, want wire.SteerFields
		if !readPlainSteer([]byte(text), &got) {
			return
		}
		want.Clear()
		err := json.Unmarshal([]byte(text), &want)
		got.Type = "update"
		if err != nil || fmt.Sprint(got) != fmt.Sprint(want) { // NaN equals NaN only as text.
			t.Errorf("read %v, want %v, %v", got, want, err)
		}
	})
}
