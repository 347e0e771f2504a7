package playtest

import (
	"testing"

	"tronio/ecs"
	"tronio/internal/game/setup"
	"tronio/internal/room"
	"tronio/internal/wire"
	"tronio/systems/builtin"
)

// emptyHanded plays a party match of twelve, and returns how many end it with none of what takes it.
func emptyHanded(t testing.TB, scoring string, seed uint64) (players int, result *wire.Result) {
	const crowd = 12
	settings := setup.Default(builtin.Modes())
	settings.MaxPlayers = crowd
	settings.Scoring = scoring
	g := newTable(t, room.Hosted, settings, crowd, seed)
	g.room.Receive(screen, wire.Request{Kind: wire.KindStart})
	for g.match == nil || g.match.Result == nil {
		g.tick()
		if g.now > 60*ecs.Minute {
			t.Fatalf("seed %d: the match does not end: %+v", seed, g.match)
		}
	}

	result = g.match.Result
	if len(result.Players) != crowd || result.Ending != wire.EndedByTarget {
		t.Fatalf("seed %d: %+v", seed, result)
	}
	for _, p := range result.Players {
		if scoring == wire.ByPoints && p.Points == 0 || scoring == wire.ByWins && p.Wins == 0 {
			players++
		}
	}
	return players, result
}

func TestAtMostOneOfTwelveEndsAMatchOnPointsWithNone(t *testing.T) {
	t.Parallel()
	for seed := range uint64(2) {
		if players, result := emptyHanded(t, wire.ByPoints, seed); players > 1 {
			t.Errorf("seed %d: %d have none: %+v", seed, players, result.Players)
		}
	}
}

// BenchmarkEmptyHanded measures no speed: it counts those who have nothing after each of 20 matches.
func BenchmarkEmptyHanded(b *testing.B) {
	const matches = 20
	for _, scoring := range []string{wire.ByWins, wire.ByPoints} {
		b.Run(scoring, func(b *testing.B) {
			for b.Loop() {
				sum, most, rounds := 0, 0, 0
				for seed := range uint64(matches) {
					players, result := emptyHanded(b, scoring, seed)
					sum += players
					most = max(most, players)
					rounds += int(result.Rounds)
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(float64(sum)/matches, "mean-players")
				b.ReportMetric(float64(most), "most-players")
				b.ReportMetric(float64(rounds)/matches, "rounds/match")
			}
		})
	}
}
