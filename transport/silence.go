package transport

import (
	"cmp"
	"encoding/binary"
	"time"

	"github.com/lxzan/gws"

	"tronio/ecs"
	"tronio/internal/room"
)

const (
	// A room listens for its riders once in so many ticks. Silence is counted in ticks and not by the
	// clock, so that a server that has stalled does not blame its clients.
	listenTicks = 6
	listenEvery = listenTicks * time.Second / ecs.TickRate
	// probeEvery is how often a silent rider is pinged. A page that predicts sends more often by itself.
	probeEvery = 4 * listenEvery
	// quietAfter is the silence, beyond the line's round trip, after which a bot takes over.
	quietAfter = 900 * time.Millisecond
	// maxRoundTrip bounds the allowance for a slow line, and is that of a line which has yet to answer a ping.
	maxRoundTrip = 2 * time.Second
)

// silence is what a room has noticed of one connection. It belongs to the room's goroutine.
type silence struct {
	lastSign int64         // This is the connection's latest sign of life when the room last listened.
	length   time.Duration // It counts only while the connection has a rider in a match.
	quiet    bool          // The room has been told so.
}

// listenForSilence finds the riders in a match whose lines have died without closing. Browsers answer
// pings without running the page, so a hidden tab is not taken for one.
func (r *runner) listenForSilence() {
	r.ticksUnheard++
	if r.ticksUnheard < listenTicks {
		return
	}
	r.ticksUnheard = 0
	if r.kind == room.DropIn {
		return
	}
	for _, c := range r.conns {
		r.listenTo(c)
	}
}

func (r *runner) listenTo(c *conn) {
	s := &c.silence
	riding := r.room.Riding(c.id)
	switch sign := max(c.lastHeard.Load(), c.lastDatagram.Load()); {
	case sign != s.lastSign:
		if s.quiet {
			r.room.SetQuiet(c.id, false)
		}
		*s = silence{lastSign: sign}
	case riding:
		s.length += listenEvery
	default:
		s.length = 0
	}
	if !riding || s.quiet {
		return // The pings that a quiet line has been sent will be answered if it recovers.
	}

	roundTrip := time.Duration(c.roundTrip.Load())
	if s.length >= quietAfter+cmp.Or(roundTrip, maxRoundTrip) {
		s.quiet = true
		r.room.SetQuiet(c.id, true)
	} else if s.length > 0 && s.length%probeEvery == 0 || roundTrip == 0 && !c.probed {
		c.probed = true
		c.ping()
	}
}

// dropQuiet drops one connection of a device that has gone quiet, and reports whether there was any.
// Whoever opens the link again on that device wants the seat, and not a second one.
func (r *runner) dropQuiet(device string) bool {
	for _, c := range r.conns {
		if c.silence.quiet && device != "" && *c.device.Load() == device {
			c.replace()
			r.dropNow(c)
			return true
		}
	}
	return false
}

// ping sends a ping that times the round trip, and reports false once the connection has closed.
func (c *conn) ping() bool {
	var stamp []byte
	if c.forward.Load() == nil { // Otherwise the pong goes to the room's node, whose clock is another.
		stamp = binary.BigEndian.AppendUint64(nil, uint64(time.Since(c.opened)))
	}
	return c.ws.WritePing(stamp) == nil
}

// receivePong keeps an estimate of the round trip that rises at once and falls slowly.
func (c *conn) receivePong(stamp []byte) {
	if forward := c.forward.Load(); forward != nil {
		c.socket.Detach()
		forward.Pass(gws.OpcodePong, stamp)
		return
	}
	if len(stamp) != 8 {
		return
	}
	sample := time.Since(c.opened) - time.Duration(binary.BigEndian.Uint64(stamp))
	fading := time.Duration(c.roundTrip.Load()) * 3 / 4
	c.roundTrip.Store(int64(min(max(sample, fading, time.Millisecond), maxRoundTrip)))
}
