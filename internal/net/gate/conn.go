package gate

import (
	"crypto/tls"
	"errors"
	"net"
	"net/netip"
	"sync/atomic"
	"time"
)

// What a connection weighs, in bytes.
const (
	// baseBytes covers a connection's goroutines and buffers. Under HTTP/2 each request weighs this much.
	baseBytes = 32 << 10
	// headerGrowth is how many bytes net/http keeps for each that it reads, if the headers are short.
	headerGrowth = 24
	// sendBuffer is asked of the kernel, which would otherwise take 4 MB for a peer that does
	// not read. Linux doubles it. It lets a download run at 6 Mbit/s over a round trip of 150 ms.
	sendBuffer = 64 << 10
)

// Conn is a connection that a Gate has let in.
type Conn struct {
	net.Conn
	tcp     *net.TCPConn // This is Conn as a TCP socket, or nil if it is of another kind.
	gate    *Gate
	address netip.Prefix

	// unweighed is set once the connection has been promoted or closed, so that a WebSocket's
	// reads and writes never take the gate's lock.
	unweighed atomic.Bool

	// The gate's lock guards the rest.
	weight    int       // This is the weight that the gate last counted for it.
	read      int       // This counts the bytes since the connection was last idle.
	written   int       // This counts all bytes ever, up to what the kernel can hold.
	requests  int       // This counts the requests that are being answered now.
	idle      bool      // It is kept alive between requests.
	since     time.Time // This is when it opened, or last became idle or busy.
	served    bool      // It has brought a whole request.
	forgotten bool
	evicted   func() // This closes the socket, if another descriptor has taken it over.
}

func newConn(g *Gate, conn net.Conn, address netip.Prefix) *Conn {
	c := &Conn{Conn: conn, gate: g, address: address, since: time.Now()}
	if tcp, ok := conn.(*net.TCPConn); ok {
		c.tcp = tcp
		_ = tcp.SetWriteBuffer(sendBuffer) // The default only costs memory.
	}
	return c
}

// connOf returns the Conn that a connection is, or that is under its TLS, or else nil.
func connOf(conn net.Conn) *Conn {
	if secure, ok := conn.(*tls.Conn); ok {
		conn = secure.NetConn()
	}
	c, _ := conn.(*Conn)
	return c
}

// Promote exempts a connection from being weighed and closed, once it has become a WebSocket
// that other limits count. It does nothing to one that came through no gate.
func Promote(conn net.Conn) {
	if c := connOf(conn); c != nil {
		c.gate.mu.Lock()
		defer c.gate.mu.Unlock()
		c.gate.unweigh(c)
	}
}

// OnEviction is for a connection whose socket has moved to another file descriptor. The gate calls cut,
// which must not call the gate, in order to close that. It does nothing to one that came through no gate.
func OnEviction(conn net.Conn, cut func()) {
	c := connOf(conn)
	if c == nil {
		return
	}
	c.gate.mu.Lock()
	defer c.gate.mu.Unlock()
	c.evicted = cut
	if c.forgotten {
		cut()
	}
}

func (c *Conn) currentWeight() int {
	return baseBytes*max(1, c.requests) + headerGrowth*c.read + c.written
}

// change runs edit under the gate's lock, and has the connection weighed again.
func (c *Conn) change(edit func()) {
	if c.unweighed.Load() {
		return
	}
	c.gate.mu.Lock()
	defer c.gate.mu.Unlock()
	if !c.unweighed.Load() {
		edit()
		c.gate.reweigh(c)
	}
}

func (c *Conn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	c.change(func() { c.read += n })
	return n, err
}

func (c *Conn) Write(p []byte) (int, error) {
	c.change(func() { c.written = min(c.written+len(p), 2*sendBuffer) })
	return c.Conn.Write(p)
}

// Close closes the connection, and gives up its place.
func (c *Conn) Close() error {
	c.gate.mu.Lock()
	c.gate.forget(c)
	c.gate.mu.Unlock()
	return c.Conn.Close()
}

// CloseWrite is that of a TCP connection, which net/http and the outbox look for.
func (c *Conn) CloseWrite() error {
	if c.tcp == nil {
		return errors.ErrUnsupported
	}
	return c.tcp.CloseWrite()
}

// TCP returns the socket, or nil if it is of another kind. Close c, and not the socket.
func (c *Conn) TCP() *net.TCPConn { return c.tcp }
