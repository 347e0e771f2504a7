package transport

import (
	"net"
	"sync/atomic"
	"testing"

	"tronio/internal/wire"
)

// cuttable is a socket whose datagrams can be made to vanish.
type cuttable struct {
	net.PacketConn
	cut atomic.Bool
}

func (c *cuttable) WriteTo(p []byte, to net.Addr) (int, error) {
	if c.cut.Load() {
		return len(p), nil
	}
	return c.PacketConn.WriteTo(p, to)
}

func (c *cuttable) ReadFrom(p []byte) (n int, from net.Addr, err error) {
	for n, from, err = c.PacketConn.ReadFrom(p); err == nil && c.cut.Load(); {
		n, from, err = c.PacketConn.ReadFrom(p)
	}
	return n, from, err
}

func onDatagrams(t *testing.T) (*follower, *cuttable) {
	socket, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	udp := &cuttable{PacketConn: socket}
	f := follow(t, Config{ArenaSize: 4000, Bots: 3, UDP: udp}, true, wire.Request{Binary: wire.BinaryVersion})
	f.until("datagrams both ways", func() bool { return f.path.Down && f.path.Up })
	return f, udp
}

func TestPlayMovesToDatagramsAndBackWhenTheyAreCut(t *testing.T) {
	t.Parallel()
	f, udp := onDatagrams(t)
	f.Send(wire.Request{Kind: wire.KindPing})
	f.until("a pong", func() bool { _, known := f.Ahead(0); return known })
	f.rides()
	udp.cut.Store(true)
	f.until("the WebSocket both ways", func() bool { return !f.path.Down && !f.path.Up })
	f.rides()
	f.wantLosses(nil)
}

func TestLoginAfterDatagramsStartsAfresh(t *testing.T) {
	t.Parallel()
	f, _ := onDatagrams(t)
	var first string
	f.until("any message", func() bool { first = f.Me; return true })
	f.Send(wire.Request{Kind: wire.KindLogout})
	f.Send(wire.Request{Kind: wire.KindLogin})
	f.until("another seat", func() bool { return f.Me != first && f.Rider(f.Me) != nil })
	f.rides()
	f.wantLosses(nil)
}
