package playtest

import (
	"slices"
	"testing"

	"tronio/ecs"
	"tronio/internal/game/setup"
	"tronio/internal/room"
	"tronio/internal/wire"
	"tronio/systems"
)

// classicArena returns the settings of the default drop-in arena. Without growth and the held
// start it is the arena that the players are calibrated in.
func classicArena(t testing.TB, roomToRide bool) wire.RoomSettings {
	modes := systems.Modes{systems.Classic}
	s := setup.Default(modes)
	s.ArenaSize = 1000
	s.Bots = 3
	s.MaxPlayers = 32
	for _, rule := range []*systems.Rule{systems.Growth, systems.GetReady} {
		s.Options[rule.Name] = ecs.Switch(roomToRide)
	}
	s, err := setup.CheckDropIn(modes, s)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// rides is how the lives of some players went.
type rides struct {
	seconds []float64 // These are sorted.
	causes  map[string]int
}

func (r rides) median() float64 { return r.seconds[len(r.seconds)/2] }

// ride has players drop in together and ride again after each crash, for three minutes on each seed.
func ride(t testing.TB, settings wire.RoomSettings, players int, seeds uint64) rides {
	r := rides{causes: map[string]int{}}
	for seed := range seeds {
		g := newTable(t, room.DropIn, settings, players, seed)
		for range 3 * ecs.Minute {
			g.tick()
		}
		r.seconds = append(r.seconds, g.lives...)
		for cause, count := range g.causes {
			r.causes[cause] += count
		}
	}
	slices.Sort(r.seconds)
	return r
}

func TestEightPlayersLiveAbout4SecondsInAFixedArena(t *testing.T) {
	t.Parallel()
	if median := ride(t, classicArena(t, false), 8, 1).median(); median < 3.2 || median > 4.2 {
		t.Errorf("the median life is %.1f s, so the players are no longer those that the figures are for", median)
	}
}

func TestEightPlayersLive9SecondsInTheDefaultArena(t *testing.T) {
	t.Parallel()
	if median := ride(t, classicArena(t, true), 8, 3).median(); median < 9 {
		t.Errorf("the median life is %.1f s", median)
	}
}

// BenchmarkLife measures no speed: it gives the lives of scripted players in an hour of classic.
func BenchmarkLife(b *testing.B) {
	for _, c := range []struct {
		name       string
		players    int
		roomToRide bool
	}{{"eight-fixed", 8, false}, {"eight", 8, true}, {"one-and-three-bots", 1, true}} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				r := ride(b, classicArena(b, c.roomToRide), c.players, 20)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(float64(len(r.seconds)), "lives")
				b.ReportMetric(r.median(), "median-s/life")
				for cause, count := range r.causes {
					b.ReportMetric(100*float64(count)/float64(len(r.seconds)), "%-"+cause)
				}
			}
		})
	}
}
