// Package knockout is a party brawler: programs on foot, on a floating platform of tiles. Hits raise a
// launch meter, knockback grows with it, and whoever falls is out.
//
// It shares only the engine with light cycles, and uses nothing that an outside mode could not.
package knockout

import (
	"tronio/ecs"
	"tronio/systems"
)

// Mode is Knockout.
var Mode = &systems.Mode{
	Name:  "knockout",
	Help:  "Every hit raises a rival's launch meter, and the higher it is, the further they fly. Whoever falls is out, and the last one standing wins the round.",
	Arena: arena,
	Rules: append([]*systems.Rule{systems.Rounds, systems.LastRiding, systems.Pickups}, ownRules...),
	Defaults: map[string]float64{
		"pickupEvery": 8 * ecs.TickRate,
		"pickupTicks": 8 * ecs.TickRate,
		"itemSize":    0.6 * metre,
	},
	InPage:      ownRules,
	Fixed:       ecs.CoreOptions,
	MostRiders:  8,
	StartRadius: 7 * metre,
}

var ownRules = []*systems.Rule{Floor, Leap, Rush, Jab, Smash, Body, Hits, Hammer, Anchor, Gun, Bomb}

func arena(int) ecs.Settings {
	s := ecs.Classic()
	s.ArenaSize = floorTiles * tileSide
	s.PlayerSize = bodyRadius
	s.WallUpdate = 0
	return s
}
