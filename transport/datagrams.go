package transport

import (
	"bytes"
	"cmp"
	"context"
	"math/rand/v2"
	"net/url"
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

// datagramPath is one login's datagrams.
type datagramPath struct {
	conn   *conn
	runner *runner
	peer   carrier.Peer
	open   atomic.Bool // Setting it also makes peer safe for other goroutines to read.

	// These belong to the room's goroutine.
	layer    *datagram.Server
	requests frameLimit
	class    feed.Class // of the messages being sent
	payload  outbox.Payload
}

// openDatagrams answers a request for datagrams. Nothing changes until the first one comes.
func (c *conn) openDatagrams(offer string) wire.Message {
	port := c.server.port
	switch {
	case port == nil || c.server.options.Wire == wireJSON:
		return wire.Errorf(wire.NoDatagrams, "This server has no datagram port, so play goes on over the WebSocket.")
	case c.datagrams != nil || time.Since(c.offeredAt) < offerPause:
		return wire.Errorf(wire.NoDatagrams, "Datagrams were asked for already.")
	}
	f := &datagramPath{conn: c, runner: c.room, layer: datagram.NewServer(rand.Uint32()), requests: c.server.options.newFrameLimit(c.address)}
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
		f.open.Store(false)
		f.peer.Close()
		f.runner.enqueue(envelope{call: func() {
			if r := f.runner; r.datagramPaths[c.id] != nil {
				delete(r.datagramPaths, c.id)
				r.stall(c)
			}
		}}, false)
	}
}

// receiveDatagram runs on a goroutine that all clients share, so it drops what the room has no place for.
func (f *datagramPath) receiveDatagram(packet []byte) {
	if f.requests.allow(time.Now()) {
		select {
		case f.runner.inbox <- f.envelope(packet, false):
		default:
		}
	}
}

func (f *datagramPath) envelope(packet []byte, reliable bool) envelope {
	packet = bytes.Clone(packet)
	return envelope{call: func() {
		r := f.runner
		id := f.conn.id
		if !f.open.Load() {
			return
		}
		if r.datagramPaths[id] == nil && !reliable { // the layer takes its messages plain, from a snapshot on
			r.datagramPaths[id] = f
			r.room.Receive(id, wire.Request{Kind: wire.KindWire})
		}
		r.report.BytesIn += len(packet)
		_ = f.layer.Receive(packet, reliable, f.now(), func(request wire.Request) { // a damaged one is a lost one
			f.conn.lastDatagram.Store(int64(time.Since(f.conn.opened)))
			if f.requests.allow(time.Now()) {
				r.room.Receive(id, request)
			}
		})
	}}
}

// deliver sends a room's messages, and reports false if the client is too far behind.
func (f *datagramPath) deliver(send feed.Send) bool {
	rest := f.layer.Take(send.Messages)
	if len(rest) > 0 && !f.runner.offer(f.conn, f.runner.datagramEncoder.encode(rest...), send.Class) {
		return false
	}
	f.class = max(feed.Update, send.Class)
	return len(rest) == len(send.Messages) || f.layer.Flush(f.now(), f)
}

func (f *datagramPath) now() float64 {
	return float64(time.Since(f.conn.opened)) / float64(time.Millisecond)
}

// Datagram is for the layer.
func (f *datagramPath) Datagram(packet []byte) {
	f.runner.report.BytesOut += len(packet)
	f.peer.Send(packet)
}

// Reliable is for the layer.
func (f *datagramPath) Reliable(packet []byte) bool {
	f.payload.Reset()
	f.payload.AddBinary(packet)
	return f.runner.offer(f.conn, &f.payload, f.class)
}
