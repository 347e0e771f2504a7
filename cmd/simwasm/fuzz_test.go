package main

import (
	"encoding/json"
	"strings"
	"testing"

	"tronio/ecs"
	"tronio/internal/wire"
	"tronio/systems"
)

// FuzzServer has a page that is riding in some mode take frames from a server, with a
// blank line between them. After each it steers and draws, and in the end shows the kill cam.
func FuzzServer(f *testing.F) {
	var starts [][]wire.Message
	for _, settings := range []ecs.Settings{ecs.Classic(), systems.Party.WithEveryRule().Settings(2), ecs.Snake()} {
		me := wire.Brief{ID: "a", X: 100, Y: 200, State: wire.Alive, Score: 200}
		starts = append(starts, []wire.Message{
			&wire.Login{Player: wire.Full{Brief: me}},
			&wire.Settings{Type: wire.TypeSettings, Rules: rulesOf(settings)},
			&wire.Room{Type: wire.TypeRoom, RoomState: wire.RoomState{Phase: wire.PhaseRound}},
			&wire.Spawn{Player: wire.Full{Brief: me, OpenX: 50, OpenY: 200}},
			&wire.Pong{Tick: 1},
			&wire.Update{Tick: 2, Players: []*wire.Moving{{Brief: me}}},
		})
	}
	for mode, frames := range []string{
		`{"type":"gameUpdate","tick":4,"players":[{"id":"a","state":"alive","x":110,"y":200,"angle":1,"newSegments":[50,200,105,200]}]}` +
			"\n\n" + `{"type":"pong","time":20,"tick":5,"early":-1}` + "\n\n" + `{"type":"gamePlayerDead","tick":5,"player":{"id":"a"},"killerId":"b"}`,
		`{"type":"room","tick":4,"phase":"countdown","endsTick":9,"round":2,"members":[{"id":"a"}]}` + "\n\n" +
			`{"type":"gameUpdate","tick":4,"edge":{"safe":9},"effects":[{"kind":"blast"}],"players":[{"id":"a","state":"alive","removed":[0],"powers":{"jumpUntil":9,"dashUntil":7}}]}`,
		`{"type":"gamePlayerSpawn","tick":3,"player":{"id":"b","state":"alive","score":9,"firstWall":2,"walls":[1,2,3,4],"missing":[3]}}` + "\n\n" +
			`{"type":"gameUpdate","tick":4,"items":[{"id":1,"kind":"fruit"}],"players":[{"id":"a","state":"alive"},{"id":"b","state":"alive","tail":{"wall":2,"x":2}}]}`,
		"\x02\x01\x04\x03\x07\x00\x00\x01\x01a\x00\x00\x04\x0e\x00\x02\x00\x00\xc8\x42\x00\x00\x48\x43\x00\x00\x00\x00\x01\x00\n\n\x01\x04\x0c\x80\x80\x02",
		`{"type":"gameUpdate","tick":4,"players":[{"id":"a","state":"alive","behind":-9}]}`,
		`{"type":"gameUpdate","tick":9223372036854775807,"players":[{"id":"a","state":"alive"}]}`,
		`{"type":"gamePlayerSpawn","tick":-9223372036854775808,"player":{"id":"a","state":"alive"}}`,
		`{"type":"gameUpdate","tick":4,"players":[{"id":"a","state":"alive","x":3e38,"y":-3e38,"newSegments":[-3e38,0,3e38,0]}]}`,
		`{"type":"gameSettings","gameSettings":{"tickRate":60,"playerSpeed":3e38}}` + "\n\n" + `{"type":"pong","time":-1e308,"tick":9}`,
	} {
		f.Add(uint8(mode), frames)
	}
	f.Fuzz(func(t *testing.T, mode uint8, frames string) {
		loadAfresh()
		predictor.Take(starts[int(mode)%len(starts)], nil, 0)
		now := 0.0
		for frame := range strings.SplitSeq(frames, "\n\n") {
			var binary uint32
			now += 20
			if !strings.HasPrefix(frame, "{") {
				binary = 1
			}
			write(frame)
			if length := receive(binary, now); length > 0 {
				read[[]any](t, length)
			}
			write(`{"type":"update","player":{"angle":2}}`)
			send(now)
			poses(ahead(now))
			if drawn := predictor.Poses(ahead(now)); len(drawn) != 0 && len(drawn) != len(predictor.Riders) {
				t.Fatalf("%d poses of %d riders", len(drawn), len(predictor.Riders))
			}
		}
		read[json.RawMessage](t, stats())
		viewer = nil
		if replayRecent() > 0 && viewer != nil {
			read[json.RawMessage](t, replaySeek(0))
			read[json.RawMessage](t, replayRead(float64(viewer.Info.LastTick)))
		}
	})
}

// rulesOf returns what a server tells its clients of a preset.
func rulesOf(preset ecs.Settings) wire.Rules {
	w, err := ecs.NewWorld(preset, 1)
	if err != nil {
		panic(err)
	}
	return wire.RulesOf(systems.New(w))
}
