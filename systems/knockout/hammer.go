package knockout

import (
	"tronio/ecs"
	"tronio/systems"
)

// Hammer is a pickup that multiplies the knockback of its holder's attacks and slams.
var Hammer = &systems.Rule{
	Name:    "hammer",
	Look:    systems.Look{Color: systems.Hammer.Look.Color, Icon: systems.Hammer.Look.Icon, Help: "Your hits launch much further."},
	Switch:  systems.OnByDefault,
	Options: []*ecs.Option{hammerFactor},
	Pickup:  &systems.Pickup{Held: true},
}

var hammerFactor = ecs.Number("hammerFactor", 2.5, 1, 10, "Knockback dealt with a hammer, as a factor")

// meleeFactor returns what to multiply the knockback of a rider's attacks by.
func meleeFactor(w *ecs.World, r *ecs.Rider) float64 {
	if systems.Holds(w, r, "hammer", 0) {
		return w.Settings.Get(hammerFactor)
	}
	return 1
}
