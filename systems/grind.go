package systems

import "tronio/ecs"

// Grind speeds up a rider that rides close beside a wall or the border.
var Grind = &Rule{
	Name: "grind",
	Look: Look{
		Color: "#ffc15e",
		Icon:  "M3 20h18M3 14h13M12.5 10.5 16 14M7 10 4 6M11 7l-1-4M19 9l2.5-2.5",
		Help:  "Ride close beside a wall to speed up. The closer, the faster.",
	},
	Switch:     OffByDefault,
	Options:    []*ecs.Option{grindFactor, grindRadii},
	Components: []ecs.AnyComponent{grinding},
	Effects:    []*Effect{scraped},
	Status:     &Status{Power: "grind", Label: "Grinding", Sparks: true},
	Stage:      AfterInput,
	Update:     feelWalls,
	Speed:      grindSpeed,
	Predicted:  true,
	FeelsWalls: true,
	Attracts:   grindAttracts,
}

// grindLevels is the number of speeds above the usual. A change of speed starts a new wall and
// costs bytes, so there are few.
const grindLevels = 4

var (
	grindFactor = ecs.Number("grindFactor", 1.5, 1, 30.4, "Speed right beside a wall, in times the usual")
	grindRadii  = ecs.Number("grindRadii", 3, 1, FeltRadii-2, "Widest gap to a wall that counts, in a rider's radii")

	grinding = ecs.NewComponent[grind]("grind")

	scraped = &Effect{Name: "scrape", Ms: 220, Radius: 20, Sparks: 5, Private: true, Sound: []Note{
		{Wave: Noise, From: 4000, To: 9000, Seconds: 0.3, Volume: 0.14},
		{Wave: Sawtooth, From: 880, To: 1320, Seconds: 0.25, Volume: 0.03},
	}}
)

// grind is on a rider that has a wall beside it.
type grind struct {
	Level int32 `power:"grind"`
}

func feelWalls(w *ecs.World) {
	for r := range w.Living() {
		level := grindLevel(w, r.Head(), r.Heading)
		if level == 0 || r.Airborne {
			grinding.Remove(w, r)
			continue
		}
		if grinding.Of(w, r) == nil {
			scraped.Show(w, r.Slot, r.Head(), 0)
		}
		grinding.Set(w, r, grind{level})
	}
}

// grindLevel returns how close the nearer wall to either side is, from 0 for none to grindLevels.
func grindLevel(w *ecs.World, at ecs.Point, heading ecs.Heading) int32 {
	const quarterTurn, feeler = 1 << 14, 0.5
	radius := float64(w.Settings.PlayerSize)
	widest := float64(float64(grindRadii.Float(w)) * radius)
	gap := widest
	for _, side := range [2]ecs.Heading{heading + quarterTurn, heading - quarterTurn} {
		// Starting at the rider's rim keeps the wall that it is laying out of reach.
		gap = w.Reach(ecs.Nobody, at.Ahead(side, radius), side, gap, feeler)
	}
	return grindLevels - int32(gap/widest*grindLevels)
}

func grindSpeed(w *ecs.World, r *ecs.Rider) float32 {
	g := grinding.Of(w, r)
	if g == nil {
		return 1
	}
	share := float32(g.Level) / grindLevels
	return 1 + float32(share*(grindFactor.Float(w)-1))
}

// grindAttracts has a bot lean toward a stretch that runs beside a wall.
func grindAttracts(w *ecs.World, _ *ecs.Rider, stretch Stretch) float64 {
	if grindLevel(w, stretch.At(stretch.Length/2), stretch.Heading) == 0 {
		return 0
	}
	return 0.1
}
