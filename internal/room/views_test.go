package room

import (
	"testing"

	"tronio/ecs"
	"tronio/internal/wire"
	"tronio/systems"
)

func largeHall(t *testing.T, bots int) *hall {
	return newHall(t, 1, DropIn, func(s *wire.RoomSettings) { s.Mode, s.ArenaSize, s.Bots = "snake", 12_000, bots })
}

func (h *hall) run(ticks int) {
	for range ticks {
		h.tick()
	}
}

func TestRiderThatDithersOnTheEdgeOfAViewIsIntroducedOnce(t *testing.T) {
	h := largeHall(t, 0)
	watcher, _ := h.enter(wire.Request{}), h.enter(wire.Request{})
	h.run(2)
	// Both circle, so the window and the other's whole trail swing across a tile's edge and back.
	h.world().Spawn(0, ecs.Point{X: 5120 - 768, Y: 5000}, 0)
	h.world().Spawn(1, ecs.Point{X: 5376, Y: 5000}, 1<<15)
	for conn := range ConnID(2) {
		h.Receive(conn+1, wire.Request{Kind: wire.KindResync})
	}
	h.peers[1].deaf, h.peers[2].deaf = true, true
	h.run(2)
	watcher.deaf = false
	h.Drained(watcher.conn)
	seen, moves, window := 0, 0, wire.Rect{}
	for range 600 {
		for slot := range ecs.Slot(2) {
			h.Receive(ConnID(slot+1), wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: h.world().Rider(slot).Heading + 5000}})
		}
		h.tick()
		if len(watcher.Riders) == 2 {
			seen++
		}
		if now := watcher.window; now != nil && *now != window {
			window, moves = *now, moves+1
		}
	}
	if watcher.spawns > 1 || seen < 500 || moves > 5 || !h.world().Rider(0).Alive {
		t.Errorf("introduced %d times, seen on %d ticks; the window moved %d times", watcher.spawns, seen, moves)
	}
}

func TestSpectatorFollowsTheLeaderOrWhomItAsksAndGetsTheStandings(t *testing.T) {
	h := largeHall(t, 30)
	watcher, person := h.enter(wire.Request{Spectate: true}), h.enter(wire.Request{})
	h.run(2)
	if leader := watcher.board.Leaders[0]; watcher.Rider(leader.ID) == nil || len(watcher.Riders) > 10 {
		t.Errorf("it sees %d riders, and the leader as %v", len(watcher.Riders), watcher.Rider(leader.ID))
	}
	for _, p := range h.lobby.Players() {
		h.Receive(watcher.conn, wire.Request{Kind: wire.KindWatch, Target: p.ID})
		h.run(2)
		if watcher.Rider(p.ID) == nil {
			t.Errorf("it does not see %s", p.Name)
		}
	}
	rider := h.riderOf(person.conn)
	h.world().Spawn(rider.Slot, ecs.Point{X: 6010, Y: 6375}, 0) // It stays in this square of the map for over 4 s.
	person.deaf = true
	for range 130 {
		h.lengthen(rider, 4000)
		h.tick()
	}
	person.deaf = false
	h.Drained(person.conn)
	h.run(2)
	board := person.board
	if board.Rank != 1 || board.Leaders[0].ID != person.Me || len(board.Leaders) != 10 || board.Riders != 31 || len(board.Map) != 256 {
		t.Errorf("%+v", board)
	}
	if at := rider.Head(); board.Map[int(at.Y/750)*16+int(at.X/750)] == '0' {
		t.Errorf("nobody is at %v on %s", at, board.Map)
	}
}

// lengthen sets how long a snake is to be.
func (h *hall) lengthen(r *ecs.Rider, length float64) {
	systems.Tails.Components[0].Declaration().Write(h.world(), r, []ecs.Word{ecs.FloatWord(length)})
}
