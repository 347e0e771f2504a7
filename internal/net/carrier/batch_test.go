package carrier

import (
	"fmt"
	"net"
	"net/netip"
	"testing"
	"time"
)

// pair is both ends of a plain client that has proved its address.
type pair struct {
	peer     Peer
	conn     *Conn
	up, down chan string
}

func newPair(t *testing.T, port *Port, host string) *pair {
	p := &pair{up: make(chan string, 1000), down: make(chan string, 1000)}
	peer, offer := port.Bind(func(packet []byte) { p.up <- string(packet) })
	t.Cleanup(peer.Close)
	conn, err := Dial(t.Context(), host, offer)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(conn.Close)
	p.peer, p.conn = peer, conn
	go conn.Read(func(packet []byte) { p.down <- string(packet) })

	for deadline := time.Now().Add(30 * time.Second); len(p.up) == 0; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the client was not admitted")
		}
		conn.Send([]byte("hello"))
	}
	conn.Send([]byte("last"))
	for packet := ""; packet != "last"; {
		packet = next(t, p.up)
	}
	return p
}

func next(t *testing.T, packets chan string) string {
	t.Helper()
	select {
	case packet := <-packets:
		return packet
	case <-time.After(30 * time.Second):
		t.Fatal("no packet came")
		return ""
	}
}

// exchange sends more than a batch each way, and checks that each client has its own in order.
func exchange(t *testing.T, port *Port, pairs ...*pair) {
	var batch Batch
	for n := range batchSize + 1 {
		for i, p := range pairs {
			p.peer.Queue(&batch, fmt.Append(nil, "down", i, n))
			p.conn.Send(fmt.Append(nil, "up", i, n))
		}
	}
	batch.Flush()
	port.Gather()
	for n := range batchSize + 1 {
		for i, p := range pairs {
			if up, down := next(t, p.up), next(t, p.down); up != fmt.Sprint("up", i, n) || down != fmt.Sprint("down", i, n) {
				t.Fatalf("packets %d of client %d are %q and %q", n, i, up, down)
			}
		}
	}
}

func TestBatchesReachEachClientInOrder(t *testing.T) {
	onBothPaths(t, func(t *testing.T, port *Port) {
		exchange(t, port, newPair(t, port, "127.0.0.1"), newPair(t, port, "127.0.0.1"))
	})
}

func TestBatchesOverIPv6(t *testing.T) {
	socket, err := net.ListenPacket("udp", "[::1]:0")
	if err != nil {
		t.Skip("there is no IPv6 loopback: ", err)
	}
	port := openOn(t, socket, netip.AddrPort{})
	exchange(t, port, newPair(t, port, "::1"))
}

func TestRefusedDatagramDoesNotEndItsBatch(t *testing.T) {
	onBothPaths(t, func(t *testing.T, port *Port) {
		p := newPair(t, port, "127.0.0.1")
		var batch Batch
		p.peer.Queue(&batch, []byte("before"))
		p.peer.Queue(&batch, make([]byte, 1<<16)) // No datagram can be so long.
		p.peer.Queue(&batch, []byte("after"))
		batch.Flush()
		if first, second := next(t, p.down), next(t, p.down); first != "before" || second != "after" {
			t.Errorf("%.9q and %.9q came", first, second)
		}
	})
}

func TestPortReadsByItselfOnceRoomsStopGathering(t *testing.T) {
	port := open(t, netip.AddrPort{})
	p := newPair(t, port, "127.0.0.1")
	port.Gather()
	for _, text := range []string{"starts a pause", "comes in the pause", "comes after it"} {
		p.conn.Send([]byte(text))
		if got := next(t, p.up); got != text {
			t.Errorf("got %q, want %q", got, text)
		}
	}
}
