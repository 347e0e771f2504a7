package profiling

import (
	"math"
	"math/rand/v2"
	"slices"

	"tronio/ecs"
	"tronio/internal/measure/scenario"
)

// textbook is the baseline: brawl on the layout that most tutorials teach. Walls
// live in a map, a hash of buckets indexes their bounding boxes, each query gathers
// a set, and atan2 decides whether a step continues a wall. It has no open walls,
// safe spawns, scores or deltas, which only flatters it.
type textbook struct {
	side    float32
	random  *rand.Rand
	tick    int64
	riders  []textbookRider
	walls   map[int]textbookWall
	buckets map[[2]int32][]int
	lastID  int
}

type textbookWall struct {
	a, b   ecs.Point
	ridden float32
	owner  int
}

type textbookRider struct {
	open  textbookWall // ends at the rider
	angle float64
	walls []int
}

func newTextbook(riders int) *textbook {
	g := &textbook{
		side: float32(600 * math.Sqrt(float64(riders))), random: rand.New(rand.NewPCG(1, 1)),
		riders: make([]textbookRider, riders), walls: map[int]textbookWall{}, buckets: map[[2]int32][]int{},
	}
	for i := range g.riders {
		g.spawn(i)
	}
	for range 600 {
		g.step()
	}
	return g
}

func eachBucket(a, b ecs.Point, visit func([2]int32)) {
	const size = 20
	for col := int32(min(a.X, b.X) / size); col <= int32(max(a.X, b.X)/size); col++ {
		for row := int32(min(a.Y, b.Y) / size); row <= int32(max(a.Y, b.Y)/size); row++ {
			visit([2]int32{col, row})
		}
	}
}

func (g *textbook) spawn(i int) {
	for _, id := range g.riders[i].walls {
		wall := g.walls[id]
		delete(g.walls, id)
		eachBucket(wall.a, wall.b, func(key [2]int32) {
			if rest := slices.DeleteFunc(g.buckets[key], func(other int) bool { return other == id }); len(rest) > 0 {
				g.buckets[key] = rest
			} else {
				delete(g.buckets, key)
			}
		})
	}
	at := ecs.Point{X: 100 + (g.side-200)*g.random.Float32(), Y: 100 + (g.side-200)*g.random.Float32()}
	g.riders[i] = textbookRider{open: textbookWall{a: at, b: at, owner: i}, angle: 2 * math.Pi * g.random.Float64()}
}

func (g *textbook) step() {
	for i := range g.riders {
		g.move(&g.riders[i])
	}
	for i := range g.riders {
		if g.crashed(g.riders[i].open) {
			g.spawn(i)
		}
	}
	g.tick++
}

func (g *textbook) move(r *textbookRider) {
	open := &r.open
	r.angle += scenario.BrawlTurn(open.owner, g.tick).Radians()
	along := math.Atan2(float64(open.b.Y-open.a.Y), float64(open.b.X-open.a.X))
	if open.ridden > 0 && math.Abs(math.Remainder(r.angle-along, 2*math.Pi)) > 0.002 {
		g.lastID++
		g.walls[g.lastID], r.walls = *open, append(r.walls, g.lastID)
		eachBucket(open.a, open.b, func(key [2]int32) { g.buckets[key] = append(g.buckets[key], g.lastID) })
		open.a = open.b
	}
	sin, cos := math.Sincos(r.angle)
	open.b, open.ridden = open.b.Plus(ecs.Point{X: float32(5 * cos), Y: float32(5 * sin)}), open.ridden+5
}

func (g *textbook) crashed(open textbookWall) bool {
	head, candidates := open.b, map[int]struct{}{}
	eachBucket(head.Plus(ecs.Point{X: -10, Y: -10}), head.Plus(ecs.Point{X: 10, Y: 10}), func(key [2]int32) {
		for _, id := range g.buckets[key] {
			candidates[id] = struct{}{}
		}
	})
	for id := range candidates {
		wall := g.walls[id]
		if wall.owner == open.owner && open.ridden-wall.ridden < 30 {
			continue
		}
		x, y, dx, dy := head.X-wall.a.X, head.Y-wall.a.Y, wall.b.X-wall.a.X, wall.b.Y-wall.a.Y
		share := max(0, min(1, (x*dx+y*dy)/(dx*dx+dy*dy)))
		x, y = x-share*dx, y-share*dy
		if x*x+y*y < 100 {
			return true
		}
	}
	return min(head.X, head.Y, g.side-head.X, g.side-head.Y) < 10
}
