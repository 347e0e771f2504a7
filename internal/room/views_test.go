package room

import (
	"testing"

	"tronio/ecs"
	"tronio/internal/wire"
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
	h.world.Spawn(0, ecs.Point{X: 5120 - 768, Y: 5000}, 0)
	h.world.Spawn(1, ecs.Point{X: 5376, Y: 5000}, 1<<15)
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
			h.Receive(ConnID(slot+1), wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: h.world.Rider(slot).Heading + 5000}})
		}
		h.tick()
		if len(watcher.Riders) == 2 {
			seen++
		}
		if now := h.viewers[0].sight.Window; now != window {
			window, moves = now, moves+1
		}
	}
	if watcher.spawns > 1 || seen < 500 || moves > 5 || !h.world.Rider(0).Alive {
		t.Errorf("introduced %d times, seen on %d ticks; the window moved %d times", watcher.spawns, seen, moves)
	}
}

func TestSpectatorFollowsTheLeaderOrWhomItAsksAndGetsTheStandings(t *testing.T) {
	h := largeHall(t, 30)
	watcher, person := h.enter(wire.Request{Spectate: true}), h.enter(wire.Request{})
	h.run(2)
	if leader := h.culling.standings.leaders[0]; watcher.Rider(leader.ID) == nil || len(watcher.Riders) > 10 {
		t.Errorf("it sees %d riders, and the leader as %v", len(watcher.Riders), watcher.Rider(leader.ID))
	}
	for _, p := range h.players {
		h.Receive(watcher.conn, wire.Request{Kind: wire.KindWatch, Target: p.id})
		h.run(2)
		if watcher.Rider(p.id) == nil {
			t.Errorf("it does not see %s", p.name)
		}
	}
	v := h.byConn[person.conn]
	h.world.Rider(v.player.slot).Points = 4000
	h.rank()
	board := h.leaderboard(v)
	if board.Rank != 1 || board.Leaders[0].ID != person.Me || len(board.Leaders) != 10 || board.Riders != 31 || len(board.Map) != 256 {
		t.Errorf("%+v", board)
	}
	if at := h.world.Rider(v.player.slot).Head(); board.Map[int(at.Y/750)*16+int(at.X/750)] == '0' {
		t.Errorf("nobody is at %v on %s", at, board.Map)
	}
}

func TestRiderWhoHasShrunkSinceTheCountIsNotRankedBehindItself(t *testing.T) {
	h := largeHall(t, 3)
	person := h.enter(wire.Request{})
	h.run(2)
	v := h.byConn[person.conn]
	rider := h.world.Rider(v.player.slot)
	rider.Points = 4000
	h.rank()
	rider.Points = 3990
	if board := h.leaderboard(v); board.Rank != 1 {
		t.Errorf("its rank is %d", board.Rank)
	}
}
