package carrier

import (
	"bytes"
	"errors"
	"net"
	"net/netip"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// longestPause is how long the port's own goroutine trusts the rooms to go on reading.
	longestPause = 50 * time.Millisecond
	// A plain client sends fewer datagrams a second than peerRate, and each takes up to
	// queuedBytes of the kernel's buffer.
	peerRate, queuedBytes = 120, 1024
	// gatherPerPeer bounds a room's reading, in datagrams for each plain client: a flood must
	// not hold up the tick.
	gatherPerPeer = 4
	// maxForWebRTC is how many datagrams may wait for WebRTC to take them.
	maxForWebRTC = 1024
)

// gatherer reads a socket in batches, and spares the server a wake-up for each datagram. An
// input only counts on a tick, so rooms read the socket just before theirs. The gatherer's own
// goroutine waits on the socket only while no room does that, or while WebRTC is in use.
//
// As a net.PacketConn, it yields the datagrams that are not plain.
type gatherer struct {
	port   *Port
	socket *batchSocket
	local  net.Addr

	reading  sync.Mutex  // It is held until a batch has been passed on, which keeps the order.
	gathered atomic.Bool // A room has emptied the socket since the goroutine last looked.
	roused   chan struct{}

	forWebRTC chan arrival
	stopped   chan struct{} // This is closed when the goroutine has ended.
	failure   error         // This is why it did.
}

type arrival struct {
	datagram []byte
	from     netip.AddrPort
}

// newGatherer takes over a socket, or returns nil if this system cannot batch its datagrams.
func newGatherer(port *Port, conn net.PacketConn) *gatherer {
	local := conn.LocalAddr()
	socket := newBatchSocket(conn)
	if socket == nil {
		return nil
	}
	return &gatherer{
		port: port, socket: socket, local: local,
		roused: make(chan struct{}, 1), forWebRTC: make(chan arrival, maxForWebRTC), stopped: make(chan struct{}),
	}
}

// Gather passes on the plain datagrams that have come, on the caller's goroutine. Whoever has
// plain peers should call it before each tick. Other datagrams may then wait for such a call, or
// for 50 ms.
func (p *Port) Gather() {
	g := p.gatherer
	peers := p.plainPeers()
	if g == nil || peers == 0 {
		return
	}
	for range 2 + gatherPerPeer*peers/batchSize {
		if g.readBatch() < batchSize {
			g.gathered.Store(true)
			return
		}
	}
	g.rouse()
}

// rouse ends the goroutine's pause.
func (g *gatherer) rouse() {
	if g == nil {
		return
	}
	g.gathered.Store(false)
	select {
	case g.roused <- struct{}{}:
	default:
	}
}

// run reads what the rooms do not, until the socket is closed.
func (g *gatherer) run() {
	defer close(g.stopped)
	timer := time.NewTimer(longestPause)
	defer timer.Stop()
	var gatheredAt time.Time
	for g.failure == nil {
		for g.readBatch() == batchSize {
			runtime.Gosched() // WebRTC's queue is short, and there may be only one core.
		}
		if g.gathered.Swap(false) {
			gatheredAt = time.Now()
		}

		pause := g.pause()
		if pause < time.Millisecond || time.Since(gatheredAt) >= longestPause {
			g.failure = g.socket.wait()
			continue
		}
		timer.Reset(pause)
		select {
		case <-timer.C:
		case <-g.roused:
			gatheredAt = time.Time{}
		}
	}
}

// pause returns how long the socket may go unread.
func (g *gatherer) pause() time.Duration {
	// A data channel's input passes through several goroutines, so one that was read on the
	// tick would miss it.
	if g.port.channels.Load() > 0 {
		return 0
	}
	bytesPerSecond := int64(max(1, g.port.plainPeers())) * peerRate * queuedBytes
	untilHalfFull := time.Duration(g.socket.readBuffer/2) * time.Second / time.Duration(bytesPerSecond)
	return min(longestPause, untilHalfFull)
}

// readBatch passes on some datagrams without waiting for any, and returns how many.
func (g *gatherer) readBatch() int {
	g.reading.Lock()
	defer g.reading.Unlock()
	count := g.socket.readBatch()
	for i := range count {
		datagram, from := g.socket.datagram(i)
		switch {
		case len(datagram) == 0:
		case datagram[0] == plainMark:
			g.port.receivePlain(datagram, from)
		case len(g.forWebRTC) < maxForWebRTC: // Only the holder of the lock adds to it.
			g.forWebRTC <- arrival{bytes.Clone(datagram), from}
		}
	}
	return count
}

func (g *gatherer) ReadFrom(buffer []byte) (int, net.Addr, error) {
	select {
	case a := <-g.forWebRTC:
		return copy(buffer, a.datagram), net.UDPAddrFromAddrPort(a.from), nil
	case <-g.stopped:
		if errors.Is(g.failure, net.ErrClosed) {
			return 0, nil, net.ErrClosed
		}
		return 0, nil, errors.New(g.failure.Error()) // A bare errno would pass for one datagram's.
	}
}

func (g *gatherer) WriteTo(datagram []byte, to net.Addr) (int, error) {
	address, ok := to.(*net.UDPAddr)
	if !ok {
		return 0, net.InvalidAddrError("not a UDP address")
	}
	if err := g.socket.write(datagram, address.AddrPort()); err != nil {
		return 0, err
	}
	return len(datagram), nil
}

func (g *gatherer) Close() error {
	err := g.socket.close()
	g.rouse()
	<-g.stopped
	return err
}

func (g *gatherer) LocalAddr() net.Addr { return g.local }

func (g *gatherer) SetDeadline(time.Time) error     { return os.ErrNoDeadline }
func (g *gatherer) SetReadDeadline(time.Time) error { return os.ErrNoDeadline }

// SetWriteDeadline has nothing to do, as a write gives up by itself.
func (g *gatherer) SetWriteDeadline(time.Time) error { return nil }
