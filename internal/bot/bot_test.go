package bot

import (
	"testing"

	"tronio/ecs"
	"tronio/systems"
)

type game struct {
	*systems.Simulation
	bots []*Bot
}

func newGame(t testing.TB, size float32, seed uint64, bots int) *game {
	t.Helper()
	settings := ecs.Classic()
	settings.ArenaSize = size
	w, err := ecs.NewWorld(settings, seed)
	if err != nil {
		t.Fatal(err)
	}
	g := &game{Simulation: systems.Classic(w)}
	for slot := range ecs.Slot(bots) {
		w.AddRider(slot)
		g.bots = append(g.bots, New(slot, seed))
	}
	return g
}

// play runs some ticks, and returns the deaths.
func (g *game) play(ticks int) (deaths []ecs.Death) {
	for range ticks {
		var inputs ecs.Inputs
		for _, b := range g.bots {
			b.Drive(g.World, &inputs)
		}
		if delta := g.Step(inputs); delta != nil {
			deaths = append(deaths, delta.Deaths...)
		}
	}
	return deaths
}

func TestBotAloneOutlivesAStraightRiderManyTimes(t *testing.T) {
	t.Parallel()
	deaths := 0
	for seed := range uint64(10) {
		deaths += len(newGame(t, 1000, seed, 1).play(3600))
	}
	// A straight ride across this arena takes at most 3 s.
	if life := 600.0 / float64(deaths+10); life < 12 {
		t.Errorf("a life lasts %.1f s on average", life)
	} else {
		t.Logf("a life lasts %.1f s on average", life)
	}
}

func TestBotCutsOffARiderThatGoesStraight(t *testing.T) {
	t.Parallel()
	kills, crashes := 0, 0
	const games = 100
	for seed := range uint64(games) {
		g := newGame(t, 3000, seed, 1)
		g.World.AddRider(1)
		// The bot starts ahead and to the side, facing any way.
		g.World.Spawn(1, ecs.Point{X: 100, Y: 1500}, 0)
		g.World.Spawn(0, ecs.Point{X: 650, Y: 1250}, ecs.Heading(seed*655))
		for _, death := range g.play(300) {
			if death.Slot == 0 {
				crashes++
			} else if death.Owner == 0 {
				kills++
			}
		}
	}
	if t.Logf("%d kills and %d crashes", kills, crashes); kills < games*3/4 || crashes > games/10 {
		t.Fail()
	}
}

func TestBotsRespawnAndPlayTheSameGameFromOneSeed(t *testing.T) {
	t.Parallel()
	first, second := newGame(t, 1000, 7, 4), newGame(t, 1000, 7, 4)
	deaths := first.play(7200)
	if second.play(7200); first.World.Hash() != second.World.Hash() || len(deaths) <= 4 {
		t.Errorf("%d deaths; hashes %x and %x", len(deaths), first.World.Hash(), second.World.Hash())
	}
	t.Logf("%d deaths", len(deaths))
}
