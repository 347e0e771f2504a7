package main

import (
	"tronio/ecs"
	"tronio/systems"
)

// Gems is a drop-in mode: gather gems, each of which slows you down.
var Gems = &systems.Mode{
	Name:       "gems",
	Help:       "Gather as many as you can in one life.",
	ScoreLabel: "Gems",
	Rules:      []*systems.Rule{systems.Jump, Gathering},
	Defaults:   map[string]float64{"wallUpdate": 0}, // Otherwise Points count the time alive.
}

// Gathering is the mode's own rule.
var Gathering = &systems.Rule{
	Name:       "gathering",
	Look:       look,
	Options:    []*ecs.Option{gemCount, gemSize, gemWeight},
	Components: []ecs.AnyComponent{bags},
	Items:      []*systems.Item{gem},
	Effects:    []*systems.Effect{glint},
	Status:     &systems.Status{Power: "gems", Label: "Laden"},
	Stage:      systems.AfterScore,
	Update:     gather,
	Speed:      ladenSpeed,
}

var (
	look = systems.Look{
		Label: "Gems",
		Color: "#ff5df2",
		Icon:  "M7 4h10l5 6-10 11L2 10zM2 10h20",
		Help:  "Each is a point, and makes you slower.",
	}

	gemCount  = ecs.Whole("gemCount", 12, 1, 200, "Gems on the floor")
	gemSize   = ecs.Number("gemSize", 14, 4, 50, "Half the side of a gem")
	gemWeight = ecs.Number("gemWeight", 0.05, 0, 1, "How much each gem slows its bearer")

	bags = ecs.NewComponent[bag]("bag")

	gem = &systems.Item{Name: "gem", Look: look, Shape: systems.Box, Size: gemSize, Lies: true, Hint: systems.Food}

	glint = &systems.Effect{Name: "glint", Ring: true, Sparks: 8, Sound: []systems.Note{
		{Wave: systems.Sine, From: 1200, To: 2400, Seconds: 0.2, Volume: 0.2},
	}}
)

// bag is on a rider that has gems. The tag sends the field to clients.
type bag struct {
	Gems int32 `power:"gems"`
}

func gather(w *ecs.World) {
	for r := range w.Living() {
		for item := range gem.Touched(w, r) {
			w.RemoveItem(item.ID)
			glint.Show(w, r.Slot, item.At, 0)
			bags.Set(w, r, bag{gemsOf(w, r) + 1})
			r.Points++
			r.Best = max(r.Best, r.Points)
		}
	}
	for range int(gemCount.Int(w)) - w.CountOf(gem.Name) {
		gem.Add(w, ecs.Item{At: w.RandomPoint(60)})
	}
}

func gemsOf(w *ecs.World, r *ecs.Rider) int32 {
	if b := bags.Of(w, r); b != nil {
		return b.Gems
	}
	return 0
}

func ladenSpeed(w *ecs.World, r *ecs.Rider) float32 {
	// The conversion stops a compiler from fusing the product and the sum, which some would round differently.
	weight := float32(gemWeight.Float(w) * float32(gemsOf(w, r)))
	return 1 / (1 + weight)
}
