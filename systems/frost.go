package systems

import "tronio/ecs"

// Frost is a pickup that slows every rival for a while.
var Frost = &Rule{
	Name: "frost",
	Look: Look{
		Color: "#9be7ff",
		Icon:  "M12 2v20M3.3 7l17.4 10M3.3 17 20.7 7M9 3.5l3 3 3-3M9 20.5l3-3 3 3",
		Help:  "Slows your rivals down.",
	},
	Switch:     OnByDefault,
	Options:    []*ecs.Option{frostTicks, frostFactor},
	Components: []ecs.AnyComponent{chilled},
	Effects:    []*Effect{froze},
	Pickup:     &Pickup{Taken: chillOthers},
	Status:     &Status{Power: "chilledUntil", Label: "Slowed", Ticks: frostTicks},
	Speed:      chilledSpeed,
	Predicted:  true,
}

var (
	frostTicks  = ecs.Ticks("frostTicks", 4*ecs.TickRate, 1, ecs.Minute, "How long frost slows the others")
	frostFactor = ecs.Number("frostFactor", 0.6, 0.2, 1, "Speed under frost, in times the usual")

	chilled = ecs.NewComponent[chill]("chill")

	froze = &Effect{Name: "freeze", Ms: 900, Radius: 420, Ring: true, Sparks: 24, Weight: 3, Sound: []Note{
		{Wave: Sine, From: 2637, To: 660, Seconds: 0.8, Volume: 0.14},
		{Wave: Triangle, From: 1976, To: 494, Seconds: 0.8, Volume: 0.12, Delay: 0.07},
		{Wave: Noise, From: 11000, To: 3000, Seconds: 0.7, Volume: 0.2},
	}}
)

// chill is on a rider that somebody else's frost has slowed.
type chill struct {
	Until ecs.Deadline `power:"chilledUntil"`
}

func chillOthers(w *ecs.World, taker *ecs.Rider) {
	for r := range w.Living() {
		if !w.SameSide(r.Slot, taker.Slot) {
			chilled.Set(w, r, chill{frostTicks.FromNow(w)})
		}
	}
	froze.Show(w, taker.Slot, taker.Head(), 0)
}

func chilledSpeed(w *ecs.World, r *ecs.Rider) float32 {
	if c := chilled.Of(w, r); c != nil && c.Until.Ahead(w) {
		return frostFactor.Float(w)
	}
	return 1
}
