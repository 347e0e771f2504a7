package replica

import (
	"slices"

	"tronio/ecs"
	"tronio/internal/wire"
)

// Rider is a player's rider and what stands of its trail.
type Rider struct {
	wire.Brief
	Bot         bool
	Shape       wire.Shape
	Best, Kills uint32
	wire.Traits
	// Walls are the finished ones, by number.
	Walls []Wall
	// Open ends at the rider.
	Open ecs.Segment
	// Since is the tick of its latest spawn message, and Tick the one that this is for.
	Since, Tick int64

	next   int32  // This is the number of the next wall.
	listed uint64 // This was Replica.updates when an update last listed the rider.

	killsTick int64 // The server's latest figure for Kills covers the deaths up to this tick.
}

// Wall is a finished wall.
type Wall struct {
	ecs.Segment
	Number int32
}

// Alive reports whether the rider is riding.
func (r *Rider) Alive() bool { return r.State == wire.Alive }

// Ghost reports whether the rider is dead and drifts on.
func (r *Rider) Ghost() bool { return !r.Alive() && r.Gap }

// Heading returns the way that it faces, exactly.
func (r *Rider) Heading() ecs.Heading { return ecs.HeadingOf(float64(r.Angle)) }

func (r *Rider) begin(m *wire.Spawn) {
	p := &m.Player
	*r = Rider{Bot: p.Bot, Shape: p.Shape, Best: p.Best, Walls: r.Walls[:0], Since: m.Tick, Tick: m.Tick, next: p.FirstWall}
	r.setKills(p.Kills, m.Tick)
	r.place(p.Brief, ecs.Point{X: p.OpenX, Y: p.OpenY}, &p.Traits)
	missing := p.Missing
	for flat := range slices.Chunk(p.Walls, 4) {
		for ; len(missing) > 0 && missing[0] == r.next; missing = missing[1:] {
			r.next++
		}
		r.add(flat)
	}
	r.next += int32(len(missing))
}

// setKills takes the figure of an event, which the server counted at the next update.
func (r *Rider) setKills(kills uint32, eventTick int64) {
	r.Kills = kills
	r.killsTick = (eventTick + ecs.TicksPerUpdate - 1) / ecs.TicksPerUpdate * ecs.TicksPerUpdate
}

func (r *Rider) place(brief wire.Brief, open ecs.Point, traits *wire.Traits) {
	r.Brief = brief
	r.Open = ecs.Segment{A: open, B: ecs.Point{X: brief.X, Y: brief.Y}}
	r.Set(*traits)
}

func (r *Rider) add(flat []float32) {
	r.Walls = append(r.Walls, Wall{wire.SegmentOf(flat), r.next})
	r.next++
}

func (r *Rider) update(m *wire.Moving) {
	r.place(m.Brief, m.OpenStart(r.Open.A), &m.Traits)
	r.Best = max(r.Best, r.Score)
	for flat := range slices.Chunk(m.NewSegments, 4) {
		r.add(flat)
	}
	if len(m.Removed) > 0 {
		// One pass over the walls removes them all, however many there are.
		removed := slices.Clone(m.Removed)
		slices.Sort(removed)
		r.Walls = slices.DeleteFunc(r.Walls, func(wall Wall) bool {
			_, found := slices.BinarySearch(removed, wall.Number)
			return found
		})
	}
	if m.Tail != nil {
		i, found := r.find(m.Tail.Wall)
		r.Walls = r.Walls[i:]
		if found {
			r.Walls[0].A = ecs.Point{X: m.Tail.X, Y: m.Tail.Y}
		} else {
			r.Open.A = ecs.Point{X: m.Tail.X, Y: m.Tail.Y}
		}
	}
}

func (r *Rider) find(number int32) (int, bool) {
	if len(r.Walls) > 0 && r.Walls[0].Number == number { // A tail is mostly still on the oldest wall.
		return 0, true
	}
	// Numbers are compared by their difference, because they wrap after 14 months of turning on every tick.
	return slices.BinarySearchFunc(r.Walls, number, func(wall Wall, n int32) int { return int(wall.Number - n) })
}
