package systems_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"tronio/ecs"
	"tronio/systems"
)

// ownRule returns an arena of two riders, in a mode whose own rule does something to the first on tick 10.
func ownRule(t *testing.T, mode systems.Mode, rule systems.Rule, do func(*ecs.World, *ecs.Rider)) *arena {
	rule.Name = "own"
	rule.Stage = systems.AfterScore
	rule.Update = func(w *ecs.World) {
		if w.Tick == 10 {
			do(w, w.Rider(0))
		}
	}
	mode.Name = "mine"
	mode.Rules = append(mode.Rules, &rule)
	w, _ := ecs.NewWorld(mode.Settings(2), 1)
	sim, err := mode.Start(w)
	if err != nil {
		t.Fatal(err)
	}
	return (&arena{World: w, t: t, sim: sim}).place(0, 100, 100, 0).place(1, 100, 500, 0)
}

func TestRuleThatDoesWhatClientsCannotBeToldIsStoppedWithWhatToMend(t *testing.T) {
	coin := &systems.Item{Name: "coin", Lies: true}
	dart := &systems.Item{Name: "dart"}
	ping := &systems.Effect{Name: "ping"}
	purse := ecs.NewComponent[struct{ Coins int32 }]("purse")
	declared := systems.Rule{Items: []*systems.Item{coin, dart}, Effects: []*systems.Effect{ping}}
	nowhere := ecs.Point{X: float32(math.NaN())}

	for want, do := range map[string]func(*ecs.World, *ecs.Rider){
		`own added the item "gem"`:   func(w *ecs.World, _ *ecs.Rider) { w.AddItem(ecs.Item{Kind: "gem"}) },
		"an item with a place":       func(w *ecs.World, _ *ecs.Rider) { dart.Add(w, ecs.Item{At: nowhere}) },
		"with a Flight":              func(w *ecs.World, r *ecs.Rider) { coin.Launch(w, r, r.Head(), 99) },
		"in a Large mode":            func(w *ecs.World, r *ecs.Rider) { dart.Launch(w, r, r.Head(), 99) },
		`own showed the effect "hi"`: func(w *ecs.World, r *ecs.Rider) { (&systems.Effect{Name: "hi"}).Show(w, 0, r.Head(), 0) },
		"an effect with a place":     func(w *ecs.World, _ *ecs.Rider) { ping.Show(w, 0, nowhere, 0) },
		"owner out of range":         func(w *ecs.World, r *ecs.Rider) { w.Kill(r, ecs.Hit{Owner: 7}) },
		"CutsWalls":                  func(w *ecs.World, r *ecs.Rider) { w.RemoveWalls(r) },
		"ShortensTrails":             func(w *ecs.World, r *ecs.Rider) { w.MoveTail(r, 5) },
		"systems.Respawn":            func(w *ecs.World, r *ecs.Rider) { w.Spawn(0, r.Head(), 0) },
		`the component "purse"`:      func(w *ecs.World, r *ecs.Rider) { purse.Set(w, r, struct{ Coins int32 }{1}) },
	} {
		a := ownRule(t, systems.Mode{Large: want == "in a Large mode"}, declared, do).run(9)
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got %q, want %q", got, want)
				}
			}()
			a.run(1)
		}()
	}
}

func TestRuleThatMovesARiderOnFootByHandIsStopped(t *testing.T) {
	a := ownRule(t, systems.Mode{}, systems.Rule{Movement: func(*ecs.World) {}}, func(_ *ecs.World, r *ecs.Rider) { r.Open.B.X++ }).run(9)
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, "without World.Place") {
			t.Errorf("got %q", got)
		}
	}()
	a.run(1)
}

func TestKillAfterTheScoreCountsAndTheDeadDieOnce(t *testing.T) {
	a := ownRule(t, systems.Mode{}, systems.Rule{}, func(w *ecs.World, r *ecs.Rider) {
		w.Kill(r, ecs.Hit{Owner: 1})
		w.Kill(r, ecs.Hit{Owner: 1})
	})
	if kills := a.run(12).Rider(1).Kills; kills != 1 || len(a.deaths) != 1 {
		t.Errorf("%d kills for %d deaths", kills, len(a.deaths))
	}
}

func TestKindOfItemIsTouchedAloneAndCanShrinkToNothing(t *testing.T) {
	coin := &systems.Item{Name: "coin", Lies: true}
	rock := &systems.Item{Name: "rock", Lies: true}
	var touched []string
	a := ownRule(t, systems.Mode{}, systems.Rule{Items: []*systems.Item{coin, rock}}, func(w *ecs.World, r *ecs.Rider) {
		rock.Add(w, ecs.Item{At: r.Head(), Until: 20, Growth: ecs.Growth{FromSize: 30}})
		coin.Add(w, ecs.Item{At: r.Head()})
		for item := range coin.Touched(w, r) {
			touched = append(touched, item.Kind)
		}
	}).run(10)
	if size := rock.All(a.World)[0].SizeOn(15); fmt.Sprint(touched) != "[coin]" || math.Abs(size-15) > 0.01 {
		t.Errorf("it touched %v, and the rock's size is %g", touched, size)
	}
}

func TestRuleWithoutOneThatItNeedsIsRefused(t *testing.T) {
	for _, rule := range []*systems.Rule{systems.Fruit, systems.Boost} {
		mode := systems.Mode{Name: "mine", Rules: []*systems.Rule{rule}}
		if err := mode.Validate(); err == nil || !strings.Contains(err.Error(), "needs the rule tails") {
			t.Errorf("%s: %v", rule.Name, err)
		}
	}
}
