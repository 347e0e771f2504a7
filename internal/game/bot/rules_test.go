package bot_test

import (
	"testing"

	"tronio/ecs"
	"tronio/internal/game/bot"
	"tronio/systems"
)

// rideUntil has normal bots play a mode until something holds, and fails if that takes too long.
func rideUntil(t *testing.T, mode *systems.Mode, riders int, seconds int64, holds func(*ecs.World) bool) {
	t.Helper()
	w, err := ecs.NewWorld(mode.Settings(riders), 1)
	if err != nil {
		t.Fatal(err)
	}
	sim := systems.New(w)
	guide := bot.NewGuide(sim)
	var bots []*bot.Bot
	for slot := range ecs.Slot(riders) {
		if err := w.AddRider(slot); err != nil {
			t.Fatal(err)
		}
		bots = append(bots, guide.New(slot, bot.Normal, 1))
	}

	for !holds(w) {
		if w.Tick > seconds*ecs.TickRate {
			t.Fatalf("it has not come about in %d s", seconds)
		}
		inputs := ecs.Inputs{StartMatch: true}
		if !mode.InRounds() || w.Match.Phase == ecs.Round {
			for _, b := range bots {
				b.Drive(w, &inputs, func() bool { return true })
			}
		}
		sim.Step(inputs)
	}
	t.Logf("it came about after %d s", w.Tick/ecs.TickRate)
}

func TestBotsDropWallsAsGhosts(t *testing.T) {
	party := systems.Party.With(map[string]float64{"ghosts": 1})
	rideUntil(t, party, 8, 120, func(w *ecs.World) bool { return w.CountOf("ghostWall") > 0 })
}

func TestBotsLeaveFloorThatIsToGo(t *testing.T) {
	classic := systems.Classic.With(map[string]float64{"growth": 1, "arenaSize": 2000})
	rideUntil(t, classic, 4, 240, func(w *ecs.World) bool { return w.Settings.ArenaSize == 1000 })
}
