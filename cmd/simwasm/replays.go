package main

import (
	"tronio/internal/play/replay"
)

var (
	// recorder follows the predictor's copy of the arena, and outlasts connections.
	recorder = replay.NewRecorder()
	// epoch is the page's time 0, in milliseconds since 1970.
	epoch float64
	// receivedAt is the page's time at which the latest messages came.
	receivedAt float64

	viewer *replay.Player
)

// setEpoch lets recordings be dated: pass Date.now() less the page's time.
//
//go:wasmexport setEpoch
func setEpoch(milliseconds float64) { epoch = milliseconds }

// recordCamera takes the ID of the player whom the camera is on.
//
//go:wasmexport recordCamera
func recordCamera() { recorder.Follow(string(input)) }

// recordOrbit takes the way that the camera looks, in a replay.Orbit's steps. A negative pitch is from above.
//
//go:wasmexport recordOrbit
func recordOrbit(yaw uint32, pitch int32) { recorder.Look(pitch >= 0, yaw, uint32(pitch)) }

// recordStop ends the recording under way. Call it on leaving a game.
//
//go:wasmexport recordStop
func recordStop() { recorder.Stop() }

// recordResume takes the file that this seat was recording before a reload.
//
//go:wasmexport recordResume
func recordResume() { recorder.Resume(input) }

// recordTake gives a list of replay.Piece, with the bytes in base64.
//
//go:wasmexport recordTake
func recordTake() uint32 { return answer(append([]replay.Piece{}, recorder.Take()...)) }

// replayRetitle takes a title of so many bytes and then a file. It gives the file with that title.
//
//go:wasmexport replayRetitle
func replayRetitle(titleBytes uint32) uint32 {
	return answerBytes(replay.Retitle(input[titleBytes:], string(input[:titleBytes])))
}

// replayOpen takes a file, to play in place of the last. It gives {info} with a
// replay.Info, or {error} with a sentence.
//
//go:wasmexport replayOpen
func replayOpen() uint32 { return view(replay.Open(input)) }

// replayRecent is replayOpen for the last few seconds of play, for a kill cam.
//
//go:wasmexport replayRecent
func replayRecent() uint32 { return view(recorder.Recent()) }

func view(opened *replay.Player, err error) uint32 {
	if err != nil {
		return answer(map[string]string{"error": err.Error()})
	}
	viewer = opened
	return answer(map[string]*replay.Info{"info": opened.Info})
}

// replaySeek goes to just before the last update up to a tick, and gives the list of
// messages that a client joining then would get, starting with a login. A replay also
// has {"type":"camera","id":…} messages, and those of replay.Orbit.
//
//go:wasmexport replaySeek
func replaySeek(tick float64) uint32 { return answer(viewer.JumpTo(int64(tick))) }

// replayRead gives the list of messages from there through the first update after a
// tick. It is empty if that has been given already, or at the end.
//
//go:wasmexport replayRead
func replayRead(tick float64) uint32 {
	return answerFrom(viewer, func() bool { return float64(viewer.Tick()) <= tick })
}
