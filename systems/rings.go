package systems

import "tronio/ecs"

// Rings shrinks the arena. Some way into a round, the outer ring of floor is warned of and then
// falls, and so on until nothing is left. The edge depends on the round's tick alone.
var Rings = &Rule{
	Name:        "rings",
	Options:     []*ecs.Option{ringStart, ringWarning, ringWidth},
	Stage:       AfterIndex,
	RoundStarts: func(w *ecs.World) { w.Edge = ecs.Edge{} },
	Update:      shrink,
}

var (
	ringStart   = ecs.Ticks("ringStart", 20*ecs.TickRate, 1, 60*ecs.Minute, "When the first ring starts to flash")
	ringWarning = ecs.Ticks("ringWarning", 2*ecs.TickRate, 1, ecs.Minute, "How long each ring flashes")
	ringWidth   = ecs.Number("ringWidth", 100, 1, 1<<18, "Width of a ring")
)

func shrink(w *ecs.World) {
	start := w.Match.Since + ringStart.Int(w)
	if w.Tick < start {
		return
	}
	warning := ringWarning.Int(w)
	fallen := (w.Tick - start) / warning
	inset := func(rings int64) float32 { return min(float32(rings)*ringWidth.Float(w), w.Settings.ArenaSize/2) }
	w.Edge = ecs.Edge{Safe: inset(fallen), Warned: inset(fallen + 1), FallsAt: start + (fallen+1)*warning}
}
