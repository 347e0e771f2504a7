// Package carrier moves datagrams between a server's one UDP port and its clients: by a
// WebRTC data channel for a page, and plainly for a native client.
package carrier

import (
	"crypto/rand"
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/pion/ice/v4"
	"github.com/pion/webrtc/v4"
)

// socketBuffer is the bytes asked of the kernel each way, as one socket serves every client.
const socketBuffer = 4 << 20

// Peer is the server's end for one client. It is safe for concurrent use.
type Peer interface {
	// Send never waits. It drops what cannot go yet.
	Send(packet []byte)
	// Queue is Send, but the packet may wait until the batch is flushed.
	Queue(batch *Batch, packet []byte)
	Close()
}

// Port is the server's socket.
type Port struct {
	socket   net.PacketConn
	gatherer *gatherer      // It is also the socket. It is nil where datagrams are moved one at a time.
	public   netip.AddrPort // Its address may be invalid, but its port is always set.
	log      *slog.Logger
	key      [32]byte // Cookies are signed with this.

	mux      ice.UDPMux
	api      *webrtc.API
	channels atomic.Int32
	closing  sync.WaitGroup

	mu    sync.RWMutex
	plain map[secret]*plainPeer
}

// Open takes over a UDP socket, and serves on it until Close.
// Clients are told of public, if it is valid,
// in place of the socket's own address. A port of 0 there stands for the socket's.
func Open(socket net.PacketConn, public netip.AddrPort, log *slog.Logger) (*Port, error) {
	local, ok := socket.LocalAddr().(*net.UDPAddr)
	if !ok {
		return nil, errors.New("must be a UDP socket")
	}
	if udp, ok := socket.(*net.UDPConn); ok {
		_ = udp.SetReadBuffer(socketBuffer)
		_ = udp.SetWriteBuffer(socketBuffer) // If either call fails, the default size will do.
	}
	if public.Port() == 0 {
		public = netip.AddrPortFrom(public.Addr(), local.AddrPort().Port())
	}
	p := &Port{socket: socket, public: public, log: log, plain: map[secret]*plainPeer{}}
	_, _ = rand.Read(p.key[:]) // rand.Read never fails.
	return p, p.startWebRTC(local)
}

// startGathering has datagrams moved in batches, where the system can do that.
func (p *Port) startGathering() {
	p.gatherer = newGatherer(p, p.socket)
	if p.gatherer != nil {
		p.socket = p.gatherer
		go p.gatherer.run()
	}
}

func (p *Port) write(datagram []byte, to netip.AddrPort) {
	_, _ = p.socket.WriteTo(datagram, net.UDPAddrFromAddrPort(to)) // A datagram that fails is lost, as any may be.
}

func (p *Port) plainPeers() int {
	p.mu.RLock()
	defer p.mu.RUnlock()
	return len(p.plain)
}

// Close closes the socket, once every peer has been closed.
func (p *Port) Close() {
	p.closing.Wait()
	_ = p.mux.Close() // This closes the socket too.
}

// shared is the socket as WebRTC sees it: without the plain datagrams, which it handles on the way.
type shared struct {
	net.PacketConn
	port *Port
}

// ReadFrom returns an error only when the socket is of no more use, since pion then closes it.
func (s shared) ReadFrom(buffer []byte) (int, net.Addr, error) {
	for {
		n, from, err := s.PacketConn.ReadFrom(buffer)
		_, aboutOneDatagram := errors.AsType[syscall.Errno](err)
		switch {
		case aboutOneDatagram:
			// Windows reports one that is too long for the buffer, or an ICMP error, in this way.
			s.port.log.Debug("a datagram could not be read", "error", err)
		case err != nil:
			if !errors.Is(err, net.ErrClosed) {
				s.port.log.Error("the datagram port has failed, and play goes on over WebSockets", "error", err)
			}
			return n, from, err
		case n > 0 && buffer[0] != plainMark:
			return n, from, nil
		default:
			if from, ok := from.(*net.UDPAddr); ok {
				s.port.receivePlain(buffer[:n], from.AddrPort())
			}
		}
	}
}
