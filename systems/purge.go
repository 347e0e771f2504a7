package systems

import "tronio/ecs"

// Purge is a pickup that clears every wall.
var Purge = &Rule{
	Name: "purge",
	Look: Look{
		Color: "#ff8fc7",
		Icon:  "M9 20 3 14 14 3l7.5 7.5L12 20zM8 9l7.5 7.5M12 20h9.5",
		Help:  "Clears every wall.",
	},
	Switch:    OnByDefault,
	Effects:   []*Effect{purged},
	Pickup:    &Pickup{Taken: purge},
	CutsWalls: true,
}

var purged = &Effect{Name: "purge", Ms: 900, Radius: 1100, Ring: true, Sparks: 20, Weight: 4, Sound: []Note{
	{Wave: Noise, From: 300, To: 10000, Seconds: 0.7, Volume: 0.45},
	{Wave: Sine, From: 110, To: 880, Seconds: 0.6, Volume: 0.3},
	{Wave: Triangle, From: 1320, Seconds: 0.5, Volume: 0.1, Delay: 0.4},
}}

func purge(w *ecs.World, taker *ecs.Rider) {
	for r := range w.Riders() {
		w.RemoveWalls(r)
	}
	purged.Show(w, taker.Slot, taker.Head(), 0)
}
