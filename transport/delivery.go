package transport

import (
	"tronio/internal/outbox"
	"tronio/internal/room"
)

// deliver sends what the room has to say, encoding each part once.
func (r *runner) deliver() {
	for _, send := range r.room.Flush() {
		r.watch.Enter(r.encoding)
		payload := r.encoder.encode(send.Messages...)
		r.watch.Enter(r.writing)
		for _, id := range send.To {
			// A connection may have left since the room spoke.
			if c := r.conns[id]; c != nil {
				r.offer(c, payload, send.Class)
			}
		}
	}
}

func (r *runner) offer(c *conn, payload *outbox.Payload, class room.Class) {
	switch {
	case class == room.Reply:
		c.out.Send(payload)
	case class == room.Farewell:
		c.out.Send(payload)
		c.close(closedDismissed)
	case class == room.Update && c.out.SendUpdate(payload):
		r.report.Updates++
	case class == room.Snapshot && c.out.SendSnapshot(payload):
		r.report.Snapshots++
	default:
		r.room.Stall(c.id)
		r.stalled[c] = struct{}{}
		return
	}
	r.report.BytesOut += len(payload.Bytes)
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
