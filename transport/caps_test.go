package transport

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"tronio/internal/wire"
)

func TestMaxRoomsCountsEveryKindAndSaysSo(t *testing.T) {
	d := newDesk(t, Config{MaxRooms: 2})
	ada := d.browser("ada", home)
	code := d.create("")
	ada.enter("")
	refusal, status := call[message](d.site, http.MethodPost, "/api/rooms", "")
	if status != http.StatusTooManyRequests || refusal.Code != wire.ServerFull || !strings.Contains(refusal.Message, "all the rooms that it allows") {
		t.Errorf("a third room got %d %+v", status, refusal)
	}
	bo := d.browser("bo", away)
	bo.isRefused(wire.ServerFull, "quick=1")
	bo.isRefused(wire.ServerFull, "mode=snake")
	bo.enter("")

	d.act("POST /api/rooms/"+code+"/close", "")
	bo.enter("quick=1")
}

// wantBots lets the rooms settle, and checks how many bots some of them have.
func (s *site) wantBots(want map[string]int) {
	s.t.Helper()
	time.Sleep(200 * time.Millisecond)
	for name, bots := range want {
		if got, _ := s.rooms.find(name).describe(); got.Bots != bots {
			s.t.Errorf("a %s room has %d bots, want %d", got.Kind, got.Bots, bots)
		}
	}
}

func TestMaxBotsIsSharedByAllRoomsAndFreedByThem(t *testing.T) {
	onPipes(t, Config{Bots: 3, MaxBots: new(4)}, func(t *testing.T, s *site) {
		arena := s.join(`"name":"Ada"`)
		first := s.enter(s.create(`{"bots":3}`), `"name":"Bo"`)
		teams := s.enter(s.create(`{"teams":4}`), `"name":"Cy"`)
		quick := s.browser("di", home).enter("quick=1")
		first.send(`{"type":"configure","settings":{"bots":7}}`)
		s.wantBots(map[string]int{arena.roomName(): 3, first.roomName(): 1, teams.roomName(): 0, quick.roomName(): 0})
		if got := teams.send(`{"type":"start"}`).await("error"); !strings.Contains(got.Message, "no bot to spare") {
			t.Errorf("a start got %q", got.Message)
		}

		s.rooms.find(quick.roomName()).close("")
		first.send(`{"type":"configure","settings":{"bots":0}}`)
		s.wantBots(map[string]int{first.roomName(): 0, teams.roomName(): 1})
		s.rooms.find(arena.roomName()).close("")
		s.wantBots(map[string]int{teams.roomName(): 3})
		teams.send(`{"type":"start"}`).awaitPhase(wire.PhaseCountdown)
	})
}

func TestRestoredMatchKeepsOnlyTheBotsThatTheCapAllows(t *testing.T) {
	var host *peer
	var saved []byte
	onPipes(t, Config{}, func(_ *testing.T, s *site) {
		host = s.enter(s.create(`{"bots":5}`), `"name":"Ada"`)
		host.send(`{"type":"start"}`).awaitPhase(wire.PhaseRound)
		r := s.rooms.find(host.roomName())
		r.do(func() { saved = r.room.Save().Bytes() })
	})
	for _, most := range []int{0, 2} {
		onPipes(t, Config{MaxBots: &most}, func(t *testing.T, s *site) {
			if err := s.rooms.adopt(t.Context(), host.roomName(), saved); err != nil {
				t.Fatal(err)
			}
			s.wantBots(map[string]int{host.roomName(): most})
			s.enter(host.roomName(), `"token":"`+host.login.Token+`"`).keepsUp(3)
			s.wantBots(map[string]int{host.roomName(): most})
		})
	}
}
