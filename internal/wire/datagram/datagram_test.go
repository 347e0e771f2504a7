package datagram

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"tronio/ecs"
	"tronio/internal/feed"
	"tronio/internal/play/replica"
	"tronio/internal/room"
	"tronio/internal/wire"
)

func TestCopyEqualsTheServerThroughLossRepeatsReorderingAnOutageAndTheWrap(t *testing.T) {
	for _, arena := range []struct {
		kind       room.Kind
		mode       string
		size, bots int
	}{{room.DropIn, "classic", 2000, 15}, {room.Hosted, "party", 0, 7}, {room.Hosted, "zones", 0, 3}, {room.DropIn, "snake", 5000, 80}, {room.Hosted, "knockout", 0, 7}} {
		t.Run(fmt.Sprint(arena.mode, arena.size), func(t *testing.T) {
			t.Parallel()
			n := newNetwork(t, arena.kind, arena.mode, arena.size, arena.bots)
			n.age()
			n.both(func(d *direction) { d.loss, d.repeats, d.jitter = 0.1, 0.1, 80 })
			n.run(1000)
			n.room.Receive(1, wire.Request{Kind: wire.KindStart}) // a new world
			n.run(8000)
			n.room.Receive(1, wire.Request{Kind: wire.KindResync})
			n.run(8000)
			if status := n.client.Status(); !n.server.link.path.usable || !status.Up || math.Abs(status.Loss-0.1) > 0.07 || n.server.link.path.next > 1000 {
				t.Errorf("before the outage: %+v, at number %d", status, n.server.link.path.next)
			}
			n.both(func(d *direction) { d.loss = 1 })
			n.down.blocked = true
			n.run(2000)
			n.both(func(d *direction) { d.loss, d.blocked = 0.1, false })
			n.run(4000)
			n.settle()
			if n.checks < 8 || n.pongs < 50 {
				t.Errorf("%d checksums and %d pongs prove little", n.checks, n.pongs)
			}
		})
	}
}

func TestLossOfOnePacketOfAnUpdateHoldsUpOnlyItsRiders(t *testing.T) {
	t.Parallel()
	n := newNetwork(t, room.DropIn, "classic", 4000, 250)
	n.both(func(d *direction) { d.loss, d.delay = 0.1, 150 })
	n.run(2000)
	before, updates := n.down.datagrams, len(n.updatedAt)
	n.run(6000)
	if each := float64(n.down.datagrams-before) / float64(len(n.updatedAt)-updates); each < 2 || n.behind < 500 || n.ahead < n.behind {
		t.Errorf("%g datagrams an update; %d riders were behind while %d were not", each, n.behind, n.ahead)
	}
	n.settle()
}

func TestTenPercentLossLeavesShortGapsAndNeedsNoWebSocket(t *testing.T) {
	t.Parallel()
	n := newNetwork(t, room.DropIn, "classic", 4000, 7)
	n.both(func(d *direction) { d.loss = 0.1 })
	n.run(2000)
	before := n.down.reliables + n.up.reliables
	n.run(60_000)
	if n.longestGap(2000) > 170 || n.down.reliables+n.up.reliables > before {
		t.Errorf("a gap of %g ms, and %d packets on the WebSocket", n.longestGap(2000), n.down.reliables+n.up.reliables-before)
	}
}

func TestBadPathIsLeftAndDoesNotFlap(t *testing.T) {
	for name, c := range map[string]struct {
		loss, within, gap float64
	}{"blocked": {1, 1200, 400}, "lossy": {0.3, 6000, 400}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			n := newNetwork(t, room.DropIn, "classic", 4000, 1)
			n.run(1000)
			if n.client.Status() != (Status{Down: true, Up: true}) {
				t.Fatalf("at first: %+v", n.client.Status())
			}
			n.both(func(d *direction) { d.loss = c.loss })
			n.run(c.within + 100)
			returns := 0
			for range 600 {
				if s := n.client.Status(); s.Down || s.Up {
					returns++
				}
				n.run(100)
			}
			if returns > 60 || n.longestGap(0) > c.gap {
				t.Errorf("on datagrams for %d00 ms of a minute, with a gap of %g ms", returns, n.longestGap(0))
			}
			n.both(func(d *direction) { d.loss = 0.05 })
			n.run(25_000)
			if !n.server.link.path.usable || !n.client.Status().Up {
				t.Error("it did not come back")
			}
			n.settle()
		})
	}
}

func TestOneDirectionFailsAlone(t *testing.T) {
	n := newNetwork(t, room.DropIn, "classic", 4000, 1)
	n.up.loss = 1
	n.run(3000)
	if n.client.Status() != (Status{Down: true}) {
		t.Errorf("%+v", n.client.Status())
	}
	n.settle()
}

// A room sends one more update in the binary codec after the first datagram, and a round may start in it.
func TestBinaryFrameKeepsItsSettingsOnTheWebSocket(t *testing.T) {
	n := newNetwork(t, room.Hosted, "party", 0, 7)
	n.room.Join(2, wire.Request{Binary: wire.BinaryVersion})
	worlds := 0
	for tick := range 10 {
		if tick == 4 {
			n.room.Receive(1, wire.Request{Kind: wire.KindStart})
		}
		n.room.Tick(time.Time{})
		for _, send := range n.room.Flush() {
			if !slices.Contains(send.To, 2) {
				continue
			}
			if _, ok := send.Messages[0].(*wire.Settings); ok && send.Class == feed.Update {
				worlds++
			}
			if rest := n.server.Take(send.Messages); !slices.Equal(rest, send.Messages) {
				t.Errorf("tick %d: %d of %d messages are left for the WebSocket", tick, len(rest), len(send.Messages))
			}
		}
	}
	if worlds != 1 {
		t.Errorf("%d updates began a world", worlds)
	}
}

func TestWindowRefusesDuplicatesAndThePastAcrossTheWrap(t *testing.T) {
	var w window
	base := uint32(math.MaxUint32 - 500)
	for i, step := range []struct {
		offset uint32
		want   bool
	}{{0, true}, {0, false}, {1000, true}, {1, true}, {1, false}, {0, false}, {999, true}, {1025, true}, {2049, true}, {1025, false}, {1050, true}} {
		if got := w.admit(base + step.offset); got != step.want {
			t.Errorf("step %d: %v", i, got)
		}
	}
}

// tape is a Carrier that keeps what it is given.
type tape struct{ datagrams, reliables [][]byte }

func (t *tape) Datagram(packet []byte) { t.datagrams = append(t.datagrams, bytes.Clone(packet)) }

func (t *tape) Reliable(packet []byte) bool {
	t.reliables = append(t.reliables, bytes.Clone(packet))
	return true
}

// FuzzReceive gives both ends a packet by the WebSocket and then two datagrams. Whatever
// those say, each end must go on sending packets that the other can read.
func FuzzReceive(f *testing.F) {
	for _, way := range [][]string{frozenDown, frozenUp} {
		for i := range len(way) - 2 {
			f.Add(unhex(f, way[0]), unhex(f, way[i+1]), unhex(f, way[i+2]))
		}
	}
	f.Fuzz(func(t *testing.T, first, second, third []byte) {
		client, server, mirror := NewClient(0, json.Unmarshal), NewServer(0), replica.New(nil)
		var up, down tape
		for i, packet := range [][]byte{first, second, third} {
			now := float64(i) * 150
			client.Send(wire.Request{Kind: wire.KindAction, Action: ecs.Jump})
			client.Flush(now, &up)
			server.Receive(packet, i == 0, now, func(request wire.Request) {
				if _, err := json.Marshal(request); err != nil || !request.IsInput() && request.Kind != wire.KindPing {
					t.Fatalf("%+v, %v", request, err)
				}
			})
			server.Flush(now, &down)
			client.Receive(packet, i == 0, now)
			for messages, err := range client.Ready(now + grace) {
				mirror.Take(messages, err)
				if _, err := json.Marshal(messages); err != nil {
					t.Fatal(err)
				}
			}
		}
		readable := func(sent tape, by *link) {
			for i, packet := range slices.Concat(sent.datagrams, sent.reliables) {
				if _, err := by.receive(packet, true, 0); err != nil || i < len(sent.datagrams) && len(packet) > maxPacket {
					t.Fatalf("it sent %x: %v", packet, err)
				}
			}
		}
		readable(up, &server.link)
		readable(down, &client.link)
	})
}

func TestLaneThatIsAcknowledgedDoesNotAllocate(t *testing.T) {
	for _, unacknowledged := range []uint64{0, 1, 20} {
		var l lane
		entry := []byte("an entry")
		allocations := testing.AllocsPerRun(1, func() { // A run that is not counted comes first.
			for range 1000 {
				l.add(entry)
				l.dropBefore(l.end - min(l.end, unacknowledged))
			}
		})
		if want := bytes.Repeat(wire.AppendSized(nil, entry), int(unacknowledged)); allocations > 0 || !bytes.Equal(l.kept, want) {
			t.Errorf("with %d behind, it made %g allocations and keeps %q", unacknowledged, allocations, l.kept)
		}
	}
}
