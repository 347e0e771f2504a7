package datagram

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"tronio/ecs"
	"tronio/internal/feed"
	"tronio/internal/game/setup"
	"tronio/internal/play/replica"
	"tronio/internal/room"
	"tronio/internal/wire"
)

// viewer is both ends of one connection, joined by a perfect WebSocket.
type viewer struct {
	t             *testing.T
	server        *Server
	client        *Client
	copy          *replica.Replica
	lanes, checks int
}

func (v *viewer) Datagram([]byte) {}

func (v *viewer) Reliable(packet []byte) bool { return v.client.Receive(packet, true, 0) == nil }

func (v *viewer) take(messages []wire.Message) {
	for _, message := range v.server.Take(messages) {
		if _, isBinary := message.(*wire.Binary); isBinary {
			return // It only keeps the other binary stream running.
		}
	}
	if err := v.copy.Take(v.server.rest, nil); err != nil {
		v.t.Fatal(err)
	}
	v.server.Flush(0, v)
	for messages, err := range v.client.Ready(grace) {
		if err := v.copy.Take(messages, err); err != nil {
			v.t.Fatal(err)
		}
		for _, message := range messages {
			if update, ok := message.(*wire.Update); ok {
				v.lanes++
				v.checks += int(min(update.Checksum, 1))
			}
		}
	}
}

func TestClientsShareLanesWheneverTheyStartStallOrResync(t *testing.T) {
	const plain, binary, early, late = 1, 2, 3, 4
	for _, arena := range []struct {
		kind       room.Kind
		mode       string
		size, bots int
	}{{room.DropIn, "classic", 2000, 15}, {room.Hosted, "party", 0, 4}, {room.Hosted, "zones", 0, 3}, {room.DropIn, "snake", 5000, 80}} {
		t.Run(fmt.Sprint(arena.mode, arena.size), func(t *testing.T) {
			t.Parallel()
			r := newNetwork(t, arena.kind, arena.mode, arena.size, arena.bots).room
			r.Join(binary, wire.Request{Binary: wire.BinaryVersion})
			r.Join(early, wire.Request{})
			r.Join(late, wire.Request{})
			viewers := map[room.ConnID]*viewer{}
			for id := range room.ConnID(late) {
				viewers[id+1] = &viewer{t: t, server: NewServer(0), client: NewClient(0, json.Unmarshal), copy: replica.New(nil)}
			}
			script := map[int]func(){
				10:  func() { r.SetLanes(early, true) },
				60:  func() { r.Receive(plain, wire.Request{Kind: wire.KindStart}) },
				300: func() { r.Stall(early) }, // The lanes stop, and the encoder runs on.
				340: func() { r.Drained(early) },
				400: func() { r.SetLanes(late, true) },
				450: func() { r.Stall(binary) },
				500: func() { r.Receive(early, wire.Request{Kind: wire.KindResync}) },
				600: func() { r.Stall(late) },
				640: func() { r.Drained(late) },
			}
			whole := !setup.Culled(arena.size)
			shared := 0
			for tick := range 20 * ecs.TickRate {
				if step := script[tick]; step != nil {
					step()
				}
				r.Tick(time.Time{})
				for _, send := range r.Flush() {
					if send.Class == feed.Update && len(send.To) == 2 && send.To[0] == early {
						shared++
					}
					for _, id := range send.To {
						viewers[id].take(send.Messages)
					}
				}
			}

			for _, id := range []room.ConnID{early, late} {
				v := viewers[id]
				if v.lanes < 300 || v.checks < 3 {
					t.Errorf("%d updates in lanes and %d checksums prove little", v.lanes, v.checks)
				}
				if whole && v.copy.Checksum() != viewers[plain].copy.Checksum() {
					t.Errorf("the copy of client %d is not that of a JSON client", id)
				}
			}
			if whole && shared < 300 {
				t.Errorf("only %d updates were encoded once for both", shared)
			}
		})
	}
}
