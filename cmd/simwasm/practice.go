package main

import (
	"encoding/json"

	"tronio/internal/play/local"
	"tronio/internal/wire"
	"tronio/systems/builtin"
)

// practice is a room that runs in the tab.
var practice *local.Room

// practiceOpen starts a room with bots, in place of the last.
//
//go:wasmexport practiceOpen
func practiceOpen(seed uint32, now float64) { practice = local.New(seed, now) }

// modes gives the modes that Practice has, as GET /api/modes gives a server's.
//
//go:wasmexport modes
func modes() uint32 { return answer(wire.DescribeModes(builtin.Modes())) }

// practiceSend takes one of the page's messages, and gives the list of those in answer.
//
//go:wasmexport practiceSend
func practiceSend() uint32 {
	request, problem := wire.ParseRequest(input, json.Unmarshal)
	if problem == nil {
		problem = practice.Send(request)
	}
	if problem != nil {
		return answer([]wire.Message{problem})
	}
	return answerFrom(practice, always)
}

// practiceRun runs the ticks that are due, and gives the list of their messages.
//
//go:wasmexport practiceRun
func practiceRun(now float64) uint32 {
	practice.SetTime(now)
	return answerFrom(practice, always)
}

func always() bool { return true }
