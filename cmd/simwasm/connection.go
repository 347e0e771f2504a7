package main

import (
	"encoding/json"

	"tronio/internal/predict"
	"tronio/internal/wire"
)

var (
	predictor = predict.New(json.Unmarshal)
	stamp     int64
)

// connect forgets the last connection.
//
//go:wasmexport connect
func connect() { predictor = predict.New(json.Unmarshal) }

// binaryVersion is the one to ask the server for.
//
//go:wasmexport binaryVersion
func binaryVersion() uint32 { return wire.BinaryVersion }

// receive takes each of the server's frames. It gives {messages, resync}: the messages
// of a binary frame, and whether the page must ask for a snapshot.
//
//go:wasmexport receive
func receive(binary uint32, now float64) uint32 {
	messages, err := predictor.Read(input, binary != 0, now)
	for _, message := range messages {
		recorder.Observe(message, int64(epoch+now))
	}
	if binary == 0 || messages == nil {
		messages = []wire.Message{} // the page has read it for itself
	}
	return answer(struct {
		Messages []wire.Message `json:"messages"`
		Resync   bool           `json:"resync"`
	}{messages, err != nil})
}

// send takes each of the page's messages, as JSON. It gives the binary frame to send
// instead, if there is one. Otherwise the message goes with the tick from stamped.
//
//go:wasmexport send
func send(now float64) uint32 {
	request, _ := wire.ParseRequest(input, json.Unmarshal) // the server will say what is wrong
	if request, stamp = predictor.Sending(request, now), -1; request.Stamped {
		stamp = request.Tick
	}
	if predictor.Rules.Binary != wire.BinaryVersion || request.Kind != wire.KindSteer && request.Kind != wire.KindAction {
		return 0
	}
	return answerBytes(wire.AppendInput(nil, request))
}

// stamped returns the tick of the latest message sent, or -1 if it has none.
//
//go:wasmexport stamped
func stamped() float64 { return float64(stamp) }

// ahead returns the tick to draw, with its fraction, or -1 if that is not known yet.
//
//go:wasmexport ahead
func ahead(now float64) float64 {
	if tick, known := predictor.Ahead(now); known {
		return tick
	}
	return -1
}

// poses gives a list of predict.Pose.
//
//go:wasmexport poses
func poses(tick float64) uint32 { return answer(append([]predict.Pose{}, predictor.Poses(tick)...)) }

// stats gives a predict.Stats.
//
//go:wasmexport stats
func stats() uint32 { return answer(predictor.Stats()) }
