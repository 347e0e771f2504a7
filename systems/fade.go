package systems

import "tronio/ecs"

// Fade has each trail end where its rider, at the usual speed, would have been some time ago.
var Fade = &Rule{
	Name:           "fade",
	Options:        []*ecs.Option{fadeTicks},
	Stage:          AfterIndex,
	Update:         fade,
	ShortensTrails: true,
	Predicted:      true,
}

var fadeTicks = ecs.Ticks("fadeTicks", 6*ecs.TickRate, ecs.TickRate, ecs.Minute, "How long a wall stands")

func fade(w *ecs.World) {
	for r := range w.Riders() {
		ticksLeft := fadeTicks.Int(w)
		if !r.Alive {
			ticksLeft = max(0, ticksLeft-(w.Tick-diedAt(w, r)))
		}
		w.MoveTail(r, r.Ridden-float64(float64(ticksLeft)*float64(w.Settings.PlayerSpeed)))
	}
}
