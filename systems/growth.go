package systems

import (
	"math"

	"tronio/ecs"
)

// Growth sizes the arena for its crowd. It grows at once, to the right and downward. It shrinks a
// step at a time, after a warning, and only once the floor that is to go is empty.
var Growth = &Rule{
	Name: "growth",
	Look: Look{
		Label: "Room to ride",
		Color: closingColor,
		Icon:  "M4 4h9v9H4zM20 13v7h-7M13 13l7 7",
		Help:  "The arena grows with the crowd. Floor beyond a flashing line goes once it is empty.",
	},
	Switch:  OffByDefault,
	Options: []*ecs.Option{growthSide, shrinkWarning},
	Check: func(s *ecs.Settings) error {
		return atLeast(s, growthSide, 2*float64(s.SpawnMargin), "twice spawnMargin")
	},
	Items:    []*Item{closing},
	Stage:    AfterScore,
	Update:   fitArena,
	Attracts: avoidClosingFloor,
	GrowsTo:  func(s *ecs.Settings) float32 { return sideForCrowd(s, largeCrowd) },
}

const (
	closingColor = "#ff6a4d"

	// The arena has its least size for up to smallCrowd riders, and grows no more beyond largeCrowd.
	// Each rider up to usualCrowd adds a step to the side.
	smallCrowd, usualCrowd, largeCrowd = 4, 8, 32
	// widestArena is the side of the largest arena of which every client is sent the whole.
	widestArena = 4000
	// stepsInSide is how many steps of growth make up the least side. Each change of size costs
	// every client a snapshot, so the steps are large.
	stepsInSide = 4
	// emptyCheckEvery is the ticks between looks at the floor that is to go. Each reads every wall.
	emptyCheckEvery = 10
)

var (
	growthSide    = ecs.Whole("growthSide", 1000, 500, 2000, "Side of a growing arena for up to four riders")
	shrinkWarning = ecs.Ticks("shrinkWarning", 5*ecs.TickRate, 1, ecs.Minute, "Least warning before it shrinks")

	// closing is a border to come. There is one on the right and one at the bottom, and both end at
	// their corner.
	closing = &Item{Name: "closing", Look: Look{Label: "New border", Color: closingColor}, Shape: Line, Size: thinLine, Flashes: true}
)

// sideForCrowd gives each rider of a crowd more floor than each of a few, as it has more trails to
// cross. From the usual crowd on, the floor for each stays the same.
func sideForCrowd(s *ecs.Settings, riders int) float32 {
	crowd := float64(max(smallCrowd, min(riders, largeCrowd)))
	steps := min(crowd, math.Ceil(math.Sqrt(usualCrowd*crowd)))
	return min(float32(steps)*growthStep(s), widestArena)
}

func growthStep(s *ecs.Settings) float32 { return float32(s.Get(growthSide) / stepsInSide) }

func fitArena(w *ecs.World) {
	if w.Tick%ecs.TicksPerUpdate != 0 {
		return // Clients learn of a new size right after an update.
	}
	side := w.Settings.ArenaSize
	wanted := sideForCrowd(&w.Settings, w.RiderCount())
	lines := closing.All(w)
	switch {
	case wanted >= side:
		removeAll(w, lines)
		if wanted > side {
			w.Resize(wanted)
		}
	case len(lines) == 0:
		warnOfBorder(w, max(wanted, side-growthStep(&w.Settings)))
	case w.Tick-lines[0].Since >= shrinkWarning.Int(w) && w.Tick%emptyCheckEvery == 0 && allIsWithin(w, lines[0].At.X):
		w.Resize(lines[0].At.X)
		removeAll(w, lines)
	}
}

func removeAll(w *ecs.World, items []ecs.Item) {
	for _, item := range items {
		w.RemoveItem(item.ID)
	}
}

func warnOfBorder(w *ecs.World, side float32) {
	for _, from := range [2]ecs.Point{{X: side}, {Y: side}} {
		closing.Add(w, ecs.Item{At: ecs.Point{X: side, Y: side}, Flight: ecs.Flight{From: from, Owner: ecs.Nobody}})
	}
}

// allIsWithin reports whether an arena of some side would hold every trail, and leave each living
// rider a second before it met a new border.
func allIsWithin(w *ecs.World, side float32) bool {
	far := side - w.Settings.PlayerSize
	isOutside := func(p ecs.Point) bool { return p.X > far || p.Y > far }
	for r := range w.Riders() {
		if isOutside(r.Open.A) || isOutside(r.Open.B) || r.Alive && isOutside(ticksAhead(r, ecs.TickRate)) {
			return false
		}
		for _, wall := range w.Walls(r.Slot) {
			if isOutside(wall.A) || isOutside(wall.B) {
				return false
			}
		}
	}
	return true
}

// beyondClosing returns how far a point is into floor that is to go. It is 0 or less for other floor.
func beyondClosing(w *ecs.World, at ecs.Point) float32 {
	for _, line := range closing.All(w) {
		return max(at.X, at.Y) - line.At.X
	}
	return 0
}

// avoidClosingFloor has bots keep well clear of the floor that is to go, or it would never be empty.
func avoidClosingFloor(w *ecs.World, me *ecs.Rider, stretch Stretch) float64 {
	if w.CountOf(closing.Name) == 0 {
		return 0
	}
	margin := w.Settings.SpawnMargin
	end := stretch.At(min(stretch.Length, float64(ecs.TickRate*me.Speed)))
	return -float64(max(0, min(2, (beyondClosing(w, end)+margin)/(margin+margin))))
}
