package main

import (
	"encoding/json"

	"tronio/internal/wire/datagram"
)

// layer is nil unless a data channel is open.
var layer *datagram.Client

// outgoing is packets for the page to send, in base64.
type outgoing struct {
	// Datagrams are for the data channel, and Frames for the WebSocket.
	Datagrams [][]byte `json:"datagrams,omitempty"`
	Frames    [][]byte `json:"frames,omitempty"`
}

func (o *outgoing) Datagram(packet []byte) {
	o.Datagrams = append(o.Datagrams, append([]byte{}, packet...))
}

func (o *outgoing) Reliable(packet []byte) bool {
	o.Frames = append(o.Frames, append([]byte{}, packet...))
	return true
}

// datagramsOpen starts the datagram layer, once for a login, when its data channel has
// opened. It takes a random number. From then on, call poll after each send and each
// receive, and for each frame drawn. It goes on if the channel closes, over the WebSocket,
// until the next connect, or a "logout" or "wire" message.
//
//go:wasmexport datagramsOpen
func datagramsOpen(random uint32) { layer = datagram.NewClient(random, json.Unmarshal) }

// receiveDatagram takes a message of the data channel.
//
//go:wasmexport receiveDatagram
func receiveDatagram(now float64) {
	if layer != nil {
		_ = layer.Receive(input, false, now) // a damaged one is a lost one
	}
}

// poll packs what receive does, for the messages that the layer has ready.
//
//go:wasmexport poll
func poll(now float64) uint32 {
	receivedAt = now
	packed.begin()
	resyncAt := len(packed.numbers)
	packed.flag(false)
	if layer == nil {
		return packed.answer()
	}
	for messages, err := range layer.Ready(now) {
		if predictor.Take(messages, err, now) != nil {
			packed.numbers[resyncAt] = 1
		}
		packed.messages(messages)
	}
	return packed.answer()
}

// flush gives the outgoing packets, if there are any. Call it after poll.
//
//go:wasmexport flush
func flush(now float64) uint32 {
	var out outgoing
	if layer != nil {
		layer.Flush(now, &out)
	}
	if out.Datagrams == nil && out.Frames == nil {
		return 0
	}
	return answer(out)
}

// datagramStatus gives a datagram.Status, or null.
//
//go:wasmexport datagramStatus
func datagramStatus() uint32 {
	if layer == nil {
		return answer(nil)
	}
	return answer(layer.Status())
}
