package systems_test

import (
	"fmt"
	"math"

	"tronio/ecs"
	"tronio/systems"
)

// This is the tick that docs/architecture.md works through.
func Example_workedTick() {
	const ada, bo = 0, 1
	east, south := ecs.HeadingOf(0), ecs.HeadingOf(math.Pi/2)
	w, _ := ecs.NewWorld(ecs.Classic(), 1)
	sim := systems.New(w)
	_ = w.AddRider(ada)
	_ = w.AddRider(bo)
	w.Spawn(ada, ecs.Point{X: 100, Y: 200}, east)
	w.Spawn(bo, ecs.Point{X: 150, Y: 95}, south)
	for range 19 {
		sim.Step(ecs.Inputs{})
	}
	fmt.Println("before:", w.Rider(ada).Open, w.Rider(bo).Open, "radius", w.Settings.PlayerSize)

	delta := sim.Step(ecs.Inputs{Steers: []ecs.Steer{{Slot: ada, Steering: ecs.Steering{Aim: south}}}})
	fmt.Println("after: ", w.Rider(ada).Open, w.Rider(ada).Kills, "kill,", w.Rider(ada).Points, "points")
	fmt.Println("walls: ", delta.Walls)
	fmt.Printf("deaths: %+v\n", delta.Deaths)
	// Output:
	// before: {{100 200} {195 200}} {{150 95} {150 190}} radius 10
	// after:  {{195 200} {195 205}} 1 kill, 6 points
	// walls:  [{{100 200} {195 200}} {{150 95} {150 195}}]
	// deaths: [{Tick:20 Slot:1 Hit:{Owner:0 Contact:{X:150 Y:200} Blast:false}}]
}
