package main

import (
	"testing"

	"tronio/ecs"
	"tronio/systems"
)

var Walking = &systems.Rule{
	Name: "walking",
	Movement: func(w *ecs.World) {
		for r := range w.Living() {
			r.Heading = r.Aim
			w.Place(r, r.Head().Ahead(r.Aim, 3*float64(r.Throttle)/ecs.FullThrottle))
		}
	},
}

var Homing = &systems.Rule{
	Name:  "homing",
	Pilot: func(level int, seed uint64) systems.Pilot { return &homer{} },
}

// homer runs to the middle.
type homer struct{}

func (*homer) Drive(w *ecs.World, me *ecs.Rider, inputs *ecs.Inputs, hasTime func() bool) {
	if w.Tick%10 == 0 && hasTime() {
		middle := ecs.Point{X: w.Settings.ArenaSize / 2, Y: w.Settings.ArenaSize / 2}
		steering := ecs.Steering{Aim: me.Head().HeadingTo(middle), Throttle: ecs.FullThrottle}
		inputs.Steers = append(inputs.Steers, ecs.Steer{Slot: me.Slot, Steering: steering})
	}
}

func TestPilotWalksToTheMiddleAndLaysNoWall(t *testing.T) {
	mode := &systems.Mode{Name: "stroll", Rules: []*systems.Rule{Walking, Homing}}
	if err := mode.Validate(); err != nil {
		t.Fatal(err)
	}
	w, err := ecs.NewWorld(mode.Settings(1), 1)
	if err != nil {
		t.Fatal(err)
	}
	sim, err := mode.Start(w)
	if err != nil {
		t.Fatal(err)
	}
	w.AddRider(0)
	w.Spawn(0, ecs.Point{X: 100, Y: 100}, 0)

	pilot := sim.NewPilot(0, 1)
	for range 10 * ecs.TickRate {
		var inputs ecs.Inputs
		pilot.Drive(w, w.Rider(0), &inputs, func() bool { return true })
		sim.Step(inputs)
	}
	middle := ecs.Point{X: w.Settings.ArenaSize / 2, Y: w.Settings.ArenaSize / 2}
	if r := w.Rider(0); !r.Alive || r.Head().Distance(middle) > 31 || w.WallCount() > 0 {
		t.Errorf("it is at %v, alive: %v, with %d walls", r.Head(), r.Alive, w.WallCount())
	}
}
