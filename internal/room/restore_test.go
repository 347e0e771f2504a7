package room

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"testing"
	"time"

	"tronio/ecs"
	"tronio/internal/game/setup"
	"tronio/internal/wire"
	"tronio/systems/builtin"
)

func TestSavedSettingsComeBackValidOrAreRefused(t *testing.T) {
	want := setup.Default(builtin.Modes())
	want.Bots = 7
	loose := want
	loose.Mode, loose.BotLevel, loose.Bots = " Party", "NORMAL", 99
	if config, err := Peek(builtin.Modes(), Saving{saved{Version: 1, Kind: Hosted, Settings: loose}}.Bytes()); err != nil || !reflect.DeepEqual(config.Settings, want) {
		t.Errorf("%+v, %v", config.Settings, err)
	}
	for _, arena := range []struct {
		mode              string
		size, seats, bots int
		valid             bool
	}{
		{"classic", 500, 1, 0, true},
		{"classic", 4000, 256, 31, true},
		{"snake", 64_000, 10_000, 10_000, true},
		{"classic", 499, 8, 0, false},
		{"classic", 4001, 8, 0, false},
		{"classic", 4000, 0, 0, false},
		{"classic", 4000, 8, -1, false},
		{"snake", 4000, 257, 0, false},
		{"snake", 4000, 8, 32, false},
		{"snake", 64_001, 8, 0, false},
		{"snake", 64_000, 10_001, 0, false},
		{"snake", 64_000, 8, 10_001, false},
	} {
		want.Mode, want.ArenaSize, want.MaxPlayers, want.Bots = arena.mode, arena.size, arena.seats, arena.bots
		config, err := Peek(builtin.Modes(), Saving{saved{Version: 1, Kind: DropIn, Settings: want}}.Bytes())
		if (err == nil) != arena.valid || arena.valid && !reflect.DeepEqual(config.Settings, want) {
			t.Errorf("%+v: %+v, %v", arena, config.Settings, err)
		}
	}
}

func TestSavedRoomThatNoServerCouldHaveMadeIsRefused(t *testing.T) {
	for name, s := range map[string]saved{
		"an unknown kind":  {Kind: Quick + 1},
		"a tick before 0":  {Kind: Hosted, savedGame: savedGame{Tick: -1}},
		"a tick past 2^52": {Kind: Hosted, savedGame: savedGame{Tick: 1<<52 + 1}},
		"too many seats":   {Kind: DropIn, Seats: make([]savedSeat, 8+setup.MaxSeats+1)},
	} {
		s.Version, s.Settings = 1, setup.Default(builtin.Modes())
		s.Settings.ArenaSize = 1000
		if _, err := Peek(builtin.Modes(), Saving{s}.Bytes()); err == nil {
			t.Errorf("a room with %s was accepted", name)
		}
	}
}

func TestRoundInAnUnknownPhaseIsPlayedAgain(t *testing.T) {
	t.Parallel()
	h := inThirdRound(t)
	saving := h.Checkpoint()
	saving.saved.Match.Phase = ecs.MatchOver + 1
	if err := h.move(saving.Bytes()); err != nil {
		t.Fatal(err)
	}
	h.run(100)
	if h.world().Match.Round != 3 || h.world().Match.Phase != ecs.Countdown {
		t.Errorf("%+v", h.world().Match)
	}
}

// A fuzzer takes minutes to hit on the one digit that matters, so this goes through them all.
func TestSavedRoomWithAnyOneValueWrongIsRefusedOrPlays(t *testing.T) {
	t.Parallel()
	h := newHall(t, 1, Hosted, func(s *wire.RoomSettings) { s.Rounds, s.Teams = 1, 2 })
	for _, device := range []string{"a", "b", "c"} {
		h.enter(wire.Request{Device: device, Address: "home", Shape: "dart"})
	}
	h.enter(wire.Request{Device: "d", Spectate: true, TV: true})
	h.Receive(2, wire.Request{Kind: wire.KindSeat})
	h.Receive(2, wire.Request{Kind: wire.KindChat, Text: "hello"})
	for h.Receive(1, wire.Request{Kind: wire.KindStart}); h.world().Match.Phase != ecs.Round; {
		h.run(2)
	}
	h.Receive(1, wire.Request{Kind: wire.KindAction, Action: ecs.Jump})
	h.Receive(1, wire.Request{Kind: wire.KindSteer})
	h.Receive(2, wire.Request{Kind: wire.KindLogout, Seat: 1})
	h.Receive(2, wire.Request{Kind: wire.KindSeat})
	h.run(2)
	samples := [][]byte{h.Checkpoint().Bytes(), h.Save().Bytes()}
	h.world().Rider(0).Wins++
	h.EndMatch()
	h.run(4)
	h.Receive(1, wire.Request{Kind: wire.KindLogout}) // the winner
	h.run(2)
	samples = append(samples, h.Save().Bytes())

	field := regexp.MustCompile(`"(\w+)":`)
	for i, sample := range samples {
		tried := map[string]bool{}
		lobbyFrom := bytes.Index(sample, []byte(`"hostId":`))
		lobbyTo := bytes.Index(sample, []byte(`"tick":`))
		for _, at := range field.FindAllSubmatchIndex(sample, -1) {
			name := string(sample[at[2]:at[3]])
			// The last sample has all of the lobby's fields, and they do not depend on the world.
			if tried[name] || i < len(samples)-1 && at[0] > lobbyFrom && at[0] < lobbyTo {
				continue
			}
			tried[name] = true
			for _, value := range []any{-99_999, 0, 9, int64(math.MaxInt64), true, false, "null", `"?"`} {
				// The old value stays, under a name that nothing reads.
				wrong := slices.Concat(sample[:at[1]], fmt.Appendf(nil, `%v,"old":`, value), sample[at[1]:])
				t.Run(fmt.Sprintf("%s=%v", name, value), func(t *testing.T) { refusesOrPlays(t, wrong) })
			}
		}
	}
}

func FuzzSavedRoomIsRefusedOrPlays(f *testing.F) {
	for _, mode := range builtin.Modes().Names() {
		config := Config{Kind: Hosted, Settings: setup.Default(builtin.Modes()), NewID: serialIDs(), NewToken: serialIDs()}
		if mode == "snake" {
			config.Kind, config.Settings.ArenaSize = DropIn, 3000
		}
		config.Settings.Mode, config.Settings.Bots, config.Settings.BotLevel = mode, 1, "easy"
		r := New(config)
		r.Join(1, wire.Request{})
		r.Receive(1, wire.Request{Kind: wire.KindStart})
		for range 4 {
			r.Tick(time.Unix(1, 0))
		}
		f.Add(r.Checkpoint().Bytes())
		f.Add(r.Save().Bytes())
	}
	f.Fuzz(refusesOrPlays)
}

func serialIDs() func() string {
	serial := 0
	return func() string { serial++; return fmt.Sprintf("00000000-0000-4000-8000-%012d", serial) }
}

// refusesOrPlays checks that a room which Peek accepts seats its people, plays and can move again.
func refusesOrPlays(t *testing.T, data []byte) {
	config, err := Peek(builtin.Modes(), data)
	if err != nil || config.Settings.Bots > setup.MaxSeats || config.Settings.ArenaSize > 2*setup.MaxArenaSize {
		return // the largest arenas would only slow the search
	}
	// A server's IDs are random, so a new one is never among the saved ones.
	serial := serialIDs()
	config.NewID = func() string { return "fedcba98" + serial()[8:] }
	config.NewToken = config.NewID
	r, _ := Restore(config, data, time.Unix(1, 0))
	for i, p := range r.lobby.Players() {
		if !p.IsBot() && p.Seat == 0 && !r.Resume(ConnID(i+1), wire.Request{Token: p.Guest.Token, Binary: i % 2 * wire.BinaryVersion}) {
			t.Fatalf("%q has lost its seat", p.Name)
		}
	}
	r.Join(0, wire.Request{Spectate: true, Binary: wire.BinaryVersion})
	for tick := range 8 {
		r.Tick(time.Unix(int64(1+tick), 0))
		r.Flush()
	}
	if _, err := Peek(builtin.Modes(), r.Save().Bytes()); err != nil {
		t.Fatal("it cannot move again:", err)
	}
	r.Receive(1, wire.Request{Kind: wire.KindLogout})
	r.Tick(time.Unix(9, 0))
}
