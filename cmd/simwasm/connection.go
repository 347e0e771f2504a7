package main

import (
	"encoding/json"

	"tronio/ecs"
	"tronio/internal/play/predict"
	"tronio/internal/wire"
	"tronio/internal/wire/datagram"
)

var (
	predictor = newPredictor()
	// latest is the latest request, as the predictor has stamped it.
	latest wire.Request
)

// connect forgets the last connection.
//
//go:wasmexport connect
func connect() {
	predictor = newPredictor()
	layer = nil
}

// newPredictor returns one whose copy of the arena is the recorder's too.
func newPredictor() *predict.Predictor {
	made := predict.New(json.Unmarshal)
	recorder.Share(made.Replica, func() int64 { return int64(epoch + receivedAt) })
	return made
}

// binaryVersion is the one to ask the server for.
//
//go:wasmexport binaryVersion
func binaryVersion() uint32 { return wire.BinaryVersion }

// receive takes each of the server's frames. It packs whether the page must ask for a
// snapshot, and then the messages of a binary frame.
//
//go:wasmexport receive
func receive(binary uint32, now float64) uint32 {
	var messages []wire.Message
	var err error
	receivedAt = now
	if binary == 0 || !datagram.FromServer(input) {
		messages, err = predictor.Read(input, binary != 0, now)
	} else if layer != nil {
		_ = layer.Receive(input, true, now) // poll has the messages, or a checksum will show the damage
	}

	if predictor.Relayed() { // The server has closed the datagrams.
		layer = nil
	}

	packed.begin()
	packed.flag(err != nil)
	if binary != 0 { // The page reads a text frame for itself.
		packed.messages(messages)
	}
	return packed.answer()
}

// send takes each of the page's messages, as JSON. It gives the binary frame to send
// instead, if there is one. If it gives -1, the datagram layer has taken the message.
// Otherwise the message goes with the tick from stamped, and an action with stampedBehind.
//
//go:wasmexport send
func send(now float64) int32 {
	request, _ := wire.ParseRequest(input, json.Unmarshal) // the server will say what is wrong
	return sendRequest(request, now)
}

// steer is send for an "update" that names no tick, which nearly every message is. It needs no
// JSON. A maxTurn that is left out is NaN.
//
//go:wasmexport steer
func steer(angle, maxTurn, throttle float64, seat int32, now float64) int32 {
	var fields wire.SteerFields
	fields.Clear()
	fields.Player.Angle = angle
	fields.Player.MaxTurn = maxTurn
	fields.Player.Throttle = throttle
	fields.Seat = int(seat)
	request, _ := fields.Request() // The server will say what is wrong.
	return sendRequest(request, now)
}

func sendRequest(request wire.Request, now float64) int32 {
	request = predictor.Sending(request, now)
	latest = request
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
func stamped() float64 {
	if !latest.Stamped {
		return -1
	}
	return float64(latest.Tick)
}

// stampedBehind returns the "behind" of the latest message sent, or 0 if it has none.
//
//go:wasmexport stampedBehind
func stampedBehind() uint32 { return uint32(latest.Behind) }

// ahead returns the tick to draw, with its fraction, or -1 if that is not known yet.
//
//go:wasmexport ahead
func ahead(now float64) float64 {
	if tick, known := predictor.Ahead(now); known {
		return tick
	}
	return -1
}

// focus names the floor that is drawn in detail.
//
//go:wasmexport focus
func focus(left, top, right, bottom float32) {
	predictor.Focus(ecs.Point{X: left, Y: top}, ecs.Point{X: right, Y: bottom})
}

// poses packs a predict.Pose for each rider.
//
//go:wasmexport poses
func poses(tick float64) uint32 {
	packed.begin()
	riders := predictor.Poses(tick)
	for i := range riders {
		packed.pose(&riders[i])
	}
	return packed.answer()
}

// stats gives a predict.Stats.
//
//go:wasmexport stats
func stats() uint32 { return answer(predictor.Stats()) }
