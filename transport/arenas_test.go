package transport

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"tronio/systems"
)

func (p *peer) roomName() string { return strings.Split(p.login.Token, ".")[0] }

func TestLoginsAtOnceFillArenasBeforeOpeningMore(t *testing.T) {
	onPipes(t, Config{MaxPlayers: 4}, func(t *testing.T, s *site) {
		var peers []*peer
		for range 22 {
			peers = append(peers, s.connect().send(`{"type":"login"}`))
		}
		people := map[string]int{}
		for _, p := range peers {
			p.login = p.await("login")
			people[p.roomName()]++
			if people[p.roomName()] > 4 {
				t.Errorf("%s is over-full", p.roomName())
			}
		}
		if len(people) != 6 || s.roomCount() != 6 {
			t.Errorf("people by arena: %v", people)
		}
		if watched := s.join(`"spectate":true`).await("gameUpdate"); len(watched.Players) != 4 {
			t.Errorf("a spectator was sent to an arena of %d", len(watched.Players))
		}
		for _, p := range peers {
			p.ws.CloseNow()
		}
		time.Sleep(11 * time.Second)
		if s.roomCount() != 1 {
			t.Errorf("%d arenas are left for one spectator", s.roomCount())
		}
	})
}

func TestTokenFindsItsOwnArenaAndReplacesTheOlderSocket(t *testing.T) {
	onPipes(t, Config{MaxPlayers: 1}, func(t *testing.T, s *site) {
		s.join(`"name":"first"`)
		old := s.join(`"name":"second"`)
		again := s.join(`"token":"` + old.login.Token + `"`)
		if again.login.Player.ID != old.login.Player.ID || again.login.Player.Name != "second" {
			t.Errorf("resumed as %+v", again.login.Player)
		}
		if old.await("error").Code != "replaced" || old.closeCode() != 1000 {
			t.Error("the older socket was not told and closed")
		}
		again.keepsUp(400)
		for _, unknown := range []string{"nonsense", old.roomName() + ".GUESS"} {
			if fresh := s.join(`"token":"` + unknown + `"`); fresh.roomName() == old.roomName() {
				t.Errorf("token %s got into a full arena", unknown)
			}
		}
	})
}

func TestLoginAfterALogoutWaitsUntilTheOldRoomHasLetGo(t *testing.T) {
	onPipes(t, Config{MaxPlayers: 1}, func(t *testing.T, s *site) {
		p := s.join(`"name":"old"`)
		r := s.rooms.find(p.roomName())
		// The room is busy for a while, and then sends the updates that it owes.
		go r.do(func() { time.Sleep(200 * time.Millisecond) })
		synctest.Wait()
		login := p.send(`{"type":"logout"}`).send(`{"type":"login","name":"new"}`).await("login")
		for range 15 {
			if m := p.await("gameUpdate"); len(m.Players) != 1 || m.Players[0].ID != login.Player.ID {
				t.Fatalf("after the second login: %+v", m.Players)
			}
		}
		if s.roomCount() != 1 {
			t.Error("another arena was opened, though the seat was free")
		}
	})
}

func TestSeedDecidesTheGameAndNeverTheTokens(t *testing.T) {
	var logins []message
	for range 2 {
		onPipes(t, Config{}, func(_ *testing.T, s *site) { logins = append(logins, s.join(`"name":"a"`).login) })
	}
	if a, b := logins[0], logins[1]; a.Player.X != b.Player.X || a.Token == b.Token || a.Player.ID == b.Player.ID {
		t.Errorf("two runs: %+v", logins)
	}
}

func TestPanicEndsOneRoomAndNotTheServer(t *testing.T) {
	onPipes(t, Config{MaxPlayers: 1}, func(t *testing.T, s *site) {
		unlucky, bystander := s.join(`"name":"a"`), s.join(`"name":"b"`)
		s.rooms.find(unlucky.roomName()).do(func() { panic("a fault in a system") })
		if code := unlucky.closeCode(); code != 1011 {
			t.Errorf("close code %d", code)
		}
		bystander.keepsUp(10)
		s.join(`"token":"` + unlucky.login.Token + `"`).keepsUp(10)
	})
}

func TestRoomTicksSixtyTimesASecondAndCatchesUpByAtMostFifteen(t *testing.T) {
	onPipes(t, Config{}, func(t *testing.T, s *site) {
		p := s.join(`"name":"a"`)
		tick := func() int64 { return p.send(`{"type":"ping"}`).await("pong").Tick }
		time.Sleep(time.Millisecond) // off the tick's own instant
		began := tick()
		time.Sleep(10 * time.Second)
		if tick() != began+600 {
			t.Errorf("%d ticks in 10 s", tick()-began)
		}
		s.rooms.find(p.roomName()).do(func() { time.Sleep(2 * time.Second) })
		time.Sleep(time.Second)
		if tick() != began+600+15+60 {
			t.Errorf("%d ticks across a stall of 2 s and 1 s more", tick()-began-600)
		}
	})
}

func TestRoomsAreSpreadOverTheUpdatePeriod(t *testing.T) {
	now := time.Unix(1e9, 0)
	var onBeat [beats]int
	for n := range uint64(100) {
		p := newPacer(now.Add(time.Duration(n)*time.Second), n)
		onBeat[time.Duration(p.origin.UnixNano())%(time.Second/30)/(time.Second/30/beats)]++
	}
	for _, rooms := range onBeat {
		if rooms < 12 || rooms > 13 {
			t.Fatalf("rooms in each eighth of the period: %v", onBeat)
		}
	}
}

func TestShutdownClosesWith1001AndRefusesLateComers(t *testing.T) {
	s := onSockets(t, Config{})
	playing, waiting := s.join(`"name":"a"`), s.connect()
	if err := s.Shutdown(t.Context()); err != nil {
		t.Error(err)
	}
	// Shutdown has ended Serve, but a program's own http.Server may still bring requests.
	own := httptest.NewServer(s.Server)
	defer own.Close()
	s.dial = func() (net.Conn, error) { return net.Dial("tcp", own.Listener.Addr().String()) }
	for _, p := range []*peer{playing, waiting, s.connect()} {
		if code := p.closeCode(); code != 1001 {
			t.Errorf("close code %d", code)
		}
	}
	if s.status("/readyz") != 503 || s.roomCount() != 0 {
		t.Error("still ready, or rooms are left")
	}
}

func TestShutdownCutsAStuckClientWhenItsContextEnds(t *testing.T) {
	onPipes(t, Config{}, func(t *testing.T, s *site) {
		s.open("/socket").send(`{"type":"login"}`)
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		defer cancel()
		if err := s.Shutdown(ctx); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
	})
}

func TestClientCanAskForEitherDropInMode(t *testing.T) {
	onPipes(t, Config{Mode: "snake", ArenaSize: 3000}, func(t *testing.T, s *site) {
		for path, want := range map[string]string{"/socket": "snake 3000", "/socket?mode=Snake": "snake 3000", "/socket?mode=classic": "classic 1000"} {
			rules := s.open(path).listen().send(`{"type":"login"}`).await("gameSettings").GameSettings
			if got := fmt.Sprint(rules.Mode, " ", rules.ArenaSize); got != want {
				t.Errorf("%s: %s, want %s", path, got, want)
			}
		}
		if refusal := s.open("/socket?mode=party").listen().send(`{"type":"login"}`).await("error"); refusal.Code != "room_not_found" || s.roomCount() != 2 {
			t.Errorf("%+v, with %d rooms", refusal, s.roomCount())
		}
	})
}

// On the real clock, 32 JSON clients can overload a server that runs under the race detector.
func TestDefaultArenaGrowsForThirtyTwoAndPaysForKills(t *testing.T) {
	onPipes(t, Config{}, func(t *testing.T, s *site) {
		first := s.join(`"name":"first"`)
		rules := first.await("gameSettings").GameSettings
		if rules.ArenaSize != 1000 || rules.Get(systems.Classic.Option(systems.KillPay.Name)) != 1 {
			t.Errorf("one rider has %+v", rules)
		}
		for range 31 {
			s.connect().send(`{"type":"login"}`)
		}
		for rules.ArenaSize != 4000 {
			rules = first.await("gameSettings").GameSettings
		}
		if s.roomCount() != 1 {
			t.Errorf("32 people are in %d arenas", s.roomCount())
		}
	})
}

func TestArenaGrowsUnlessTheOperatorSaysOtherwise(t *testing.T) {
	for name, c := range map[string]struct {
		config Config
		grows  bool
		seats  int
	}{
		"default":                 {Config{}, true, 32},
		"fewer seats":             {Config{MaxPlayers: 12}, true, 12},
		"a size for another mode": {Config{Mode: "snake", ArenaSize: 3000}, true, 32},
		"the usual size, given":   {Config{ArenaSize: 1000}, false, 8},
		"a size as an option":     {Config{Options: map[string]float64{"arena-size": 1000}}, false, 8},
		"switched off":            {Config{Options: map[string]float64{"Growth": 0}}, false, 8},
	} {
		o := resolved(t, c.config)
		arena := o.arena(o.modes.Find("classic"))
		if grows := arena.Options[systems.Growth.Name].Number != 0; grows != c.grows || arena.MaxPlayers != c.seats || arena.ArenaSize != 1000 {
			t.Errorf("%s: %+v", name, arena)
		}
	}
}
