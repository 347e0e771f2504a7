package transport

import (
	"errors"
	"net/http"
	"net/netip"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/lxzan/gws"
	"golang.org/x/time/rate"

	"tronio/internal/datagram"
	"tronio/internal/outbox"
	"tronio/internal/room"
	"tronio/internal/wire"
	"tronio/internal/wirejson"
)

const (
	framesPerSecond = 1000
	frameBurst      = 2000
	pingEvery       = 5 * time.Second
	silenceLimit    = 15 * time.Second
)

// conn is one WebSocket. One goroutine reads it; anyone may send or close.
type conn struct {
	id          room.ConnID // set by connSet.add
	server      *Server
	ws          *gws.Conn
	out         *outbox.Outbox
	address     netip.Prefix
	destination destination
	forwarded   bool // it is from another node
	guesser     bool // which has stopped taking its codes

	opened    time.Time
	lastHeard atomic.Int64 // nanoseconds after opened
	heartbeat atomic.Pointer[time.Timer]
	closing   atomic.Pointer[closing]

	// These belong to the reading goroutine.
	frames    *rate.Limiter
	decoder   wirejson.Decoder
	room      *runner   // nil unless logged in
	relay     *relay    // set once its room is on another node
	feed      *feed     // nil unless it has asked for datagrams
	offeredAt time.Time // when it last did
	inside    bool      // our code is running, not gws's
}

func newConn(s *Server, ws *gws.Conn, out *outbox.Outbox, r *http.Request) *conn {
	return &conn{
		server: s, ws: ws, out: out,
		address:     s.options.clientAddress(r),
		destination: s.options.destinationOf(r.URL.Query()),
		forwarded:   s.options.fromPeer(r),
		guesser:     r.Header.Get(guesserHeader) != "",
		opened:      time.Now(),
		frames:      rate.NewLimiter(framesPerSecond, frameBurst),
	}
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
	if c.closeFeed(); c.room != nil {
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
	if !c.frames.AllowN(now, 1) {
		c.close(closedFlood)
	}
	return c.closing.Load() == nil
}

// beat pings the client, and closes a connection that has been silent too long.
func (c *conn) beat() {
	left := silenceLimit - (time.Since(c.opened) - time.Duration(c.lastHeard.Load()))
	if left <= 0 {
		c.close(closedSilent)
	} else if c.ws.WritePing(nil) == nil {
		c.heartbeat.Store(time.AfterFunc(min(pingEvery, left), c.beat))
	}
}

func (c *conn) receive(opcode gws.Opcode, data []byte) {
	c.inside = true
	decode := c.decoder.Decode
	if opcode == gws.OpcodeBinary {
		decode = wire.DecodeInput
	}
	if c.relay != nil {
		if c.relay.Pass(opcode, data) != nil {
			c.relay.cut()
		}
	} else if opcode == gws.OpcodeBinary && datagram.FromClient(data) {
		if c.feed != nil { // or it was on its way when they were closed
			c.room.enqueue(c.feed.envelope(data, true), false)
		}
	} else if request, problem := decode(data); problem != nil {
		c.reply(problem)
	} else {
		c.handle(request, len(data))
	}
	c.inside = false
}

func (c *conn) handle(request wire.Request, size int) {
	switch {
	case c.room != nil && request.Kind == wire.KindDatagrams:
		c.reply(c.openFeed(request.Text))
	case c.room != nil:
		if request.Kind == wire.KindWire || request.Kind == wire.KindLogout {
			c.closeFeed()
		}
		c.room.post(c, request, size)
		if request.Kind == wire.KindLogout {
			// Once this returns, the room sends nothing more and is listed with the seat free.
			c.room.do(c.room.publish)
			c.room = nil
		}
	case request.Kind == wire.KindLogin:
		if refusal := c.login(request); refusal != nil {
			c.reply(refusal)
		}
	case request.Kind == wire.KindPing:
		c.reply(&wire.Pong{Type: wire.TypePong, Time: request.Time})
	default:
		c.reply(wire.Errorf(wire.NotLoggedIn, "send login first"))
	}
}

// reply sends a message that does not come from a room.
func (c *conn) reply(message wire.Message) {
	var e encoder
	c.out.Send(e.encode(message))
}
