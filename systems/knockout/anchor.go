package knockout

import (
	"tronio/ecs"
	"tronio/systems"
)

// Anchor is a pickup that lessens the knockback and the stun that its holder takes. Its meter rises as ever.
var Anchor = &systems.Rule{
	Name:    "anchor",
	Look:    systems.Look{Color: systems.Anchor.Look.Color, Icon: systems.Anchor.Look.Icon, Help: "Hits barely move you."},
	Switch:  systems.OnByDefault,
	Options: []*ecs.Option{anchorFactor},
	Pickup:  &systems.Pickup{Held: true},
}

var anchorFactor = ecs.Number("anchorFactor", 0.35, 0, 1, "Knockback taken with an anchor, as a factor")

// knockbackFactor returns what to multiply the knockback that a rider takes by.
func knockbackFactor(w *ecs.World, r *ecs.Rider) float64 {
	if systems.Holds(w, r, "anchor", 0) {
		return w.Settings.Get(anchorFactor)
	}
	return 1
}
