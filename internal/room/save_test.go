package room

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"tronio/ecs"
	"tronio/internal/wire"
	"tronio/systems/builtin"
)

// move restores a hall's room from some bytes, and brings its people back last first.
func (h *hall) move(data []byte) (problem error) {
	config, err := Peek(h.config.Modes, data)
	if err != nil {
		h.t.Fatal(err)
	}
	old := h.Room
	config.NewID, config.NewToken = old.config.NewID, old.config.NewToken
	h.Room, problem = Restore(config, data, h.now)
	for _, l := range slices.Backward(old.logins()) {
		if !h.Resume(l.conn, wire.Request{Token: l.guest.Token, Binary: int(l.conn%2) * wire.BinaryVersion}) {
			h.t.Fatalf("%s has lost its seat", l.guest.Lead().Name)
		}
	}
	return problem
}

func inThirdRound(t *testing.T) *hall {
	h := newHall(t, 1, Hosted, func(s *wire.RoomSettings) { s.Bots, s.Rounds = 2, 9 })
	h.enter(wire.Request{Name: "host"})
	h.enter(wire.Request{Name: "guest"})
	for h.Receive(1, wire.Request{Kind: wire.KindStart}); h.world().Match.Round < 3 || h.world().Match.Phase != ecs.Round; {
		h.run(2)
	}
	h.run(60)
	return h
}

func TestMovedRoomGoesOnFromTheSameTickAfterAPause(t *testing.T) {
	t.Parallel()
	h := inThirdRound(t)
	tick, hash, members := h.world().Tick, h.world().Hash(), h.Members()
	h.Receive(1, wire.Request{Kind: wire.KindAction, Action: ecs.Jump, Stamped: true, Tick: tick + 9})
	if err := h.move(h.Save().Bytes()); err != nil {
		t.Fatal(err)
	}
	h.run(60)
	if h.world().Hash() != hash || !slices.Equal(h.Members(), members) || h.Listing().Host != "host" || h.peers[1].Tick != tick {
		t.Errorf("on tick %d of %d: %+v, and before %+v", h.world().Tick, tick, h.Members(), members)
	}
	var landing int64
	for range 150 {
		landing = max(landing, h.describe(h.lobby.Players()[0]).Powers.Tick("jumpUntil"))
		h.tick()
		if h.world().Tick%2 == 0 {
			h.check(h.peers[1], h.peers[2])
		}
	}
	if ran := h.world().Tick - tick; ran < 135 || ran > 140 || landing != tick+9+18 {
		t.Errorf("%d of 210 ticks ran, and a jump for tick %d landed on %d", ran, tick+9, landing)
	}
}

func TestSeatsAndWinsOutlastACheckpointOrAWorldThatCannotBeRead(t *testing.T) {
	t.Parallel()
	for want, spoil := range map[string]func(Saving) []byte{
		"": func(s Saving) []byte { return s.WithoutWorld().Bytes() },
		"version 7": func(s Saving) []byte {
			return bytes.Replace(s.Bytes(), []byte(`"version":2`), []byte(`"version":7,"next":"new"`), 1)
		},
		"damaged": func(s Saving) []byte { s.saved.World[9]++; return s.Bytes() },
	} {
		h := inThirdRound(t)
		tick, members := h.world().Tick, h.Members()
		if err := h.move(spoil(h.Save())); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		h.run(100)
		h.check(h.peers[1])
		same := slices.EqualFunc(h.Members(), members, func(a, b wire.Member) bool { return a.ID == b.ID && a.Wins == b.Wins && a.Kills == b.Kills })
		if m := h.world().Match; !same || m.Round != 3 || m.Phase != ecs.Countdown || h.world().Tick <= tick || h.world().RiderCount() != 4 {
			t.Errorf("%q: %+v with %+v, and before %+v", want, m, h.Members(), members)
		}
	}
	if _, err := Peek(builtin.Modes(), []byte("{}")); err == nil {
		t.Error("anything is a saved room")
	}
}

func TestRoomsOfEveryKindMoveAtAnyMoment(t *testing.T) {
	t.Parallel()
	for _, arena := range []struct {
		kind Kind
		mode string
		size int
	}{{DropIn, "classic", 1000}, {DropIn, "snake", 4500}, {Hosted, "snake", 0}, {Quick, "party", 0}, {Quick, "zones", 0}} {
		h := newHall(t, 2, arena.kind, func(s *wire.RoomSettings) { s.Mode, s.ArenaSize, s.Bots, s.Rounds = arena.mode, arena.size, 2, 1 })
		h.enter(wire.Request{}).records = true
		for moves := range 40 {
			h.Receive(1, wire.Request{Kind: wire.KindReady, Ready: true})
			for tick := 0; tick < 100 || !h.BetweenUpdates(); tick++ {
				h.meddle()
				h.tick()
				if h.feed.Live(1) && h.BetweenUpdates() {
					h.check(h.peers[1])
				}
			}
			for _, v := range h.logins() {
				h.peers[v.conn].deaf = false
				if v.guest.Spectator {
					h.Drop(v.conn, time.Time{})
				}
			}
			saving := h.Save()
			if moves%3 == 0 {
				saving = saving.WithoutWorld()
			}
			if err := h.move(saving.Bytes()); err != nil {
				t.Fatal(err)
			}
		}
	}
}
