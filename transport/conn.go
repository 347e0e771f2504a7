package transport

import (
	"errors"
	"net/http"
	"net/netip"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/lxzan/gws"

	"tronio/internal/net/budget"
	"tronio/internal/net/outbox"
	"tronio/internal/room"
	"tronio/internal/wire"
	"tronio/internal/wire/datagram"
	"tronio/internal/wire/wirejson"
)

const (
	pingEvery    = 5 * time.Second
	silenceLimit = 15 * time.Second
	// loginLimit is how long a socket may stay open without a seat or a place to watch from.
	loginLimit = 30 * time.Second
)

// conn is one WebSocket. One goroutine reads it; anyone may send or close.
type conn struct {
	id             room.ConnID // set by connSet.add
	server         *Server
	ws             *gws.Conn
	out            *outbox.Outbox
	address        netip.Prefix
	destination    destination
	forwarded      bool // It is from another node.
	codesThrottled bool // The forwarding node saw too many wrong room codes from this client.

	opened    time.Time
	lastHeard atomic.Int64 // nanoseconds after opened
	loginDue  atomic.Int64 // nanoseconds after opened; 0 while it is logged in
	heartbeat atomic.Pointer[time.Timer]
	closing   atomic.Pointer[closing]

	// These belong to the reading goroutine.
	frames    frameLimit
	decoder   wirejson.Decoder
	room      *runner // nil unless logged in
	playerID  string  // This is the login's own player.
	seatQueue seatQueue
	relay     *relay        // set once its room is on another node
	datagrams *datagramPath // nil unless it has asked for datagrams
	offeredAt time.Time     // when it last did
	inside    bool          // our code is running, not gws's
}

func newConn(s *Server, ws *gws.Conn, out *outbox.Outbox, r *http.Request) *conn {
	address := s.options.clientAddress(r)
	c := &conn{
		server: s, ws: ws, out: out,
		address:        address,
		destination:    s.options.destinationOf(r.URL.Query()),
		forwarded:      s.options.fromPeer(r),
		codesThrottled: r.Header.Get(throttledHeader) != "",
		opened:         time.Now(),
		frames:         s.options.newFrameLimit(address),
	}
	c.loginDue.Store(int64(loginLimit))
	return c
}

// run reads the connection until it ends, and then cleans up after it.
func (c *conn) run(admitted bool) {
	c.server.options.Monitor.SocketOpened()
	if admitted {
		defer c.server.conns.remove(c)
		c.heartbeat.Store(time.AfterFunc(pingEvery, c.beat))
		c.read()
		c.heartbeat.Load().Stop()
	}
	c.closeDatagrams()
	if c.room != nil {
		c.room.drop(c)
	}
	if c.relay != nil {
		c.relay.hangUp(c.server.conns.stopping())
		defer c.relay.finish()
	}
	how := c.closing.Load()
	if errors.Is(c.out.Finish(), outbox.ErrStalled) {
		how = closedStalled
	}
	c.server.options.Monitor.SocketClosed(how.reason)
	c.server.options.Logger.Debug("socket closed", "conn", c.id, "reason", how.reason)
}

func (c *conn) read() {
	// gws panics, outside its own recovery, on a frame length with the top bit set.
	defer func() {
		if fault := recover(); fault != nil && c.inside {
			c.server.options.Logger.Error("connection failed", "panic", fault, "stack", string(debug.Stack()))
			c.close(closedFault)
		} else if fault != nil {
			c.close(closedProtocol)
		}
	}()
	c.ws.ReadLoop()
}

// heard accounts for one frame, and reports whether to act on it.
func (c *conn) heard() bool {
	now := time.Now()
	c.lastHeard.Store(int64(now.Sub(c.opened)))
	if !c.frames.allow(now) {
		c.close(closedFlood)
	}
	return c.closing.Load() == nil
}

// beat pings the client, and closes a connection that has been silent or without a login too long.
func (c *conn) beat() {
	age := time.Since(c.opened)
	left := silenceLimit - (age - time.Duration(c.lastHeard.Load()))
	loginDue := time.Duration(c.loginDue.Load())
	switch {
	case left <= 0:
		c.close(closedSilent)
	case loginDue != 0 && age >= loginDue:
		c.close(closedNoLogin)
	case c.ws.WritePing(nil) == nil:
		c.heartbeat.Store(time.AfterFunc(min(pingEvery, left), c.beat))
	}
}

func (c *conn) receive(opcode gws.Opcode, data []byte) {
	c.inside = true
	decode := c.decoder.Decode
	if opcode == gws.OpcodeBinary {
		decode = wire.DecodeInput
	}
	switch {
	case c.relay != nil:
		if c.relay.Pass(opcode, data) != nil {
			c.relay.cut()
		}
	case opcode == gws.OpcodeBinary && datagram.FromClient(data):
		// With no path, the frame was already on its way when the datagrams were closed.
		if c.datagrams != nil {
			c.room.enqueue(c.datagrams.envelope(data, true), false)
		}
	default:
		request, problem := decode(data)
		switch {
		case request.Kind != wire.KindSteer && !c.frames.allowAnswer():
			c.close(closedFlood)
		case problem != nil:
			c.reply(problem)
		default:
			c.handle(request, len(data))
		}
	}
	c.inside = false
}

func (c *conn) handle(request wire.Request, size int) {
	switch {
	case !c.affords(request):
		c.reply(tooMuchWork())
	case c.room != nil && request.Kind == wire.KindDatagrams:
		c.reply(c.openDatagrams(request.Text))
	case c.room != nil && request.Kind == wire.KindSeat:
		c.requestSeat(request)
	case c.room != nil:
		if request.Kind == wire.KindWire || request.EndsLogin() {
			c.closeDatagrams()
		}
		c.room.post(c, request, size)
		if request.EndsLogin() {
			// Once this returns, the room sends nothing more and is listed with the seat free.
			c.room.do(c.room.publish)
			c.room = nil
			c.loginDue.Store(int64(time.Since(c.opened) + loginLimit))
		}
	case request.Kind == wire.KindLogin:
		c.answerLogin(request)
	case request.Kind == wire.KindPing:
		c.reply(&wire.Pong{Type: wire.TypePong, Time: request.Time})
	default:
		c.reply(wire.Errorf(wire.NotLoggedIn, "send login first"))
	}
}

// affords charges the connection's address for a costly request, and reports whether it could pay.
func (c *conn) affords(request wire.Request) bool {
	work := c.server.options.budget.Work
	switch request.Kind {
	case wire.KindStart, wire.KindStop:
		return work.Spend(c.address, budget.Restart)
	case wire.KindDatagrams:
		return request.Text == "" || work.Spend(c.address, budget.DataChannel)
	}
	return true
}

// reply sends a message that does not come from a room.
func (c *conn) reply(message wire.Message) {
	var e encoder
	c.out.Send(e.encode(message))
}
