package knockout

import (
	"iter"

	"tronio/ecs"
	"tronio/systems"
)

// Jab is the light attack.
var Jab = &systems.Rule{
	Name: "jab",
	Look: systems.Look{
		Label: "Light attack",
		Color: jabColor,
		Icon:  "M3 12h9M5 8h5M5 16h5M17 7.5a4.5 4.5 0 1 0 .01 0z",
		Help:  "A quick hit that builds a rival's meter.",
	},
	Options:    jab.options(),
	Components: []ecs.AnyComponent{jabs, swings},
	Effects:    []*systems.Effect{jab.swung},
	Move:       jab.move("jabUntil", 0),
	Update: func(w *ecs.World) {
		jab.start(w, func(r *ecs.Rider, until ecs.Deadline) { jabs.Set(w, r, jabTimes{until}) })
	},
	Predicted: true,
}

const jabColor = "#f2f6ff"

var (
	jab = newAttack("jab", "a light attack", ecs.Fire,
		attackDefaults{windUp: 5, active: 5, recovery: 10, speed: 7.5, charge: 12, reachInMetres: 1.7},
		&systems.Effect{Name: "jab", Color: jabColor, Ms: 100, Radius: 1, Sound: []systems.Note{
			{Wave: systems.Noise, From: 5000, To: 1500, Seconds: 0.09, Volume: 0.2},
		}})

	jabs = ecs.NewComponent[jabTimes]("jab")
)

type jabTimes struct {
	Until ecs.Deadline `power:"jabUntil"`
}

// jabbingWith yields the riders who hold some pickup, and whose jab becomes active on this tick.
func jabbingWith(w *ecs.World, pickup string) iter.Seq[*ecs.Rider] {
	return func(yield func(*ecs.Rider) bool) {
		for r := range systems.Holding(w, pickup) {
			ticks, _ := jab.activeFor(w, valueOf(jabs, w, r).Until)
			if ticks == 0 && swings.Of(w, r) != nil && !yield(r) {
				return
			}
		}
	}
}
