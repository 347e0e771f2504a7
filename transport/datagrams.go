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
	notice  envelope // It is in the room's inbox while any packets wait.

	// These belong to the room's goroutine.
	spare    []byte // It takes turns with arrived.
	started  bool   // A datagram has come, so the path is among the room's.
	layer    *datagram.Server
	requests frameLimit
	class    feed.Class // This is the class of the messages that are being sent.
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
	path := &datagramPath{conn: c, runner: c.room, layer: datagram.NewServer(rand.Uint32()), requests: c.server.options.newFrameLimit(c.address)}
	path.notice = envelope{call: path.readArrived}
	var answer *wire.Datagrams
	c.offeredAt = time.Now()
	if offer == "" {
		path.peer, answer = port.Bind(path.receiveDatagram)
		// A forwarded client's WebSocket ends at another node, so it must be told this one's host.
		if own, err := url.Parse(c.server.options.Cluster.NodeURL); err == nil && c.fromPeer {
			answer.Host = cmp.Or(answer.Host, own.Hostname())
		}
	} else {
		ctx, cancel := context.WithTimeout(context.Background(), offerPause)
		defer cancel()

		stopwatch.WebRTC.Apply() // The goroutines of the data channel inherit this.
		defer stopwatch.Read.Apply()
		var err error
		if path.peer, answer, err = port.Answer(ctx, offer, path.receiveDatagram); err != nil {
			return wire.Errorf(wire.NoDatagrams, "The offer was not taken: %.200s.", err)
		}
	}
	c.datagrams = path
	path.open.Store(true)
	return answer
}

// closeDatagrams puts the connection back on plain messages. They start with a snapshot, since
// the client may never get the latest datagrams.
func (c *conn) closeDatagrams() {
	if path := c.datagrams; path != nil {
		c.datagrams = nil
		path.shut()
		path.runner.enqueue(envelope{call: path.leaveRoom}, false)
	}
}

// shut stops the path's datagrams. Any goroutine may call it, and more than once.
func (path *datagramPath) shut() {
	path.open.Store(false)
	path.peer.Close()
}

// leaveRoom has the room send plain messages again. It runs on the room's goroutine.
func (path *datagramPath) leaveRoom() {
	r := path.runner
	if r.datagramPaths[path.conn.id] == path {
		delete(r.datagramPaths, path.conn.id)
		r.room.SetLanes(path.conn.id, false)
		r.stall(path.conn)
	}
}

// receiveDatagram runs on a goroutine that all clients share, so it drops what the room has no place for.
func (path *datagramPath) receiveDatagram(packet []byte) {
	if !path.requests.allow(time.Now()) {
		return
	}
	path.mu.Lock()
	defer path.mu.Unlock()
	if len(path.arrived) == 0 {
		select {
		case path.runner.inbox <- path.notice:
		default:
			return
		}
	}
	if len(path.arrived)+len(packet) <= maxArrived {
		path.arrived = wire.AppendSized(path.arrived, packet)
	}
}

// readArrived takes all the datagrams that wait for the room.
func (path *datagramPath) readArrived() {
	path.mu.Lock()
	packets := path.arrived
	path.arrived = path.spare[:0]
	path.mu.Unlock()
	path.spare = packets
	if !path.open.Load() {
		return
	}
	if path.runner.room.Relayed() { // The path was being opened when the host flipped the switch.
		path.endForRelay()
		return
	}

	if !path.started {
		path.started = true
		path.runner.datagramPaths[path.conn.id] = path
		path.runner.port = path.conn.server.port
		path.runner.room.SetLanes(path.conn.id, true)
	}
	now := time.Now()
	for len(packets) > 0 {
		var packet []byte
		packet, packets, _ = wire.CutSized(packets)
		path.read(packet, false, now)
	}
}

// reliableEnvelope returns the envelope for a packet that came by the WebSocket.
func (path *datagramPath) reliableEnvelope(packet []byte) envelope {
	packet = bytes.Clone(packet)
	return envelope{call: func() {
		if path.open.Load() {
			path.read(packet, true, time.Now())
		}
	}}
}

// read passes a packet's new requests to the room. A damaged packet is a lost one.
func (path *datagramPath) read(packet []byte, reliable bool, now time.Time) {
	r := path.runner
	r.report.BytesIn += len(packet)
	age := now.Sub(path.conn.opened)
	stopwatch.Decode.Apply()
	defer r.watch.Relabel()
	_ = path.layer.Receive(packet, reliable, milliseconds(age), func(request wire.Request) {
		path.conn.lastDatagram.Store(int64(age))
		if path.requests.allow(now) {
			r.watch.Relabel()
			r.room.Receive(path.conn.id, request)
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
func (path *datagramPath) deliver(send feed.Send) bool {
	rest := path.layer.Take(send.Messages)
	hasPacket := len(rest) < len(send.Messages)

	// A socket queues one snapshot at a time. If the rest counted as that, the layer's packet would be refused.
	restClass := send.Class
	if hasPacket && send.Class == feed.Snapshot {
		restClass = feed.Update
	}
	if len(rest) > 0 && !path.runner.offer(path.conn, path.runner.datagramEncoder.encode(rest...), restClass) {
		return false
	}
	if !hasPacket {
		return true
	}

	path.class = max(feed.Update, send.Class)
	return path.layer.Flush(milliseconds(time.Since(path.conn.opened)), path)
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// Datagram queues one of the layer's packets for the UDP port.
func (path *datagramPath) Datagram(packet []byte) {
	path.runner.report.BytesOut += len(packet)
	path.peer.Queue(&path.runner.datagrams, packet)
}

// Reliable sends one of the layer's packets by the WebSocket, and reports whether that took it.
func (path *datagramPath) Reliable(packet []byte) bool {
	path.payload.Reset()
	path.payload.AddBinary(packet)
	return path.runner.offer(path.conn, &path.payload, path.class)
}
