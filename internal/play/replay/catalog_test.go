package replay

import (
	"testing"

	"tronio/ecs"
	"tronio/internal/room"
	"tronio/internal/wire"
	"tronio/systems"
)

func countRecords(file []byte, wanted byte) (count int) {
	for kind, _, rest, ok := cutRecord(recordsOf(file)); ok; kind, _, rest, ok = cutRecord(rest) {
		if kind == wanted {
			count++
		}
	}
	return count
}

type warmth struct {
	Heat  float32      `power:"heat"`
	Until ecs.Deadline `power:"warmUntil"`
}

// volcano is a mode that no reader has. Each second it erupts, and speeds the riders up for a while.
func volcano() *systems.Mode {
	warm := ecs.NewComponent[warmth]("warm")
	lava := &systems.Item{Name: "lava", Shape: systems.Ring}
	eruption := &systems.Effect{Name: "eruption", Marker: true}
	smoke := &systems.Effect{Name: "smoke"}
	rule := &systems.Rule{
		Name:       "erupt",
		Components: []ecs.AnyComponent{warm},
		Items:      []*systems.Item{lava},
		Effects:    []*systems.Effect{smoke, eruption},
		Update: func(w *ecs.World) {
			if w.Tick%ecs.TickRate != 0 {
				return
			}
			at := w.RandomPoint(100)
			lava.Add(w, ecs.Item{At: at, Until: w.Tick + 100, Growth: ecs.Growth{FromSize: 5, Size: 50}})
			eruption.Show(w, ecs.Nobody, at, 0)
			smoke.Show(w, ecs.Nobody, at, 0)
			for r := range w.Living() {
				warm.Set(w, r, warmth{Heat: 1 + float32(w.Random())/2, Until: ecs.Deadline(w.Tick + 25)})
			}
		},
		Speed: func(w *ecs.World, r *ecs.Rider) float32 {
			if state := warm.Of(w, r); state != nil {
				return state.Heat
			}
			return 1
		},
	}
	return &systems.Mode{Name: "volcano", Rules: []*systems.Rule{systems.Rounds, systems.LastRiding, rule}}
}

func TestModeFromElsewherePlaysFromItsFileAlone(t *testing.T) {
	t.Parallel()
	s := newSession(t, room.Hosted, volcano(), 3000, 4, 0)
	s.playRoughly(40)
	s.checkFiles()

	info := open(t, s.files[1]).Info
	markers := map[string]int{}
	for _, marker := range info.Markers {
		markers[marker.Kind]++
	}
	if info.Mode != "volcano" || info.Kind != kindMatch || len(info.Rounds) == 0 || markers["eruption"] < 10 || markers["smoke"] > 0 {
		t.Errorf("%+v has the rounds %v and the markers %v", info.Summary, info.Rounds, markers)
	}
	if n := countRecords(s.files[1], recordCatalog); n != 1 {
		t.Errorf("it has its catalog %d times", n)
	}
}

func TestSeekAndKillCamGetTheCatalogOfTheirTime(t *testing.T) {
	s := newSession(t, room.Hosted, volcano(), 4000, 3, 0)
	s.do(wire.KindStart)
	s.run(2*snapshotTicks + 40)
	changedAt := s.live.Tick
	rules := s.live.Rules
	rules.Catalog.Label = "Etna"
	s.Observe(&wire.Settings{Type: wire.TypeSettings, Rules: rules}, 0)
	for _, message := range s.live.Snapshot() {
		s.Observe(message, 0)
	}

	check := func(p *Player, ticks ...int64) {
		t.Helper()
		for _, tick := range ticks {
			want := "Volcano"
			if tick > changedAt {
				want = "Etna"
			}
			if got := rulesAt(p, tick).Catalog.Label; got != want {
				t.Errorf("%d ticks after the change it is %s", tick-changedAt, got)
			}
		}
	}
	for range 3 {
		s.run(snapshotTicks * 2 / 3)
		recent, err := s.Recent()
		if err != nil {
			t.Fatal(err)
		}
		check(recent, recent.Info.FirstTick, recent.Info.LastTick)
	}
	p := s.onlyFile()
	check(p, p.Info.LastTick, changedAt-10, changedAt+10, 0, changedAt+snapshotTicks+10)
	if n := countRecords(s.files[1], recordCatalog); n != 2 {
		t.Errorf("it has %d catalogs", n)
	}
}
