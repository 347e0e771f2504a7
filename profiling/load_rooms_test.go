package profiling

import (
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"tronio/ecs"
	"tronio/internal/net/dial"
	"tronio/internal/wire"
	"tronio/internal/wire/wirejson"
	"tronio/systems"
	"tronio/transport"
)

func TestLoadTestPlaysRoomsOfEveryMode(t *testing.T) {
	url, _ := serveGame(t, transport.Config{})
	socket, _ := dial.SocketURL(url)
	modes, err := dial.Modes(t.Context(), socket)
	if err != nil || len(modes) == 0 {
		t.Fatal(modes, err)
	}
	var tests sync.WaitGroup
	for i, mode := range modes {
		tests.Go(func() {
			// The third client is alone in its room.
			settings := ` '{"mode":"` + mode.Name + `","maxPlayers":2}' `
			codec := []string{wireJSON, wireBinary}[i%2]
			report, err := LoadTest(t.Context(), LoadConfig{URL: url, Clients: 3, RoomSettings: settings, Wire: codec, Duration: time.Second})
			if err != nil || report.Failure != "" || report.Rooms != 2 || report.RoundShare == 0 {
				t.Errorf("%s: %v\n%+v", mode.Name, err, report)
			}
		})
	}
	tests.Wait()
}

func TestLoadTestPlaysRelayRoomsOnEveryWire(t *testing.T) {
	url, _ := serveGame(t, transport.Config{})
	for _, codec := range []string{wireJSON, wireBinary, wireUDP} {
		settings := `{"relay":true,"mode":"classic","maxPlayers":2}`
		report, err := LoadTest(t.Context(), LoadConfig{URL: url, Clients: 3, RoomSettings: settings, Wire: codec, Duration: 500 * time.Millisecond})
		if err != nil || report.Failure != "" || report.Clients != 3 || report.RoundShare == 0 {
			t.Errorf("%s: %v\n%+v", codec, err, report)
		}
	}
}

func TestLoadTestSaysWhyARoomDoesNotPlay(t *testing.T) {
	url, _ := serveGame(t, transport.Config{})
	socket, _ := dial.SocketURL(url)
	room, err := dial.CreateRoom(t.Context(), socket, &wire.RoomChange{}, dial.Credentials{})
	if err != nil {
		t.Fatal(err)
	}
	for address, want := range map[string]string{room: "never left its lobby", url + "/?room=ZZZZZ": `no room with the code "ZZZZZ"`} {
		report, err := LoadTest(t.Context(), LoadConfig{URL: address, Clients: 1, Wire: wireBinary, Duration: time.Millisecond})
		if err != nil || !strings.Contains(report.Failure, want) {
			t.Errorf("want %q: %v\n%+v", want, err, report)
		}
	}
}

func TestHostStartsEachMatchAndPressesTheModesButtons(t *testing.T) {
	p := new(pilot)
	p.learnRules(&systems.Catalog{Rounds: true, Rules: []systems.RuleEntry{
		{Move: &systems.MoveEntry{Button: "dash"}}, {Pickup: &systems.PickupEntry{Button: "fire"}}, {Pickup: &systems.PickupEntry{}},
	}})
	start := []wire.Request{{Kind: wire.KindReady, Ready: true}, {Kind: wire.KindStart}}
	presses := []wire.Request{{Kind: wire.KindAction, Action: ecs.Dash}, {Kind: wire.KindAction, Action: ecs.Fire}}
	for _, step := range []struct {
		phase string
		want  []wire.Request
	}{{wire.PhaseLobby, start}, {wire.PhaseLobby, nil}, {wire.PhaseCountdown, nil}, {wire.PhaseRound, presses}, {wire.PhaseMatchOver, start}} {
		p.learnRoom(wirejson.Gist{Code: "K7QXM", Phase: step.phase, HostID: "me"}, "me")
		var sent []wire.Request
		for nth := range int64(2 * pressEvery) {
			sent = append(sent, p.roomRequests(nth, false)...)
		}
		if !slices.Equal(sent, step.want) {
			t.Errorf("in %s: %+v", step.phase, sent)
		}
	}
}

func TestWrongRoomSettingsAreNamed(t *testing.T) {
	url, _ := serveGame(t, transport.Config{})
	for settings, want := range map[string]string{
		"party": "must be JSON", `{"mode":"chess"}`: "mode", `{"maxPlayers":99}`: "maxPlayers", `{"bots":"two"}`: "bots",
		`{"colour":"red"}`: "colour", `{"speeed":3}`: "speeed", `{"locked":true}`: "lock",
	} {
		_, err := LoadTest(t.Context(), LoadConfig{URL: url, Clients: 1, Duration: time.Millisecond, RoomSettings: settings})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", settings, err)
		}
	}
}

func TestClientOnFootRunsRoundASquareOnlyInARound(t *testing.T) {
	p := new(pilot)
	p.learnRules(&systems.Catalog{Rounds: true, OnFoot: true})
	for phase, wantAims := range map[string]int{wire.PhaseCountdown: 1, wire.PhaseRound: 4} {
		p.learnRoom(wirejson.Gist{Code: "K7QXM", Phase: phase}, "me")
		aims := map[ecs.Heading]bool{}
		var at ecs.Point
		for nth := range int64(4 * sideInputs) {
			steering := p.steering(0, nth)
			aims[steering.Aim] = true
			at = at.Ahead(steering.Aim, float64(steering.Throttle)/ecs.FullThrottle)
		}
		if isBack := at.Distance(ecs.Point{}) < 0.1; len(aims) != wantAims || isBack != (phase == wire.PhaseRound) {
			t.Errorf("in %s it has %d aims, and ends at %v", phase, len(aims), at)
		}
	}
}
