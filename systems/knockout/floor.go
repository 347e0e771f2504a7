package knockout

import (
	"tronio/ecs"
	"tronio/systems"
)

// Floor is the platform, whose rings of tiles fall from the outside in, and four islands that go last.
// One item stands for all of it. Its schedule is in the catalog, so a falling tile costs no bytes.
var Floor = &systems.Rule{
	Name: "floor",
	Look: systems.Look{
		Color: floorColor,
		Icon:  "M3 9l9-5 9 5-9 5zM7.5 6.5l9 5M16.5 6.5l-9 5M7 17v3M12 18v4M17 17v3",
		Help:  "Tiles that flash red are about to fall. The islands last longest, and pickups appear on them.",
	},
	Options: []*ecs.Option{firstFall, fallEvery, fallWarning},
	Items:   []*systems.Item{platform},
	RoundStarts: func(w *ecs.World) {
		platform.Add(w, ecs.Item{At: centre})
	},
	Drops: &systems.Drops{Places: islandsThatLast, CanTake: isNearFloorLevel},
}

const (
	floorColor = "#2a8cff"
	tileSide   = 2 * metre
	floorTiles = 20
	// A body stands for as long as a tile is within this of its middle, so that an edge forgives a little.
	foothold = 0.25 * metre
)

// layout has a digit for each tile: how many steps of the schedule pass before it falls.
var layout = []string{
	"....................",
	"....................",
	"..55............55..",
	"..55............55..",
	"....................",
	".....0000000000.....",
	".....0111111110.....",
	".....0122222210.....",
	".....0123333210.....",
	".....0123443210.....",
	".....0123443210.....",
	".....0123333210.....",
	".....0122222210.....",
	".....0111111110.....",
	".....0000000000.....",
	"....................",
	"..55............55..",
	"..55............55..",
	"....................",
	"....................",
}

const islandStep = 5

var (
	centre  = ecs.Point{X: 10 * tileSide, Y: 10 * tileSide}
	islands = [...]ecs.Point{
		{X: 3 * tileSide, Y: 3 * tileSide}, {X: 17 * tileSide, Y: 3 * tileSide},
		{X: 3 * tileSide, Y: 17 * tileSide}, {X: 17 * tileSide, Y: 17 * tileSide},
	}

	firstFall   = ecs.Ticks("firstFall", 20*ecs.TickRate, 0, 10*ecs.Minute, "Time before the outer ring flashes")
	fallEvery   = ecs.Ticks("fallEvery", 10*ecs.TickRate, 1, ecs.Minute, "Time between rings")
	fallWarning = ecs.Ticks("fallWarning", 90, 1, ecs.Minute, "How long a tile flashes")

	platform = &systems.Item{Name: "platform", Look: systems.Look{Color: floorColor}, Shape: systems.Tiles, Tiles: tileMap}
)

func tileMap(s *ecs.Settings) *systems.TileMap {
	falls := fallTimes(s)
	return &systems.TileMap{Side: tileSide, Rows: layout, Falls: falls[:], Warning: int64(s.Get(fallWarning))}
}

// fallTimes returns when each step of the layout falls, in ticks after the countdown began.
func fallTimes(s *ecs.Settings) (times [islandStep + 1]int64) {
	first := int64(s.Get(systems.Countdown) + s.Get(firstFall) + s.Get(fallWarning))
	for step := range times {
		times[step] = first + int64(step)*int64(s.Get(fallEvery))
	}
	return times
}

// ground is one round's floor. Its zero value has no tile at any time.
type ground struct {
	falls [islandStep + 1]int64 // This is the first tick on which each step is gone.
}

func groundOf(w *ecs.World) (g ground) {
	for _, item := range platform.All(w) {
		for step, after := range fallTimes(&w.Settings) {
			g.falls[step] = item.Since + after
		}
	}
	return g
}

// fallsAt returns the tick on which the tile at a point is gone, or 0 where there never is one.
func (g *ground) fallsAt(p ecs.Point) int64 {
	if !(min(p.X, p.Y) >= 0 && max(p.X, p.Y) < floorTiles*tileSide) {
		return 0
	}
	tile := layout[int(p.Y)/tileSide][int(p.X)/tileSide]
	if tile == '.' {
		return 0
	}
	return g.falls[tile-'0']
}

// carries reports whether a body could stand at a point on some tick.
func (g *ground) carries(p ecs.Point, tick int64) bool {
	for _, toe := range [...]ecs.Point{{X: -foothold, Y: -foothold}, {X: foothold, Y: -foothold}, {X: -foothold, Y: foothold}, {X: foothold, Y: foothold}} {
		if tick < g.fallsAt(p.Plus(toe)) {
			return true
		}
	}
	return false
}

func islandsThatLast(w *ecs.World, until int64) []ecs.Point {
	if until > groundOf(w).falls[islandStep] {
		return nil
	}
	return islands[:]
}

func isNearFloorLevel(w *ecs.World, r *ecs.Rider) bool {
	height := bodyOf(w, r).Height
	return height >= 0 && height < 1.5*fineMetre
}
