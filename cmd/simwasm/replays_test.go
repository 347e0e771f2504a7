package main

import (
	"encoding/json"
	"slices"
	"testing"

	"tronio/internal/play/replay"
)

func TestResumedMatchIsOneFileThatTakesATitle(t *testing.T) {
	now := 1000.0
	hear := func(length uint32) {
		for _, message := range read[[]json.RawMessage](t, length) {
			write(string(message))
			receive(0, now)
		}
	}
	recordASecond := func() replay.Piece {
		for end := now + 1000; now < end; now += 10 {
			hear(practiceRun(now))
		}
		recordStop()
		return read[[]replay.Piece](t, recordTake())[0]
	}
	loadAfresh()
	practiceOpen(1, now)
	for _, message := range []string{`{"type":"login","name":"Ada"}`, `{"type":"start"}`} {
		write(message)
		hear(practiceSend())
	}

	recordOrbit(100, 200)
	first := recordASecond()
	write(string(first.Bytes))
	recordResume()
	both := recordASecond()
	if first.Resumed || !both.Resumed || both.Summary.Seconds < 1.5 {
		t.Fatalf("%+v was followed by %+v", first.Summary, both.Summary)
	}

	const title = "Zoë's final"
	write(title + string(both.Bytes))
	replayRetitle(uint32(len(title)))
	write(result.String())
	if info := read[struct{ Info replay.Info }](t, replayOpen()).Info; info.Title != title || !info.Complete {
		t.Errorf("%+v", info)
	}
	if seen := read[[]replay.Orbit](t, replaySeek(30)); !slices.Contains(seen, replay.Orbit{Type: "orbit", In3D: true, Yaw: 100, Pitch: 200}) {
		t.Errorf("the camera is not among %+v", seen)
	}
}
