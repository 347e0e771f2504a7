package transport

import (
	"bytes"
	"context"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"tronio/internal/datafile"
	"tronio/internal/wire"
)

// withFolder runs a test on pipes, with a data folder and clients that choose their addresses.
func withFolder(t *testing.T, config Config, test func(*testing.T, *site)) {
	t.Helper()
	config.DataDir = t.TempDir()
	config.TrustedProxies = trusting.TrustedProxies
	onPipes(t, config, test)
}

// restart stops the server, and after a while starts another on its folder.
func (s *site) restart(after time.Duration, config Config) *site {
	s.Shutdown(context.Background())
	time.Sleep(after)
	config.DataDir = s.options.DataDir
	config.TrustedProxies = trusting.TrustedProxies
	return startOnPipes(s.t, config)
}

func (s *site) dataFile() []byte {
	synctest.Wait()
	whole, err := os.ReadFile(filepath.Join(s.options.DataDir, datafile.Name))
	if err != nil {
		s.t.Fatal(err)
	}
	return whole
}

// afterCrash starts a server on what a crash at this moment would leave.
func (s *site) afterCrash() *site {
	dir := s.t.TempDir()
	os.WriteFile(filepath.Join(dir, datafile.Name), s.dataFile(), 0o600)
	return startOnPipes(s.t, Config{DataDir: dir, TrustedProxies: trusting.TrustedProxies})
}

// resume returns to a peer's seat by its token alone.
func (s *site) resume(old *peer, query string) *peer {
	s.t.Helper()
	return s.browser("", away).returnsTo(old, query, `"token":"`+old.login.Token+`"`)
}

// lastTick reads what a stopping server sent, and returns the tick of the last update.
func (p *peer) lastTick() (tick int64) {
	p.t.Helper()
	wasMoved := false
	for m := range p.inbox {
		wasMoved = m.Type == wire.TypeMoved
		if m.Type == "gameUpdate" {
			tick = m.Tick
		}
	}
	if code := p.closeCode(); !wasMoved || code != 1012 {
		p.t.Errorf("it was closed with %d, and told of the move: %v", code, wasMoved)
	}
	return tick
}

func TestEveryKindOfRoomGoesOnFromItsTickAfterAReboot(t *testing.T) {
	withFolder(t, Config{}, func(t *testing.T, s *site) {
		hosted := s.newRoom(`{"public":true,"bots":1}`)
		peers := map[string]*peer{}
		for _, query := range []string{hosted, "quick=1", "mode=classic", "mode=snake"} {
			peers[query] = s.browser(query, home).enter(query)
		}
		peers[hosted].send(`{"type":"start"}`).awaitPhase(wire.PhaseRound)

		s = s.restart(5*time.Minute, Config{})
		time.Sleep(5 * time.Minute) // No seat's time runs before somebody asks for its room.
		for query, old := range peers {
			tick := old.lastTick()
			p := s.resume(old, query)
			resuming := p.await(wire.TypeResuming).Tick
			if next := p.await("gameUpdate").Tick; tick == 0 || resuming != tick || next != tick+2 {
				t.Errorf("%s stopped at tick %d, resumed at %d, and went on with %d", query, tick, resuming, next)
			}
		}
		if rooms, _ := call[[]wire.Summary](s, http.MethodGet, "/api/rooms", ""); len(rooms) != 1 || "room="+rooms[0].Code != hosted {
			t.Errorf("the public rooms are %+v", rooms)
		}
	})
}

func TestRoomThatHasEndedOrWaitedTooLongStaysGone(t *testing.T) {
	withFolder(t, Config{}, func(_ *testing.T, s *site) {
		ended := s.newRoom("")
		time.Sleep(3 * time.Minute)
		forgotten := s.newRoom("")
		s = s.restart(0, Config{})
		s.browser("ada", home).isRefused(wire.RoomNotFound, ended)
		time.Sleep(datafile.RoomTTL)
		s.browser("ada", home).isRefused(wire.RoomNotFound, forgotten)
	})
}

func TestKickAndResultAreStoredBeforeAnybodyHearsOfThem(t *testing.T) {
	withFolder(t, Config{}, func(t *testing.T, s *site) {
		code := s.create(`{"bots":1}`)
		query := "room=" + code
		host := s.browser("ada", home).enter(query)
		troll := s.browser("troll", away).enter(query)
		host.send(`{"type":"kick","id":%q}`, troll.id())
		troll.await("error")
		s.afterCrash().browser("troll", away).isRefused(wire.Kicked, query)

		host.send(`{"type":"start"}`).awaitPhase(wire.PhaseRound)
		r := s.rooms.find(code)
		r.enqueue(envelope{call: r.room.EndMatch}, true)
		host.awaitPhase(wire.PhaseMatchOver)
		survivor := s.afterCrash()
		survivor.resume(host, query)
		if summary, _ := call[wire.Summary](survivor, http.MethodGet, "/api/rooms/"+code, ""); summary.Result == nil {
			t.Errorf("after a crash the room is %+v", summary)
		}
	})
}

func TestUnchangedRoomIsNotWritten(t *testing.T) {
	withFolder(t, Config{}, func(t *testing.T, s *site) {
		host := s.browser("ada", home).enter(s.newRoom(""))
		time.Sleep(3 * time.Second)
		before := s.dataFile()
		time.Sleep(20 * time.Second)
		if !bytes.Equal(before, s.dataFile()) {
			t.Error("an idle lobby was written again")
		}
		host.send(`{"type":"chat","text":"anybody there?"}`)
		time.Sleep(3 * time.Second)
		if !bytes.Contains(s.dataFile(), []byte("anybody there?")) {
			t.Error("a change was not written")
		}
	})
}

func TestSavedRoomsUnderAnotherConfig(t *testing.T) {
	withFolder(t, Config{ArenaSize: 3000, Bots: 3}, func(t *testing.T, s *site) {
		hosted := s.newRoom(`{"bots":1}`)
		host := s.browser("host", home).enter(hosted)
		host.send(`{"type":"start"}`).awaitPhase(wire.PhaseRound)
		first := s.browser("first", home).enter("")
		second := s.browser("second", home).enter("")

		log := new(lockedLog)
		s = s.restart(0, Config{
			ArenaSize: 800, MaxPlayers: 1, Options: map[string]float64{"gaps": 1, "jumpCooldown": 120},
			Logger: slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelWarn})),
		})
		if got := s.resume(host, hosted).await(wire.TypeResuming).Tick; got != host.lastTick() {
			t.Errorf("the match went on from tick %d", got)
		}
		s.resume(first, "").keepsUp(5)
		arena := s.rooms.find(first.roomName())
		arena.do(func() {
			saved := string(arena.room.Checkpoint().Bytes())
			if !strings.Contains(saved, `"arenaSize":800`) || arena.room.Census().Bots != 0 {
				t.Errorf("the arena is %s", saved)
			}
		})
		if p := s.browser("second", home).enter("", `"token":"`+second.login.Token+`"`); p.roomName() == first.roomName() {
			t.Error("an arena for one has two")
		}
		if log.count("room") > 0 {
			t.Errorf("it logged %s", &log.text)
		}
	})
}

func TestAddressIsForgottenOnceItsPlayerHasGone(t *testing.T) {
	withFolder(t, Config{}, func(t *testing.T, s *site) {
		code := s.create("")
		host := s.browser("ada", home).enter("room=" + code)
		visit := func() (tag string) {
			p := s.browser("", away).enter("room=" + code)
			tag = host.awaitRoom(func(m message) bool { return len(m.Members) == 2 }).Members[1].Person
			if !strings.Contains(s.savedRoom(code), digest(away+"/32")) {
				t.Error("the room does not know the address of somebody who is on")
			}
			p.send(`{"type":"logout"}`)
			host.awaitRoom(func(m message) bool { return len(m.Members) == 1 })
			return tag
		}
		first := visit()
		if saved := s.savedRoom(code); strings.Contains(saved, digest(away+"/32")) {
			t.Errorf("the address is still saved: %s", saved)
		}
		if visit() != first {
			t.Error("leaving for a moment made another person")
		}
		time.Sleep(46 * time.Second)
		if visit() == first {
			t.Error("the address is still known")
		}
	})
}

// savedRoom returns a checkpoint of a room that runs.
func (s *site) savedRoom(name string) (saved string) {
	r := s.rooms.find(name)
	r.do(func() { saved = string(r.room.Checkpoint().Bytes()) })
	return saved
}
