package systems

import "tronio/ecs"

// Gaps leaves short gaps in trails, at random.
var Gaps = &Rule{
	Name: "gaps",
	Look: Look{
		Color: "#c8d4e8",
		Icon:  "M2 12h6M16 12h6M12 21V4M8.5 7.5 12 4l3.5 3.5",
		Help:  "Trails have gaps that you can ride through.",
	},
	Switch:     OffByDefault,
	Options:    []*ecs.Option{gapEvery, gapRadii},
	Components: []ecs.AnyComponent{nextGap},
	Stage:      BeforeMovement,
	Update:     leaveGaps,
	Predicted:  true,
}

var (
	gapEvery = ecs.Ticks("gapEvery", 2*ecs.TickRate, 30, ecs.Minute, "Mean time between gaps")
	gapRadii = ecs.Number("gapRadii", 6, 4, 50, "Width of a gap, in a rider's radii")

	nextGap = ecs.NewComponent[gap]("gap")
)

// gap is a trail's next gap. It is chosen well before it starts, so that clients can predict it.
type gap struct {
	From  ecs.Deadline `power:"gapFrom"`
	Until ecs.Deadline `power:"gapUntil"`
}

func leaveGaps(w *ecs.World) {
	for r := range w.Living() {
		g := nextGap.Of(w, r)
		if g == nil || !g.Until.Ahead(w) {
			nextGap.Set(w, r, drawGap(w))
			g = nextGap.Of(w, r)
		}
		r.InGap = !g.From.Ahead(w)
		if r.InGap {
			w.FinishWall(r)
		}
	}
}

// drawGap returns a random gap that starts after between a half and one and a half times the mean wait.
func drawGap(w *ecs.World) gap {
	wait := float64(gapEvery.Int(w)) * (0.5 + w.Random())
	width := float32(gapRadii.Float(w) * w.Settings.PlayerSize)
	from := ecs.Deadline(w.Tick + int64(wait))
	return gap{From: from, Until: from + ecs.Deadline(width/w.Settings.PlayerSpeed)}
}
