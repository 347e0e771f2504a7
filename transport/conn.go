package transport

import (
	"errors"
	"net/http"
	"net/netip"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/lxzan/gws"

	"tronio/internal/cluster"
	"tronio/internal/measure/stopwatch"
	"tronio/internal/net/outbox"
	"tronio/internal/net/poller"
	"tronio/internal/room"
	"tronio/internal/wire"
	"tronio/internal/wire/wirejson"
)

const (
	pingEvery    = 5 * time.Second
	silenceLimit = 15 * time.Second
	// loginLimit is how long a socket may stay open without a seat or a place to watch from.
	loginLimit = 30 * time.Second
)

// conn is one WebSocket. One goroutine reads it; anyone may send or close.
//
// With a poller, a room may be waiting for the reading goroutine. That must call socket.Detach before
// anything that can block.
type conn struct {
	id          room.ConnID // connSet.add sets this.
	server      *Server
	ws          *gws.Conn
	out         *outbox.Outbox
	socket      *poller.Socket // It is nil unless the poller reads the connection.
	address     netip.Prefix
	destination destination
	fromPeer    bool // Another node forwards it.
	behindProxy bool // Its address seems to be that of a proxy, which others share.
	isWatcher   bool // It is the operator's, and only watches.

	// The times that follow are in nanoseconds after opened.
	opened                  time.Time
	lastHeard, lastDatagram atomic.Int64
	loginDue                atomic.Int64 // It is 0 while the connection is logged in.
	roundTrip               atomic.Int64 // This is in nanoseconds, and 0 until a ping has been answered.

	heartbeat  atomic.Pointer[time.Timer]
	closing    atomic.Pointer[closing]
	loginBegun atomic.Bool
	device     atomic.Pointer[string]          // This is the digest in its latest login.
	forward    atomic.Pointer[cluster.Forward] // It is set once its room is on another node.
	frames     frameLimit

	// These belong to the reading goroutine.
	pending     *pendingLogin
	quick       quickFrame
	dispatching bool // The server's own code is handling a frame, so a panic is no fault of the client's.

	// These belong to the pending login's goroutine while there is one, and else to the reading goroutine.
	caller    cluster.Caller // It is zero unless the connection is from a peer.
	decoder   wirejson.Decoder
	loginAt   time.Time
	room      *runner // It is nil unless the connection is logged in.
	playerID  string  // This is the login's own player.
	seatQueue seatQueue
	datagrams *datagramPath // It is nil unless the client has asked for datagrams.
	offeredAt time.Time     // This is when the client last asked for datagrams.

	// These belong to the goroutine of its room.
	silence silence
	probed  bool // A room has sent it a ping.
}

func newConn(s *Server, ws *gws.Conn, out *outbox.Outbox, r *http.Request) *conn {
	address := s.options.clientAddress(r)
	c := &conn{
		server: s, ws: ws, out: out,
		address:     address,
		destination: s.options.destinationOf(r.URL.Query()),
		opened:      time.Now(),
		frames:      s.options.newFrameLimit(address),
	}
	c.caller, c.fromPeer = cluster.CallerOf(r, s.options.secret)
	c.isWatcher = c.caller.Watcher
	c.behindProxy = !c.fromPeer && s.options.seemsProxied(address, r)
	c.loginDue.Store(int64(loginLimit))
	c.device.Store(new(""))
	c.quick.handle = c.handleQuickly
	return c
}

// run reads the connection until it ends, and then cleans up after it.
func (c *conn) run(admitted bool) {
	stopwatch.Read.Apply()
	c.server.options.Monitor.SocketOpened()
	if admitted {
		defer c.server.conns.remove(c)
		c.heartbeat.Store(time.AfterFunc(pingEvery, c.beat))
		c.read()
		c.heartbeat.Load().Stop()
	}
	if c.pending != nil {
		c.pending.abandon()
	}
	c.closeDatagrams()
	if c.room != nil {
		c.room.drop(c)
	}
	if forward := c.forward.Load(); forward != nil {
		forward.HangUp(c.server.conns.stopping())
		defer forward.Finish()
	}
	how := c.closing.Load()
	if errors.Is(c.out.Finish(), outbox.ErrStalled) {
		how = closedStalled
	}
	c.socket.Detach() // Finish has read the socket.
	c.server.options.Monitor.SocketClosed(how.reason)
	c.server.options.Logger.Debug("socket closed", "conn", c.id, "reason", how.reason)
}

func (c *conn) read() {
	// gws panics, outside its own recovery, on a frame length with the top bit set.
	defer func() {
		fault := recover()
		c.socket.Detach()
		if fault != nil && c.dispatching {
			c.fail(fault)
		} else if fault != nil {
			c.close(closedProtocol)
		}
	}()
	c.ws.ReadLoop()
}

// surviveFault must be deferred by any other goroutine that works for the connection.
func (c *conn) surviveFault() {
	if fault := recover(); fault != nil {
		c.fail(fault)
	}
}

func (c *conn) fail(fault any) {
	c.server.options.Logger.Error("connection failed", "panic", fault, "stack", string(debug.Stack()))
	c.close(closedFault)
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
	stopwatch.Heartbeat.Apply()
	age := time.Since(c.opened)
	left := silenceLimit - (age - time.Duration(c.lastHeard.Load()))
	loginDue := time.Duration(c.loginDue.Load())
	switch {
	case left <= 0:
		c.close(closedSilent)
	case loginDue != 0 && age >= loginDue:
		c.close(closedNoLogin)
	case c.ping():
		c.heartbeat.Store(time.AfterFunc(min(pingEvery, left), c.beat))
	}
}

// reply sends a message that does not come from a room.
func (c *conn) reply(message wire.Message) {
	var e encoder
	c.out.Send(e.encode(message))
}
