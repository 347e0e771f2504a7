package transport

import (
	"tronio/internal/feed"
	"tronio/internal/net/outbox"
)

// deliver sends what the room has to say, encoding each part once.
func (r *runner) deliver() {
	r.followRelaySwitch()
	r.checkpoint()
	for _, send := range r.room.Flush() {
		r.deliverSend(send)
	}
	r.datagrams.Flush()
}

func (r *runner) deliverSend(send feed.Send) {
	var payload *outbox.Payload // It is encoded for the first connection that needs it.
	writing := false
	for _, id := range send.To {
		c := r.conns[id]
		if c == nil {
			continue // The connection has left since the room queued the message.
		}
		path := r.datagramPaths[id]
		if payload == nil && path == nil {
			r.watch.Enter(r.encoding)
			payload = r.encoder.encode(send.Messages...)
			writing = false
		}
		if !writing {
			r.watch.Enter(r.writing)
			writing = true
		}
		switch {
		case path == nil && !r.offer(c, payload, send.Class) || path != nil && !path.deliver(send):
			r.stall(c)
		case send.Class == feed.Update:
			r.report.Updates++
		case send.Class == feed.Snapshot:
			r.report.Snapshots++
		case send.Class == feed.Farewell:
			c.close(closedDismissed)
		}
	}
}

// offer reports whether a connection's socket took a payload.
func (r *runner) offer(c *conn, payload *outbox.Payload, class feed.Class) bool {
	switch {
	case class == feed.Reply || class == feed.Farewell:
		c.out.Send(payload)
	case class == feed.Update && !c.out.SendUpdate(payload), class == feed.Snapshot && !c.out.SendSnapshot(payload):
		return false
	}
	r.report.BytesOut += len(payload.Bytes)
	return true
}

// stall stops a connection's updates until its queue is empty, and it has had a snapshot.
func (r *runner) stall(c *conn) {
	r.room.Stall(c.id)
	r.stalled[c] = struct{}{}
}

// reviveDrained tells the room which stalled connections have caught up.
func (r *runner) reviveDrained() {
	for c := range r.stalled {
		if r.conns[c.id] == nil || c.out.Empty() {
			r.room.Drained(c.id)
			delete(r.stalled, c)
		}
	}
}
