package transport

import (
	"bytes"
	"cmp"
	"context"
	"math/rand/v2"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"tronio/internal/feed"
	"tronio/internal/measure/stopwatch"
	"tronio/internal/net/carrier"
	"tronio/internal/net/outbox"
	"tronio/internal/wire"
	"tronio/internal/wire/datagram"
)

// offerPause is the least time between a connection's requests for datagrams, as
// answering one takes milliseconds. It also bounds the answering.
const offerPause = 2 * time.Second

// maxArrived bounds the bytes of one client's datagrams that wait for its room. A tick's worth
// of play takes about a hundred.
const maxArrived = 16 << 10

// datagramPath is one login's datagrams.
type datagramPath struct {
	conn   *conn
	runner *runner
	peer   carrier.Peer
	open   atomic.Bool // Setting it also makes peer safe for other goroutines to read.

	mu      sync.Mutex
	arrived []byte   // These packets wait for the room, each after its length.
	notice  envelope // It is in the room's inbox while any do.

	// These belong to the room's goroutine.
	spare    []byte // It takes turns with arrived.
	started  bool   // A datagram has come, so the path is among the room's.
	layer    *datagram.Server
	requests frameLimit
	class    feed.Class // of the messages being sent
	payload  outbox.Payload
}

// openDatagrams answers a request for datagrams. Nothing changes until the first one comes.
func (c *conn) openDatagrams(offer string) wire.Message {
	if c.datagrams != nil && !c.datagrams.open.Load() { // The room has shut the path.
		c.closeDatagrams()
	}

	port := c.server.port
	switch {
	case port == nil || c.server.options.Wire == wireJSON:
		return wire.Errorf(wire.NoDatagrams, "This server has no datagram port, so play goes on over the WebSocket.")
	case c.room.relayed.Load():
		return noDatagramsInRelay()
	case c.datagrams != nil || time.Since(c.offeredAt) < offerPause:
		return wire.Errorf(wire.NoDatagrams, "Datagrams were asked for already.")
	}
	f := &datagramPath{conn: c, runner: c.room, layer: datagram.NewServer(rand.Uint32()), requests: c.server.options.newFrameLimit(c.address)}
	f.notice = envelope{call: f.readArrived}
	var answer *wire.Datagrams
	c.offeredAt = time.Now()
	if offer == "" {
		f.peer, answer = port.Bind(f.receiveDatagram)
		if own, err := url.Parse(c.server.options.Cluster.NodeURL); err == nil && c.fromPeer { // its WebSocket ends at another node
			answer.Host = cmp.Or(answer.Host, own.Hostname())
		}
	} else {
		ctx, cancel := context.WithTimeout(context.Background(), offerPause)
		defer cancel()

		stopwatch.WebRTC.Apply() // The goroutines of the data channel inherit this.
		defer stopwatch.Read.Apply()
		var err error
		if f.peer, answer, err = port.Answer(ctx, offer, f.receiveDatagram); err != nil {
			return wire.Errorf(wire.NoDatagrams, "The offer was not taken: %.200s.", err)
		}
	}
	c.datagrams = f
	f.open.Store(true)
	return answer
}

// closeDatagrams puts the connection back on plain messages. They start with a snapshot, since
// the client may never get the latest datagrams.
func (c *conn) closeDatagrams() {
	if f := c.datagrams; f != nil {
		c.datagrams = nil
		f.shut()
		f.runner.enqueue(envelope{call: f.leaveRoom}, false)
	}
}

// shut stops the path's datagrams. Any goroutine may call it, and more than once.
func (f *datagramPath) shut() {
	f.open.Store(false)
	f.peer.Close()
}

// leaveRoom has the room send plain messages again. It runs on the room's goroutine.
func (f *datagramPath) leaveRoom() {
	r := f.runner
	if r.datagramPaths[f.conn.id] == f {
		delete(r.datagramPaths, f.conn.id)
		r.room.SetLanes(f.conn.id, false)
		r.stall(f.conn)
	}
}

// receiveDatagram runs on a goroutine that all clients share, so it drops what the room has no place for.
func (f *datagramPath) receiveDatagram(packet []byte) {
	if !f.requests.allow(time.Now()) {
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.arrived) == 0 {
		select {
		case f.runner.inbox <- f.notice:
		default:
			return
		}
	}
	if len(f.arrived)+len(packet) <= maxArrived {
		f.arrived = wire.AppendSized(f.arrived, packet)
	}
}

// readArrived takes all the datagrams that wait for the room.
func (f *datagramPath) readArrived() {
	f.mu.Lock()
	packets := f.arrived
	f.arrived = f.spare[:0]
	f.mu.Unlock()
	f.spare = packets
	if !f.open.Load() {
		return
	}
	if f.runner.room.Relayed() { // The path was being opened when the host flipped the switch.
		f.endForRelay()
		return
	}

	if !f.started {
		f.started = true
		f.runner.datagramPaths[f.conn.id] = f
		f.runner.port = f.conn.server.port
		f.runner.room.SetLanes(f.conn.id, true)
	}
	now := time.Now()
	for len(packets) > 0 {
		var packet []byte
		packet, packets, _ = wire.CutSized(packets)
		f.read(packet, false, now)
	}
}

// reliableEnvelope returns the envelope for a packet that came by the WebSocket.
func (f *datagramPath) reliableEnvelope(packet []byte) envelope {
	packet = bytes.Clone(packet)
	return envelope{call: func() {
		if f.open.Load() {
			f.read(packet, true, time.Now())
		}
	}}
}

// read passes a packet's new requests to the room. A damaged packet is a lost one.
func (f *datagramPath) read(packet []byte, reliable bool, now time.Time) {
	r := f.runner
	r.report.BytesIn += len(packet)
	age := now.Sub(f.conn.opened)
	stopwatch.Decode.Apply()
	defer r.watch.Relabel()
	_ = f.layer.Receive(packet, reliable, milliseconds(age), func(request wire.Request) {
		f.conn.lastDatagram.Store(int64(age))
		if f.requests.allow(now) {
			r.watch.Relabel()
			r.room.Receive(f.conn.id, request)
			stopwatch.Decode.Apply()
		}
	})
}

// gatherDatagrams puts all that the port has received in the inboxes, if the room has clients there.
func (r *runner) gatherDatagrams() {
	if len(r.datagramPaths) > 0 {
		stopwatch.Read.Apply()
		r.port.Gather()
		r.watch.Relabel()
	}
}

// deliver sends a room's messages, and reports false if the client is too far behind.
func (f *datagramPath) deliver(send feed.Send) bool {
	rest := f.layer.Take(send.Messages)
	if len(rest) > 0 && !f.runner.offer(f.conn, f.runner.datagramEncoder.encode(rest...), send.Class) {
		return false
	}
	f.class = max(feed.Update, send.Class)
	return len(rest) == len(send.Messages) || f.layer.Flush(milliseconds(time.Since(f.conn.opened)), f)
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// Datagram is for the layer.
func (f *datagramPath) Datagram(packet []byte) {
	f.runner.report.BytesOut += len(packet)
	f.peer.Queue(&f.runner.datagrams, packet)
}

// Reliable is for the layer.
func (f *datagramPath) Reliable(packet []byte) bool {
	f.payload.Reset()
	f.payload.AddBinary(packet)
	return f.runner.offer(f.conn, &f.payload, f.class)
}
