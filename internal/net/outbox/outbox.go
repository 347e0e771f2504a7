// Package outbox puts a bounded queue in front of a connection, so that sending
// never waits for the peer.
//
// A send first tries the socket without blocking. For a peer that keeps up that is
// all there is: one system call, no copy, no goroutine. Only what the kernel will
// not take is queued, and a goroutine exists only while there is a queue.
package outbox

import (
	"errors"
	"io"
	"net"
	"os"
	"sync"
	"time"

	"tronio/internal/measure/stopwatch"
)

const (
	// maxUpdates is the queue length at which updates are refused: a second's worth.
	maxUpdates = 30
	// maxCatchUp is that length while a client downloads a snapshot, until the queue empties. Refusing
	// the updates that gather behind a slow snapshot would only call for another.
	maxCatchUp = 300
	// maxItems is the queue length at which the connection is given up. It is
	// above the largest burst of requests, since each may need a reply.
	maxItems = 4096
	// sendBuffer, in bytes, keeps the kernel from hiding megabytes of backlog.
	sendBuffer = 32 << 10
	// A peer that does not take a chunk, in bytes, within stallTimeout is given up.
	chunk        = 16 << 10
	stallTimeout = 10 * time.Second
	// linger is how long a closing connection waits to flush, and then for the
	// peer to close its side.
	linger = time.Second
)

// ErrStalled is why a connection is given up when its peer stops reading.
var ErrStalled = errors.New("the peer stopped reading")

// Outbox is a net.Conn whose writes never block. It is safe for concurrent use.
type Outbox struct {
	net.Conn

	mu       sync.Mutex
	direct   tryWriter
	queue    [][]byte      // The first item is being written.
	snapshot int           // This counts the items up to and including the snapshot, and is 0 if none is queued.
	catchUp  bool          // A snapshot has been queued since the queue was last empty.
	drained  chan struct{} // It is closed when the queue empties, and nil while the queue is empty.
	closed   bool
	err      error
}

// tryWriter writes what a socket takes at once, which may be nothing, and returns how many bytes that was.
type tryWriter interface{ TryWrite(data []byte) int }

// polledSocket is a connection that has a non-blocking write of its own.
type polledSocket interface {
	tryWriter
	SetWriteBuffer(bytes int) error
}

// New takes over the writing side of conn. Call Finish when done with it.
func New(conn net.Conn) *Outbox {
	if polled, ok := conn.(polledSocket); ok {
		_ = polled.SetWriteBuffer(sendBuffer) // If this fails, the default size only costs memory.
		return &Outbox{Conn: conn, direct: polled}
	}
	if tcp := tcpOf(socketOf(conn)); tcp != nil {
		_ = tcp.SetWriteBuffer(sendBuffer) // If this fails, the default size only costs memory.
	}
	return &Outbox{Conn: conn, direct: newDirectWriter(conn)}
}

// socketOf looks through TLS.
func socketOf(conn net.Conn) net.Conn {
	if wrapper, ok := conn.(interface{ NetConn() net.Conn }); ok {
		return wrapper.NetConn()
	}
	return conn
}

// tcpOf returns the TCP socket that a connection is, or that it only keeps count of, or else nil.
func tcpOf(conn net.Conn) *net.TCPConn {
	if counted, ok := conn.(interface{ TCP() *net.TCPConn }); ok {
		return counted.TCP()
	}
	tcp, _ := conn.(*net.TCPConn)
	return tcp
}

// Send sends something that must not be dropped.
func (o *Outbox) Send(p *Payload) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.send(p)
}

// SendUpdate sends p and reports true, unless the peer is too far behind.
func (o *Outbox) SendUpdate(p *Payload) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.queue) >= maxCatchUp || len(o.queue) >= maxUpdates && !o.catchUp {
		return false
	}
	o.send(p)
	return true
}

// SendSnapshot is like SendUpdate for something of any size. It counts as one
// item, and only one is queued at a time.
func (o *Outbox) SendSnapshot(p *Payload) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.queue) >= maxUpdates || o.snapshot > 0 {
		return false
	}
	o.send(p)
	o.snapshot = len(o.queue)
	o.catchUp = len(o.queue) > 0
	return true
}

// Write is Send for the WebSocket library, whose control frames must take their
// turn in the queue rather than land inside a half-written message.
func (o *Outbox) Write(frame []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.send(&Payload{Bytes: frame})
	o.closed = o.closed || isCloseFrame(frame) // Nothing may follow a close frame.
	return len(frame), nil
}

// Empty reports whether everything sent has been handed to the kernel.
func (o *Outbox) Empty() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return len(o.queue) == 0
}

// Wait returns once the queue is empty, or has been given up.
func (o *Outbox) Wait() {
	o.mu.Lock()
	drained := o.drained
	o.mu.Unlock()
	if drained != nil {
		<-drained
	}
}

func (o *Outbox) send(p *Payload) {
	switch {
	case o.closed:
	case len(o.queue) >= maxItems:
		o.giveUp(ErrStalled)
	case len(o.queue) > 0:
		o.queue = append(o.queue, p.keep())
	default:
		if n := o.direct.TryWrite(p.Bytes); n < len(p.Bytes) {
			o.queue = append(o.queue, p.keep()[n:])
			o.drained = make(chan struct{})
			go o.drain(o.queue[0])
		}
	}
}

// drain writes the queue, starting with its first item, until it is empty.
func (o *Outbox) drain(item []byte) {
	stopwatch.Write.Apply()
	for item != nil {
		err := o.writeSlowly(item)
		o.mu.Lock()
		o.queue[0] = nil
		o.queue = o.queue[1:]
		o.snapshot = max(0, o.snapshot-1)
		if err != nil {
			o.giveUp(err)
		}
		item = nil
		if o.err == nil && len(o.queue) > 0 {
			item = o.queue[0]
		} else {
			_ = o.SetWriteDeadline(time.Time{}) // An old deadline would fail direct writes.
			close(o.drained)
			o.queue = nil
			o.drained = nil
			o.catchUp = false
		}
		o.mu.Unlock()
	}
}

func (o *Outbox) writeSlowly(item []byte) error {
	for len(item) > 0 {
		_ = o.SetWriteDeadline(time.Now().Add(stallTimeout)) // If this fails, so does the write.
		n, err := o.Conn.Write(item[:min(len(item), chunk)])
		if errors.Is(err, os.ErrDeadlineExceeded) {
			return ErrStalled
		} else if err != nil {
			return err
		}
		item = item[n:]
	}
	return nil
}

func (o *Outbox) giveUp(err error) {
	if o.err == nil {
		o.closed = true
		o.err = err
		o.wakeReader()
	}
}

func (o *Outbox) wakeReader() { _ = o.SetReadDeadline(time.Unix(1, 0)) }

// Close refuses further sends and makes reads fail. It does not block: the
// goroutine that reads the connection ends it, with Finish.
func (o *Outbox) Close() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closed = true
	o.wakeReader()
	return nil
}

// Abort ends the connection at once, whatever is still queued.
func (o *Outbox) Abort() { _ = socketOf(o.Conn).Close() }

// Finish gives the peer a moment to take what is queued, and closes the
// connection. It returns why writing failed earlier, if it did.
func (o *Outbox) Finish() error {
	defer o.Abort()
	o.mu.Lock()
	o.closed = true
	drained := o.drained
	err := o.err
	o.mu.Unlock()
	if err != nil {
		return err
	}
	if drained != nil {
		select {
		case <-drained:
		case <-time.After(linger):
			return nil
		}
	}
	// Closing with input unread sends a reset, which can overtake the close frame.
	if half, ok := o.Conn.(interface{ CloseWrite() error }); ok && half.CloseWrite() == nil {
		_ = o.SetReadDeadline(time.Now().Add(linger))
		_, _ = io.CopyN(io.Discard, o.Conn, 1<<20)
	}
	return nil
}
