package main

import (
	"encoding/json"
	"testing"
	"time"
	"unsafe"

	"tronio/internal/game/setup"
	"tronio/internal/play/predict"
	"tronio/internal/room"
	"tronio/internal/wire"
	"tronio/systems/builtin"
)

// playRelayed runs a room for some ticks, with the wasm's exports as its one client.
func playRelayed(t *testing.T, r *room.Room, ticks int) {
	for range ticks {
		r.Tick(time.Time{})
		for _, send := range r.Flush() {
			for _, message := range send.Messages {
				if frame, isBinary := message.(*wire.Binary); isBinary {
					write(string(frame.Bytes))
					receive(1, 0)
				} else if text, err := json.Marshal(message); err == nil {
					write(string(text))
					receive(0, 0)
				}
			}
		}
		for length := nextParcel(); length > 0; length = nextParcel() {
			request, problem := wire.DecodeBinary(unsafe.Slice((*byte)(output()), length))
			if problem != nil {
				t.Fatal(problem.Message)
			}
			r.Receive(1, request)
		}
	}
}

func TestRelayRoomIsPlayedThroughTheExports(t *testing.T) {
	simBuild = "test"
	settings, err := setup.Apply(builtin.Modes(), setup.Default(builtin.Modes()), &wire.RoomChange{Relay: new(true), Bots: new(1)})
	if err != nil {
		t.Fatal(err)
	}
	id := "0"
	newID := func() string {
		id += "0"
		return id
	}
	r := room.New(room.Config{Kind: room.Hosted, Settings: settings, NewID: newID, NewToken: newID, Relays: room.RelaysFor("test")})
	loadAfresh()
	if refusal := r.Join(1, wire.Request{Simulation: read[string](t, build())}); refusal != nil {
		t.Fatal(refusal.Message)
	}
	r.Receive(1, wire.Request{Kind: wire.KindStart})
	playRelayed(t, r, 200)

	clear(packed.texts)
	if ids := read[[]string](t, poses(float64(predictor.Tick+4))); len(ids) < 2 {
		t.Errorf("the poses of two riders name %v", ids)
	}
	poses(float64(predictor.Tick + 5))
	rollBack()
	poses(float64(predictor.Tick + 14))
	if got := read[predict.Stats](t, stats()).Relay; got.Rollbacks != 2 || got.Depth != 15 {
		t.Errorf("the first poses and one rollback give %+v", got)
	}

	before := predictor.Riders[0].Open.B
	corrupt()
	playRelayed(t, r, 2)
	if moved := before.Distance(predictor.Riders[0].Open.B); moved < 40 {
		t.Errorf("a corrupted rider has moved by %.0f", moved)
	}
	playRelayed(t, r, 3000)
	if wins := r.Members()[1].Wins; wins == 0 {
		t.Error("the server has heard of no round that the bot has won")
	}
}
