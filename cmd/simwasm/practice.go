package main

import (
	"encoding/json"
	"strconv"
	"time"

	"tronio/ecs"
	"tronio/internal/game/setup"
	"tronio/internal/room"
	"tronio/internal/wire"
	"tronio/systems/builtin"
)

const (
	// practiceCode stands where a server's room has its code, which is never this long.
	practiceCode = "PRACTICE"
	// maxCatchUp is the most ticks that one call runs. The rest are dropped, so a tab that
	// was stalled finds its game where it left it.
	maxCatchUp = 15
	tickMs     = 1000.0 / ecs.TickRate

	player room.ConnID = 1
)

// practice is a room that runs in the tab.
var practice struct {
	*room.Room
	due float64 // the time of its next tick
}

// practiceOpen starts a room with bots, in place of the last.
//
//go:wasmexport practiceOpen
func practiceOpen(seed uint32, now float64) {
	serial := 0
	next := func() string {
		serial++
		return "practice-" + strconv.FormatUint(uint64(seed), 36) + "-" + strconv.Itoa(serial)
	}
	settings := setup.Default(builtin.Modes())
	settings.Bots = 3
	practice.Room, practice.due = room.New(room.Config{
		Kind: room.Hosted, Code: practiceCode, Settings: settings, JSONOnly: true, Seed: uint64(seed), NewID: next, NewToken: next,
	}), now
}

// modes gives the modes that Practice has, as GET /api/modes gives a server's.
//
//go:wasmexport modes
func modes() uint32 { return answer(wire.DescribeModes(builtin.Modes())) }

// practiceSend takes one of the page's messages, and gives the list of those in answer.
//
//go:wasmexport practiceSend
func practiceSend() uint32 {
	request, problem := wire.ParseRequest(input, json.Unmarshal)
	switch {
	case problem != nil:
	case request.Kind != wire.KindLogin:
		practice.Receive(player, request)
	case !practice.Active():
		problem = practice.Join(player, request)
	}
	if problem != nil {
		return answer([]wire.Message{problem})
	}
	var sent batch
	collect(&sent)
	return sent.answer()
}

// practiceRun runs the ticks that are due, and gives the list of their messages.
//
//go:wasmexport practiceRun
func practiceRun(now float64) uint32 {
	var sent batch
	for practice.due = max(practice.due, now-maxCatchUp*tickMs); practice.due <= now; practice.due += tickMs {
		practice.Tick(time.UnixMilli(int64(now)))
		collect(&sent)
	}
	return sent.answer()
}

func collect(sent *batch) {
	for _, send := range practice.Flush() {
		sent.add(send.Messages)
	}
}
