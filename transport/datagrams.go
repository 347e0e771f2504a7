package transport

import (
	"bytes"
	"cmp"
	"context"
	"math/rand/v2"
	"net/url"
	"sync/atomic"
	"time"

	"tronio/internal/carrier"
	"tronio/internal/datagram"
	"tronio/internal/outbox"
	"tronio/internal/room"
	"tronio/internal/wire"
)

// offerPause is the least time between a connection's requests for datagrams, as
// answering one takes milliseconds. It also bounds the answering.
const offerPause = 2 * time.Second

// feed is one login's datagrams.
type feed struct {
	conn   *conn
	runner *runner
	peer   carrier.Peer
	open   atomic.Bool // Setting it also makes peer safe for other goroutines to read.

	// These belong to the room's goroutine.
	layer    *datagram.Server
	requests frameLimit
	class    room.Class // of the messages being sent
	payload  outbox.Payload
}

// openFeed answers a request for datagrams. Nothing changes until the first one comes.
func (c *conn) openFeed(offer string) wire.Message {
	port := c.server.port
	switch {
	case port == nil || c.server.options.Wire == wireJSON:
		return wire.Errorf(wire.NoDatagrams, "This server has no datagram port, so play goes on over the WebSocket.")
	case c.feed != nil || time.Since(c.offeredAt) < offerPause:
		return wire.Errorf(wire.NoDatagrams, "Datagrams were asked for already.")
	}
	f := &feed{conn: c, runner: c.room, layer: datagram.NewServer(rand.Uint32()), requests: c.server.options.newFrameLimit(c.address)}
	var answer *wire.Datagrams
	c.offeredAt = time.Now()
	if offer == "" {
		f.peer, answer = port.Bind(f.receiveDatagram)
		if own, err := url.Parse(c.server.options.Cluster.NodeURL); err == nil && c.forwarded { // its WebSocket ends at another node
			answer.Host = cmp.Or(answer.Host, own.Hostname())
		}
	} else {
		ctx, cancel := context.WithTimeout(context.Background(), offerPause)
		defer cancel()
		var err error
		if f.peer, answer, err = port.Answer(ctx, offer, f.receiveDatagram); err != nil {
			return wire.Errorf(wire.NoDatagrams, "The offer was not taken: %.200s.", err)
		}
	}
	c.feed = f
	f.open.Store(true)
	return answer
}

// closeFeed puts the connection back on plain messages. They start with a snapshot, since
// the client may never get the latest datagrams.
func (c *conn) closeFeed() {
	if f := c.feed; f != nil {
		c.feed = nil
		f.open.Store(false)
		f.peer.Close()
		f.runner.enqueue(envelope{call: func() {
			if r := f.runner; r.feeds[c.id] != nil {
				delete(r.feeds, c.id)
				r.stall(c)
			}
		}}, false)
	}
}

// receiveDatagram runs on a goroutine that all clients share, so it drops what the room has no place for.
func (f *feed) receiveDatagram(packet []byte) {
	if f.requests.allow(time.Now()) {
		select {
		case f.runner.inbox <- f.envelope(packet, false):
		default:
		}
	}
}

func (f *feed) envelope(packet []byte, reliable bool) envelope {
	packet = bytes.Clone(packet)
	return envelope{call: func() {
		r := f.runner
		id := f.conn.id
		if !f.open.Load() {
			return
		}
		if r.feeds[id] == nil && !reliable { // the layer takes its messages plain, from a snapshot on
			r.feeds[id] = f
			r.room.Receive(id, wire.Request{Kind: wire.KindWire})
		}
		r.report.BytesIn += len(packet)
		_ = f.layer.Receive(packet, reliable, f.now(), func(request wire.Request) { // a damaged one is a lost one
			if f.requests.allow(time.Now()) {
				r.room.Receive(id, request)
			}
		})
	}}
}

// deliver sends a room's messages, and reports false if the client is too far behind.
func (f *feed) deliver(send room.Send) bool {
	rest := f.layer.Take(send.Messages)
	if len(rest) > 0 && !f.runner.offer(f.conn, f.runner.feedEncoder.encode(rest...), send.Class) {
		return false
	}
	f.class = max(room.Update, send.Class)
	return len(rest) == len(send.Messages) || f.layer.Flush(f.now(), f)
}

func (f *feed) now() float64 { return float64(time.Since(f.conn.opened)) / float64(time.Millisecond) }

// Datagram is for the layer.
func (f *feed) Datagram(packet []byte) {
	f.runner.report.BytesOut += len(packet)
	f.peer.Send(packet)
}

// Reliable is for the layer.
func (f *feed) Reliable(packet []byte) bool {
	f.payload.Reset()
	f.payload.AddBinary(packet)
	return f.runner.offer(f.conn, &f.payload, f.class)
}
