package profiling

import (
	"crypto/rand"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"

	"tronio/ecs"
	"tronio/internal/crew"
	"tronio/internal/game/bot"
	"tronio/internal/game/setup"
	"tronio/internal/room"
	"tronio/internal/wire"
	"tronio/systems"
	"tronio/systems/builtin"
)

// BenchmarkBots is a whole tick of a classic room with 32 bots of one level: their
// thinking, the systems and the messages, but no encoding.
func BenchmarkBots(b *testing.B) {
	for _, level := range bot.LevelNames {
		b.Run("level="+level, func(b *testing.B) {
			arena, _ := botArena("classic", level)
			var took []time.Duration
			for b.Loop() {
				took = append(took, timed(1, func() { arena.Tick(time.Time{}); arena.Flush() }))
			}
			slices.Sort(took)
			b.ReportMetric(float64(took[len(took)*99/100]), "p99-ns/tick")
		})
	}
}

// BenchmarkSnakeCrowd is the same for the largest arena, with 9,999 normal bots that have all the
// time that they want. It starts 3 s into play. Give it a fixed count, such as -benchtime 60x,
// since the snakes go on growing.
func BenchmarkSnakeCrowd(b *testing.B) {
	settings := setup.Default(builtin.Modes())
	settings.Mode = "snake"
	settings.ArenaSize = 64_000
	settings.MaxPlayers = 10_000
	settings.Bots = 9_999
	useEveryCore := func(sim *systems.Simulation) { sim.World.Crew = new(crew.Crew) }
	arena := room.New(room.Config{Settings: settings, Seed: 1, NewID: uuid.NewString, NewToken: rand.Text, Instrument: useEveryCore})
	arena.Join(1, wire.Request{Spectate: true})
	tick := func() {
		arena.Tick(time.Time{})
		arena.Flush()
	}
	for range 3 * ecs.TickRate {
		tick()
	}
	for b.Loop() {
		tick()
	}
}

// botArena returns a room of 32 bots and a spectator, well into play, and its latest update.
func botArena(mode, level string) (arena *room.Room, update wire.Message) {
	settings := setup.Default(builtin.Modes())
	settings.Mode, settings.ArenaSize, settings.Bots, settings.BotLevel = mode, 4000, 32, level
	arena = room.New(room.Config{Settings: settings, Seed: 1, NewID: uuid.NewString, NewToken: rand.Text})
	arena.Join(1, wire.Request{Spectate: true})
	for range 1200 {
		arena.Tick(time.Time{})
		for _, send := range arena.Flush() {
			update = send.Messages[len(send.Messages)-1]
		}
	}
	return arena, update
}
