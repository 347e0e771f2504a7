package knockout

import (
	"tronio/ecs"
	"tronio/systems"
)

// Leap is a jump from the floor, and one more in the air.
var Leap = &systems.Rule{
	Name: "leap",
	Look: systems.Look{
		Label: "Jump",
		Color: leapColor,
		Icon:  "M6 12l6-6 6 6M6 19l6-6 6 6",
		Help:  "Once from the floor, and once more in the air. It is also your way back after a hit.",
	},
	Options:    []*ecs.Option{leapSpeed, leapPause, edgeGrace},
	Components: []ecs.AnyComponent{leaps},
	Effects:    []*systems.Effect{leapt, leaptInAir},
	Move:       &systems.Move{Button: ecs.Jump, Until: "leapReady", Ready: "leapReady", Ticks: leapPause, Cooldown: leapPause, Effect: leapt, AirEffect: leaptInAir},
	Update:     leap,
	Predicted:  true,
}

const leapColor = "#b9a4ff"

var (
	leapSpeed = speedOption("leapSpeed", 9.5, "Speed of a jump")
	leapPause = ecs.Ticks("leapPause", 6, 1, ecs.Minute, "Least time between jumps")
	edgeGrace = ecs.Ticks("edgeGrace", 6, 0, ecs.TickRate, "Time to jump after running off an edge")

	leaps = ecs.NewComponent[lastLeap]("leap")

	leapt = &systems.Effect{Name: "leap", Color: leapColor, Ms: 300, Ring: true, Sound: []systems.Note{
		{Wave: systems.Sine, From: 220, To: 620, Seconds: 0.18, Volume: 0.25},
	}}
	leaptInAir = &systems.Effect{Name: "airLeap", Color: leapColor, Ms: 350, Radius: 44, Ring: true, Sound: []systems.Note{
		{Wave: systems.Sine, From: 380, To: 1100, Seconds: 0.2, Volume: 0.25},
	}}
)

type lastLeap struct {
	Ready ecs.Deadline `power:"leapReady"`
}

func leap(w *ecs.World) {
	for r := range systems.Pressing(w, ecs.Jump) {
		f := figureOf(w, r)
		hasFooting := f.isDown() || valueOf(graces, w, r).Until.Ahead(w)
		if !f.isFree(w.Tick) || valueOf(leaps, w, r).Ready.Ahead(w) || !hasFooting && f.AirJumped {
			continue
		}
		f.VelocityUp = speedOf(leapSpeed, w)
		f.AirJumped = !hasFooting
		bodies.Set(w, r, f.body)
		graces.Remove(w, r)
		leaps.Set(w, r, lastLeap{leapPause.FromNow(w)})

		if hasFooting {
			leapt.Show(w, r.Slot, r.Head(), 0)
		} else {
			leaptInAir.Show(w, r.Slot, r.Head(), 0)
		}
	}
}
