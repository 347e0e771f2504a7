package main

import (
	"encoding/json"

	"tronio/internal/play/predict"
	"tronio/internal/wire"
	"tronio/internal/wire/datagram"
)

var (
	predictor = predict.New(json.Unmarshal)
	stamp     int64
)

// connect forgets the last connection.
//
//go:wasmexport connect
func connect() {
	predictor = predict.New(json.Unmarshal)
	layer = nil
}

// binaryVersion is the one to ask the server for.
//
//go:wasmexport binaryVersion
func binaryVersion() uint32 { return wire.BinaryVersion }

// receive takes each of the server's frames. It gives {messages, resync}: the messages
// of a binary frame, and whether the page must ask for a snapshot.
//
//go:wasmexport receive
func receive(binary uint32, now float64) uint32 {
	var messages []wire.Message
	var err error
	if binary == 0 || !datagram.FromServer(input) {
		messages, err = predictor.Read(input, binary != 0, now)
	} else if layer != nil {
		_ = layer.Receive(input, true, now) // poll has the messages, or a checksum will show the damage
	}
	record(messages, now)
	if binary == 0 || messages == nil {
		messages = []wire.Message{} // the page has read it for itself
	}
	return answer(struct {
		Messages []wire.Message `json:"messages"`
		Resync   bool           `json:"resync"`
	}{messages, err != nil})
}

// send takes each of the page's messages, as JSON. It gives the binary frame to send
// instead, if there is one. If it gives -1, the datagram layer has taken the message.
// Otherwise the message goes with the tick from stamped.
//
//go:wasmexport send
func send(now float64) int32 {
	request, _ := wire.ParseRequest(input, json.Unmarshal) // the server will say what is wrong
	request = predictor.Sending(request, now)
	stamp = -1
	if request.Stamped {
		stamp = request.Tick
	}
	if request.Kind == wire.KindWire || request.EndsLogin() { // the server closes them
		layer = nil
	} else if layer != nil && layer.Send(request) {
		return -1
	}
	if predictor.Rules.Binary != wire.BinaryVersion || !request.IsInput() {
		return 0
	}
	return int32(answerBytes(wire.AppendInput(nil, request)))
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
