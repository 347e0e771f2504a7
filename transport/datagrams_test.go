package transport

import (
	"context"
	"net"
	"sync/atomic"
	"testing"
	"time"

	"tronio/internal/net/carrier"
	"tronio/internal/net/dial"
	"tronio/internal/wire"
	"tronio/internal/wire/datagram"
	"tronio/internal/wire/wirejson"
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

func listenUDP(t *testing.T) *cuttable {
	socket, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	return &cuttable{PacketConn: socket}
}

func onDatagrams(t *testing.T) (*follower, *cuttable) {
	udp := listenUDP(t)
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

// A bare socket is read on the tick and written in batches, where the system can do that.
func TestPlayOnABareSocket(t *testing.T) {
	t.Parallel()
	f := follow(t, Config{ArenaSize: 4000, Bots: 3, UDP: listenUDP(t).PacketConn}, true, wire.Request{Binary: wire.BinaryVersion})
	f.until("datagrams both ways", func() bool { return f.path.Down && f.path.Up })
	f.Send(wire.Request{Kind: wire.KindPing})
	f.until("a pong", func() bool { _, known := f.Ahead(0); return known })
	f.rides()
	f.wantLosses(nil)
}

// wrappingListener hides that its connections are TCP. As under TLS, every write then goes through a queue.
type wrappingListener struct{ net.Listener }

func (l wrappingListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	return struct{ net.Conn }{conn}, err
}

// A room with a code describes itself in each snapshot, so its snapshot is two writes to the socket.
func TestRoomMovesToDatagramsWithOneSnapshotThoughWritesQueue(t *testing.T) {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	s := start(t, Config{UDP: listenUDP(t)}, wrappingListener{listener}, func() (net.Conn, error) {
		return net.Dial("tcp", listener.Addr().String())
	})
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	socket, err := dial.Dial(ctx, "ws://"+s.address+"/socket?room="+s.create("{}"))
	if err != nil {
		t.Fatal(err)
	}

	f := followOn(t, socket, true, wire.Request{Binary: wire.BinaryVersion})
	snapshots := 0
	f.until("datagrams both ways", func() bool {
		snapshots = f.settings
		return f.path.Down && f.path.Up
	})
	if snapshots != 2 {
		t.Errorf("%d snapshots, for a login and a move to datagrams", snapshots)
	}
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

// Datagrams that were on their way are lost to the client, so an update would not fit its copy.
func TestPlainMessagesAfterDatagramsStartWithASnapshot(t *testing.T) {
	t.Parallel()
	client := dialServer(t, Config{UDP: listenUDP(t)})
	client.Send(wire.Request{Kind: wire.KindLogin})
	var udp *carrier.Conn
	var first wire.Message
	ended := false
	err := client.Read(func(frame []byte, binary bool) {
		if binary {
			if datagram.FromServer(frame) && !ended {
				ended = true
				client.Send(wire.Request{Kind: wire.KindWire})
			}
			return
		}
		switch message, _ := wire.Parse(frame, wirejson.Unmarshal); m := message.(type) {
		case *wire.Login:
			client.Send(wire.Request{Kind: wire.KindDatagrams})
		case *wire.Datagrams:
			var err error
			if udp, err = carrier.Dial(t.Context(), "127.0.0.1", m); err != nil {
				t.Fatal(err)
			}
			t.Cleanup(udp.Close)
			go udp.Read(func([]byte) {})
		case *wire.Update, *wire.Settings:
			if ended && first == nil {
				first = m
				client.Close()
			} else if udp != nil {
				udp.Send([]byte{0}) // damaged, but it has come
			}
		}
	})
	if _, ok := first.(*wire.Settings); !ok {
		t.Errorf("%T came first, and the socket ended with %v", first, err)
	}
}
