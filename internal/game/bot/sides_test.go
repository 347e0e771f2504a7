package bot

import (
	"testing"

	"tronio/ecs"
	"tronio/systems"
)

// openFloor returns a large classic arena with a normal bot in slot 0, and a rider in slot 1 that nobody steers.
func openFloor(t *testing.T, seed uint64) *game {
	settings := ecs.Classic()
	settings.ArenaSize = 3000
	g := newGame(t, settings, seed, Normal)
	g.World.AddRider(1)
	return g
}

// The bot is alone in the one game, and in the other has company that it should take no notice of.
func TestBotRidesAsIfAloneBesideAMateAHeldRiderOrAGhost(t *testing.T) {
	t.Parallel()
	for name, company := range map[string]func(*ecs.World){
		"a rival": func(*ecs.World) {},
		"a mate":  func(w *ecs.World) { w.SetTeam(0, 1); w.SetTeam(1, 1) },
		"held":    func(w *ecs.World) { w.Rider(1).Waits = true },
		"a ghost": func(w *ecs.World) { w.Kill(w.Rider(1), ecs.Hit{Owner: ecs.Nobody}); w.Haunt(w.Rider(1)) },
	} {
		alone, together := openFloor(t, 1), openFloor(t, 1)
		together.World.Spawn(1, ecs.Point{X: 1650, Y: 1400}, 1<<14)
		together.World.Rider(1).Age = mercyTicks
		company(together.World)
		for _, g := range []*game{alone, together} {
			g.World.Spawn(0, ecs.Point{X: 1400, Y: 1500}, 0)
			g.play(2 * ecs.TickRate)
		}
		if same := *alone.World.Rider(0).Trail == *together.World.Rider(0).Trail; same == (name == "a rival") {
			t.Errorf("%s: the same ride as alone is %t", name, same)
		}
	}
}

func TestBotKeepsOffAGhostsWallBeforeItIsSolid(t *testing.T) {
	t.Parallel()
	settings := ecs.Party(16)
	settings.Set(systems.Party.Option("ghosts"), 1)
	settings.Set(systems.Party.Option("jump"), 0)
	for seed := range uint64(30) {
		g := newGame(t, settings, seed, Normal, Normal, Normal)
		g.bots = g.bots[:1]
		w := g.World
		for w.Match.Phase != ecs.Round {
			g.play(1)
		}
		w.Kill(w.Rider(1), ecs.Hit{Owner: ecs.Nobody})
		w.Haunt(w.Rider(1))
		// It turns solid across the bot's way too late for a bot that has not seen it coming.
		me := w.Rider(0)
		middle := me.Head().Ahead(me.Heading, 140)
		w.AddItem(ecs.Item{
			Kind: "ghostWall", At: middle.Ahead(me.Heading+1<<14, 200), Until: w.Tick + 24,
			Flight: ecs.Flight{From: middle.Ahead(me.Heading-1<<14, 200), Owner: 1},
		})
		g.play(45)
		if !w.Rider(0).Alive {
			t.Errorf("seed %d: the bot crashed", seed)
		}
	}
}

func TestBlastSparesTheThrowersMates(t *testing.T) {
	t.Parallel()
	g := newGame(t, ecs.Party(8), 1, Normal, Normal, Normal, Normal)
	g.bots = nil
	w := g.World
	for w.Match.Phase != ecs.Round {
		g.play(1)
	}
	w.SetTeam(0, 1)
	w.SetTeam(1, 1)
	centre := ecs.Point{X: 1000, Y: 1000}
	for slot := range ecs.Slot(3) {
		w.ClearTrail(slot)
		w.Spawn(slot, centre.Plus(ecs.Point{Y: 30 * float32(slot)}), 0)
	}
	w.AddItem(ecs.Item{Kind: "charge", At: centre, Until: w.Tick + 1, Flight: ecs.Flight{From: centre, Owner: 0}})
	g.play(2)
	if thrower, mate, rival := w.Rider(0).Alive, w.Rider(1).Alive, w.Rider(2).Alive; thrower || !mate || rival {
		t.Errorf("alive: the thrower %t, its mate %t, a rival %t", thrower, mate, rival)
	}
}
