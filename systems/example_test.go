package systems_test

import (
	"fmt"
	"log"
	"slices"

	"tronio/ecs"
	"tronio/systems"
)

// One rider goes straight down until it meets the border.
func Example() {
	world, err := ecs.NewWorld(ecs.Classic(), 1)
	if err != nil {
		log.Fatal(err)
	}
	const ada ecs.Slot = 0
	if err := world.AddRider(ada); err != nil {
		log.Fatal(err)
	}
	world.Spawn(ada, ecs.Point{X: 500, Y: 500}, 0) // or the first tick picks a place

	game := systems.New(world)
	game.Step(ecs.Inputs{Steers: []ecs.Steer{{Slot: ada, Steering: ecs.Steering{Aim: 1 << 14}}}})
	for world.Rider(ada).Alive {
		game.Step(ecs.Inputs{})
	}
	fmt.Println("crashed on tick", world.Tick, "at", world.Rider(ada).Head(), "with", world.Rider(ada).Points, "points")
	// Output: crashed on tick 99 at {500 995} with 32 points
}

// timeLimit is a rule of your own: no life lasts more than a second.
type timeLimit struct{}

func (timeLimit) Name() string { return "time-limit" }

func (timeLimit) Update(w *ecs.World) {
	for r := range w.Living() {
		if r.Age >= ecs.TickRate {
			w.Kill(r, ecs.Hit{Owner: ecs.Nobody, Contact: r.Head()})
		}
	}
}

// A system of your own goes anywhere in a simulation's order.
func ExampleSystem() {
	world, err := ecs.NewWorld(ecs.Classic(), 1)
	if err != nil {
		log.Fatal(err)
	}
	if err := world.AddRider(0); err != nil {
		log.Fatal(err)
	}
	game := systems.New(world)
	score := slices.IndexFunc(game.Systems, func(s systems.System) bool { return s.Name() == "score" })
	game.Systems = slices.Insert(game.Systems, score, systems.System(timeLimit{}))

	for range 100 {
		if delta := game.Step(ecs.Inputs{}); delta != nil && len(delta.Deaths) > 0 {
			fmt.Println("time was up on tick", delta.Deaths[0].Tick)
		}
	}
	// Output: time was up on tick 60
}
