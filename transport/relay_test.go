package transport

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"tronio/client"
	"tronio/ecs"
	"tronio/internal/net/budget"
	"tronio/internal/net/dial"
	"tronio/internal/wire"
)

// ourBuild is the field of a login that a relay room takes.
var ourBuild = fmt.Sprintf(`"simulation":%q`, client.SimBuild())

// play logs a Go client in to a room, and returns once it has the game. It seems to come from 198.51.100.1.
func (s *site) play(code string, udp bool, login wire.Request) *follower {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), time.Minute)
	s.t.Cleanup(cancel)
	socket, err := dial.WithHeader(ctx, "ws://"+s.address+"/socket?room="+code, http.Header{"X-Forwarded-For": {"198.51.100.1"}})
	if err != nil {
		s.t.Fatal(err)
	}
	login.Binary = wire.BinaryVersion
	return followOn(s.t, socket, udp, login)
}

func (f *follower) awaitPhase(phase string) {
	f.t.Helper()
	f.until("the phase "+phase, func() bool { return f.room.Phase == phase })
}

func TestRelayRoomTakesOnlyItsOwnBuildAndKeepsARefusedSeat(t *testing.T) {
	t.Parallel()
	var reconnects atomic.Int32
	s := onSockets(t, Config{Hooks: Hooks{AllowReconnect: func(context.Context, *Room, Player) error {
		reconnects.Add(1)
		return nil
	}}})
	code := s.create(`{"relay":true}`)
	seated := s.knock(code, ourBuild+`,"device":"ada's"`)
	seat := seated.await("login")
	seated.ws.CloseNow()

	for _, who := range []string{`"name":"new"`, `"spectate":true`, `"token":"` + seat.Token + `"`, `"device":"ada's"`} {
		for build, want := range map[string]string{"": wire.NeedsSimulation, "0123456789abcdef": wire.OtherBuild} {
			if got := s.knock(code, fmt.Sprintf(`%s,"simulation":%q`, who, build)).await("error"); got.Code != want {
				t.Errorf("%s with the build %q got %+v", who, build, got)
			}
		}
	}
	back := s.enter(code, ourBuild+`,"token":"`+seat.Token+`"`)
	if back.login.Player.ID != seat.Player.ID || reconnects.Load() != 1 {
		t.Errorf("%s came back as %s, and the hook was asked %d times", seat.Player.ID, back.login.Player.ID, reconnects.Load())
	}
}

func TestShortRequestsAreAnsweredInARelayRoomAndAfterIt(t *testing.T) {
	t.Parallel()
	s := onSockets(t, Config{})
	p := s.enter(s.create(`{"relay":true}`), ourBuild)
	answersShortPing := func() { p.send(`{"type":"ping"}`).await("pong") }
	flip := func(relay bool) {
		p.send(`{"type":"configure","settings":{"relay":%t}}`, relay)
		for s.rooms.all()[0].handle.Relayed() != relay {
			answersShortPing()
		}
	}

	answersShortPing()
	flip(false)
	answersShortPing()
	flip(true)
	p.send(`{"type":"logout"}`).send(`{"type":"start"}`).await("error")
	answersShortPing()
}

// stageNames is a Monitor that notes which stages have been timed in any room.
type stageNames struct {
	noMonitor
	seen sync.Map
}

func (m *stageNames) RoomOpened(string) RoomMonitor { return m }

func (m *stageNames) Ticked(report *TickReport) {
	for i, name := range report.Stages {
		if report.Spent[i] > 0 {
			m.seen.Store(name, true)
		}
	}
}

func (m *stageNames) sorted() (names []string) {
	for name := range m.seen.Range {
		names = append(names, name.(string))
	}
	slices.Sort(names)
	return names
}

func TestRelayMatchReachesHooksAndTheAPIWithNoWorldOnTheServer(t *testing.T) {
	t.Parallel()
	var heard []string
	note := func(parts ...any) { heard = append(heard, strings.TrimSpace(fmt.Sprintln(parts...))) }
	var results Results
	var lateNames sync.Map
	hooks := Hooks{
		RoomCreated:       func(r *Room) { note("created", r.Relayed()) },
		RoomDisposed:      func(*Room) { note("disposed") },
		PlayerJoined:      func(_ *Room, p Player) { note("joined", p.Name) },
		PlayerReconnected: func(_ *Room, p Player) { note("reconnected", p.Name) },
		PlayerLeft:        func(_ *Room, p Player, why LeaveReason) { note("left", p.Name, why) },
		PlayerFinished: func(r *Room, p Player, f Finish) {
			note("finished", p.Name, f.Round, f.Won, f.KillerID == p.ID)
			if f.Won {
				r.EndMatch()
			}
		},
		MatchEnded: func(r *Room, ended Results) {
			note("ended")
			results = ended
			r.Send("prize", 3)
		},
		AllowLateJoin: func(_ context.Context, _ *Room, newcomer Newcomer) error {
			lateNames.Store(newcomer.Name, true)
			return nil
		},
	}
	stages := new(stageNames)
	journals := t.TempDir()
	s := onSockets(t, Config{Hooks: hooks, Monitor: stages, JournalDir: journals})
	code := s.create(`{"relay":true,"public":true,"arenaSize":4000,"gaps":false}`)
	ada := s.play(code, false, wire.Request{Name: "ada"})
	bob := s.play(code, false, wire.Request{Name: "bob"})
	if listed, _ := call[[]wire.Summary](s, http.MethodGet, "/api/rooms", ""); len(listed) != 0 {
		t.Errorf("the list is %+v", listed)
	}

	ada.Send(wire.Request{Kind: wire.KindStart})
	ada.awaitPhase(wire.PhaseCountdown)
	spectator := s.play(code, false, wire.Request{Name: "cy", Spectate: true})
	ada.awaitPhase(wire.PhaseRound)
	ada.rideIntoOwnTrail()
	for _, f := range []*follower{ada, bob, spectator} {
		f.until("the hook's event", func() bool { return slices.Contains(f.events, "prize 3") })
		f.awaitPhase(wire.PhaseMatchOver)
		f.wantLosses(nil)
	}

	var bobID, bobToken string
	bob.until("the standings", func() bool {
		bobID = bob.Me
		bobToken = bob.token
		return len(bob.room.Standings) == 2 && bob.room.Standings[0].ID == bobID && bob.room.Standings[0].Wins == 1
	})
	summary, _ := call[wire.Summary](s, http.MethodGet, "/api/rooms/"+code, "")
	if summary.Result == nil || summary.Result.WinnerID != bobID || len(summary.Result.Players) != 2 {
		t.Errorf("the API's result is %+v", summary.Result)
	}
	s.enter(code, ourBuild+`,"token":"`+bobToken+`"`).send(`{"type":"logout"}`)
	ada.until("bob's leaving", func() bool { return len(ada.room.Members) == 1 })
	s.Shutdown(t.Context())

	want := []string{
		"created true", "joined ada", "joined bob", "finished ada 1 false true", "finished bob 1 true false", "ended",
		"reconnected bob", "left bob logout", "left ada closed", "disposed",
	}
	if !slices.Equal(heard, want) {
		t.Errorf("heard:\n%s", strings.Join(heard, "\n"))
	}
	if results.WinnerID != bobID || results.Places[0].Wins != 1 || results.Standings[0].PlayerID != bobID {
		t.Errorf("the hook got %+v", results)
	}
	if _, asked := lateNames.Load("cy"); !asked {
		t.Error("AllowLateJoin was not asked")
	}
	if got := stages.sorted(); !slices.Equal(got, []string{"encode", "room", "write"}) {
		t.Errorf("the server spent time on %v", got)
	}
	if written, _ := os.ReadDir(journals); len(written) != 0 {
		t.Errorf("the server wrote the journals %v", written)
	}
}

// rideIntoOwnTrail turns round and round until the rider has crashed.
func (f *follower) rideIntoOwnTrail() {
	f.t.Helper()
	for alive := true; alive; {
		turn := wire.Request{Kind: wire.KindSteer}
		f.until("any message", func() bool {
			me := f.Rider(f.Me)
			alive = me != nil && me.Alive()
			if alive {
				turn.Steering.Aim = me.Heading() + 1<<14
				turn.Steering.MaxTurn = 1000
			}
			return true
		})
		f.Send(turn)
	}
}

func TestRelayRoomHasBotsBeyondTheCapAndEarnsNoHighScore(t *testing.T) {
	t.Parallel()
	finished := make(chan Finish, 1)
	hooks := Hooks{PlayerFinished: func(_ *Room, _ Player, f Finish) { finished <- f }}
	s := onSockets(t, Config{MaxBots: new(2), Hooks: hooks})
	ada := s.play(s.create(`{"relay":true,"mode":"classic","bots":5}`), false, wire.Request{Name: "ada"})
	ada.until("five bots", func() bool { return len(ada.room.Members) == 6 })
	if free := s.options.freeBots.Load(); free != 2 {
		t.Errorf("%d of the server's 2 bots are free", free)
	}

	if life := <-finished; life.Score == 0 {
		t.Errorf("the life was %+v", life)
	}
	if scores, _ := call[any](s, http.MethodGet, "/api/scores", ""); strings.Contains(fmt.Sprint(scores), "ada") {
		t.Errorf("the high scores are %v", scores)
	}
}

func TestRelaySwitchEndsDatagramsAndWatchersUntilItIsOffAgain(t *testing.T) {
	t.Parallel()
	d := newDesk(t, Config{UDP: listenUDP(t)})
	code := d.create(`{"mode":"classic","arenaSize":4000}`)
	ada := d.play(code, true, wire.Request{})
	ada.until("datagrams both ways", func() bool { return ada.path.Down && ada.path.Up })
	watcher := d.watch(code)
	watcher.await("gameSettings")
	flip := func(relay bool) {
		ada.Send(wire.Request{Kind: wire.KindStop})
		ada.awaitPhase(wire.PhaseLobby)
		ada.Send(wire.Request{Kind: wire.KindConfigure, Change: &wire.RoomChange{Relay: &relay}})
		ada.until("the switch", func() bool { return ada.room.Relay == relay && ada.Relayed() == relay })
	}

	flip(true)
	watcher.isSentAway(wire.NeedsSimulation, "relay room")
	d.watch(code).isSentAway(wire.NeedsSimulation, "relay room")
	if rooms := d.overview().Rooms; !rooms[0].Relay {
		t.Errorf("the console shows %+v", rooms)
	}
	bob := d.enter(code, ourBuild)
	if got := bob.send(`{"type":"datagrams"}`).await("error"); got.Code != wire.NoDatagrams || !strings.Contains(got.Message, "relay") {
		t.Errorf("a request for datagrams got %+v", got)
	}
	bob.send(`{"type":"logout"}`).send(`{"type":"ping"}`).await("pong")
	ada.Send(wire.Request{Kind: wire.KindStart})
	ada.awaitPhase(wire.PhaseRound)
	ada.turns()
	ada.until("the end of datagrams", func() bool { return !ada.path.Down && slices.Contains(ada.refusals, wire.NoDatagrams) })

	flip(false)
	d.watch(code).await("gameSettings")
	ada.Send(wire.Request{Kind: wire.KindStart})
	ada.awaitPhase(wire.PhaseRound)
	ada.turns()
	ada.wantLosses(nil)
}

func TestLargeRelayStateGetsThroughAtTheDefaultRateLimits(t *testing.T) {
	t.Parallel()
	s := onSockets(t, Config{TrustedProxies: []string{"127.0.0.1"}})
	code := s.create(`{"relay":true,"mode":"snake","arenaSize":4000,"fruitSpacing":50}`)
	donor := s.play(code, false, wire.Request{})
	donor.until("two seconds of play", func() bool { return donor.Tick > 120 })

	joiner := s.play(code, false, wire.Request{})
	joiner.until("the donor's state", func() bool {
		if joiner.received < 200<<10 {
			t.Errorf("the joiner got only %d bytes", joiner.received)
		}
		return true
	})
	joiner.turns()
	joiner.wantLosses(nil)
	donor.wantLosses(nil)
}

// A classroom's address may have a dozen donors at once, so each must cost it under a tenth of its allowance.
func TestLargestRelayStateCostsItsAddressLittle(t *testing.T) {
	onPipes(t, Config{}, func(t *testing.T, s *site) {
		synctest.Wait() // The listener has read the budget by now.
		s.options.budget.Work = budget.NewRate(2*budget.Login, 8*time.Millisecond, time.Second)
		donor := s.enter(s.create(`{"relay":true}`), ourBuild)
		parcel := make([]byte, maxMessageBytes)
		parcel[0] = wire.ParcelMark
		for range 256 {
			for range 4 {
				donor.ws.Write(t.Context(), websocket.MessageBinary, parcel)
			}
			for range ecs.TicksPerUpdate {
				donor.send(`{"type":"update","player":{"angle":1}}`)
				time.Sleep(time.Second / ecs.TickRate)
			}
		}
		donor.send(`{"type":"ping","time":1}`).await("pong")
	})
}

// tickTimes is a Monitor that notes when each tick ran.
type tickTimes struct {
	noMonitor
	times  []time.Time
	latest time.Duration // This is the most that any was late.
}

func (m *tickTimes) RoomOpened(string) RoomMonitor { return m }

func (m *tickTimes) Ticked(report *TickReport) {
	if report.Simulated {
		m.times = append(m.times, time.Now())
		m.latest = max(m.latest, report.Late)
	}
}

func TestRelayRoomRunsAnUpdatesTicksTogetherAndOnTime(t *testing.T) {
	ticks := new(tickTimes)
	onPipes(t, Config{Monitor: ticks}, func(_ *testing.T, s *site) {
		p := s.enter(s.create(`{"relay":true}`), ourBuild)
		for range 20 {
			time.Sleep(50 * time.Millisecond)
			p.send(`{"type":"ping","time":1}`)
		}
	})
	count := len(ticks.times)
	if moments := len(slices.Compact(ticks.times)); count < ecs.TickRate || moments*ecs.TicksPerUpdate != count || ticks.latest > 0 {
		t.Errorf("%d ticks ran at %d moments, up to %v late", count, moments, ticks.latest)
	}
}
