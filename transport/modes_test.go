package transport

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"tronio/ecs"
	"tronio/internal/measure/journal"
	"tronio/internal/wire"
	"tronio/systems"
	"tronio/systems/builtin"
)

var (
	mudDepth = ecs.Number("mudDepth", 0.5, 0, 0.9, "How much mud slows")
	muddy    = &systems.Mode{Name: "muddy", Rules: []*systems.Rule{systems.Jump, {
		Name:    "mud",
		Options: []*ecs.Option{mudDepth},
		Speed:   func(w *ecs.World, _ *ecs.Rider) float32 { return 1 - mudDepth.Float(w) },
	}}}
)

func TestModesAreListedWithTheDefaultsThatTheServerHas(t *testing.T) {
	config := Config{Modes: []*systems.Mode{muddy}, Mode: "muddy", Options: map[string]float64{"jump-cooldown": 100}}
	onPipes(t, config, func(t *testing.T, s *site) {
		response, err := s.http().Get("http://game.test/api/modes")
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		var modes []wire.ModeEntry
		if err := json.NewDecoder(response.Body).Decode(&modes); err != nil {
			t.Fatal(err)
		}

		var names, jumpers []string
		for _, mode := range modes {
			names = append(names, mode.Name)
			if mode.Default != (mode.Name == "muddy") {
				t.Errorf("%s has default %v", mode.Name, mode.Default)
			}
			for _, o := range mode.Options {
				if o.Label == "" || o.Default < o.Min || o.Default > o.Max {
					t.Errorf("%s has %+v", mode.Name, o)
				}
				if o.Name == "jumpCooldown" && o.Default == 100 {
					jumpers = append(jumpers, mode.Name)
				}
			}
		}
		if !slices.Equal(names, append(builtin.Modes().Names(), "muddy")) || !slices.Contains(jumpers, "party") || !slices.Contains(jumpers, "muddy") {
			t.Errorf("of %v, %v have the cooldown that was set", names, jumpers)
		}
	})
}

func TestOwnModeIsServedInArenasAndRoomsWithItsOptions(t *testing.T) {
	config := Config{Modes: []*systems.Mode{muddy}, Options: map[string]float64{"mudDepth": 0.2}}
	onPipes(t, config, func(t *testing.T, s *site) {
		dropIn := s.open("/socket?mode=muddy").listen().send(`{"type":"login"}`)
		hosted := s.enter(s.create(`{"mode":"muddy","mudDepth":0.75}`), `"name":"a"`)
		for p, want := range map[*peer]float32{dropIn: 4, hosted: 1.25} {
			p.await(wire.TypeUpdate)
			if riders := p.await(wire.TypeUpdate).Players; len(riders) != 1 || riders[0].Speed != want {
				t.Errorf("%+v, want a speed of %g", riders, want)
			}
		}

		lost := s.open("/socket?mode=chess").listen().send(`{"type":"login"}`)
		if got := lost.await(wire.TypeError).Message; !strings.Contains(got, "classic, snake or muddy") {
			t.Error(got)
		}
	})
}

func TestUnsoundModeOrOptionStopsTheServerFromStarting(t *testing.T) {
	for want, config := range map[string]Config{
		"Modes: two modes":                   {Modes: []*systems.Mode{muddy, muddy}},
		"Modes: Judge":                       {Modes: []*systems.Mode{{Name: "endless", Rules: []*systems.Rule{systems.Rounds}}}},
		"Mode: classic or snake":             {Mode: "zones"},
		"Options: jumpTicks":                 {Options: map[string]float64{"jumpTick": 9}},
		"Options: rounds must be from 1":     {Options: map[string]float64{"roundsToWin": 20}},
		"Options: spawnMargin must be from":  {ArenaSize: 500, Options: map[string]float64{"spawnMargin": 300}},
		"Options: jumpCooldown must be at l": {Options: map[string]float64{"jumpTicks": 900}},
	} {
		field, problem, _ := strings.Cut(want, ": ")
		_, err := config.resolve()
		if wrong, ok := errors.AsType[*ConfigError](err); !ok || wrong.Field != field || !strings.Contains(wrong.Problem, problem) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestRuleThatPanicsClosesItsRoomAloneAndLeavesAJournalThatGetsThere(t *testing.T) {
	const fatalTick = 91
	broken := &systems.Mode{Name: "broken", Rules: []*systems.Rule{{Name: "fault", Update: func(w *ecs.World) {
		if w.Tick == fatalTick {
			panic("a fault in a rule")
		}
	}}}}
	dir := t.TempDir()
	s := onSockets(t, Config{Modes: []*systems.Mode{broken}, JournalDir: dir})
	bystander := s.join(`"name":"a"`)
	if code := s.open("/socket?mode=broken").listen().send(`{"type":"login"}`).closeCode(); code != websocket.StatusInternalError {
		t.Errorf("it was closed with %v", code)
	}
	bystander.keepsUp(60)
	bystander.ws.CloseNow()
	s.Shutdown(t.Context())

	paths, _ := filepath.Glob(filepath.Join(dir, "*"))
	lengths := map[string]int64{}
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		j, err := journal.Read(text, append(builtin.Modes(), broken))
		if err != nil {
			t.Fatal(err)
		}
		lengths[j.Settings.Mode] = j.Ticks
	}
	if lengths["broken"] != fatalTick {
		t.Errorf("the journals have %v ticks", lengths)
	}
}
