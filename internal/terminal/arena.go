package terminal

import (
	"math"
	"slices"
	"time"

	"tronio/ecs"
	"tronio/internal/predict"
	"tronio/internal/replica"
	"tronio/internal/wire"
)

const (
	// dotsEvery is the spacing of the floor's dots, in arena units. They show motion.
	dotsEvery = 125
	burstTime = 400 * time.Millisecond
	// flashTicks is half the period of a warning: two flashes a second.
	flashTicks = 15
)

// drawArena paints from the floor up. Poses are in the order of the replica's riders.
func (c *client) drawArena(s *scene, poses []predict.Pose) {
	l := c.canvas.lensOn(c.camera.centre)
	drawFloor(l, s)
	drawFruit(l, s)
	for _, b := range s.bursts {
		if share := float64(s.now.Sub(b.at)) / float64(burstTime); share < 1 {
			l.ring(b.centre, float64(b.radius)*(0.4+0.6*share), b.color.toward(floor, math.Floor(share*4)/6))
		}
	}
	for i, pose := range poses {
		drawTrail(l, s, s.world.Riders[i], pose)
	}
	drawItems(l, s)
	for i, pose := range poses {
		c.drawRider(l, s, s.world.Riders[i], pose)
	}
	for i, pose := range poses {
		drawName(l, s, s.world.Riders[i], pose)
	}
}

func drawFloor(l lens, s *scene) {
	edge, size := s.world.Edge, s.world.Rules.ArenaSize
	// Depths are in pixels inward from a square: 0 is the line itself.
	depths := func(inset float32) func(x, y int) int {
		left, top := l.place(ecs.Point{X: inset, Y: inset})
		right, bottom := l.place(ecs.Point{X: size - inset, Y: size - inset})
		x0, y0, x1, y1 := whole(left), whole(top), whole(right), whole(bottom)
		return func(x, y int) int { return min(x-x0, x1-x, y-y0, y1-y) }
	}
	safe, staying := depths(edge.Safe), depths(max(edge.Safe, edge.Warned))
	warning := warned
	if flashing(s) {
		warning = warned.toward(danger, 0.2)
	}
	// A pixel has a dot if a multiple of the spacing falls in it.
	dotted := func(pixel, scale float64) bool {
		return math.Ceil(pixel/(dotsEvery*scale))*dotsEvery*scale < pixel+1
	}
	for y := range l.height() {
		dottedRow := dotted(float64(y)+l.top, l.scaleY)
		for x := range l.columns {
			switch depth := safe(x, y); {
			case depth < 0:
				l.set(x, y, void)
			case depth == 0:
				l.set(x, y, danger)
			case staying(x, y) < 0:
				l.set(x, y, warning)
			case dottedRow && dotted(float64(x)+l.left, l.scaleX):
				l.set(x, y, dots)
			}
		}
	}
}

func flashing(s *scene) bool { return int64(s.tick)/flashTicks%2 == 0 }

func drawTrail(l lens, s *scene, rider *replica.Rider, pose predict.Pose) {
	paint, gone := parseColor(rider.Color), float64(pose.Tail)
	if !rider.Alive() {
		paint = paint.toward(floor, 0.35) // still solid, so still plain to see
	}
	draw := func(wall ecs.Segment) {
		if gone > 0 { // a snake's tail has come this far since the update
			length := wall.A.Distance(wall.B)
			if gone -= length; gone >= 0 {
				return
			}
			wall.A = between(wall.B, wall.A, -gone/length)
		}
		l.stroke(wall, s.world.Rules.WallSize, paint)
	}
	for _, wall := range rider.Walls {
		draw(wall.Segment)
	}
	draw(rider.Open)
	if rider != s.me {
		paint = paint.toward(floor, 0.35) // a guess
	}
	for flat := range slices.Chunk(pose.Laid, 4) {
		draw(wire.SegmentOf(flat))
	}
}

func between(from, to ecs.Point, share float64) ecs.Point {
	return ecs.Point{X: from.X + (to.X-from.X)*float32(share), Y: from.Y + (to.Y-from.Y)*float32(share)}
}

func (c *client) drawRider(l lens, s *scene, rider *replica.Rider, pose predict.Pose) {
	at, paint, size := ecs.Point{X: pose.X, Y: pose.Y}, parseColor(rider.Color), s.world.Rules.PlayerSize
	if !rider.Alive() {
		if !s.world.Rules.Catalog.Tails { // a dead snake leaves only fruit
			l.dot(at, dim)
		}
		return
	}
	if s.phase() == wire.PhaseCountdown { // there is no trail yet to show the way that it faces
		heading := rider.Heading()
		if rider == s.me && c.steering.aimed {
			heading = c.steering.aim
		}
		for step := range 4 {
			l.dot(at.Ahead(heading, float64(size)*3*float64(step+1)), paint)
		}
	}
	powers := powersOf(rider, pose)
	if held, ok := pickups[powers.Get("holds").Item]; ok && (s.secondsUntil(powers.Tick("holdsUntil")) > 2 || flashing(s)) {
		l.ring(at, 3*float64(size), held.color)
	}
	if s.secondsUntil(powers.Tick("jumpUntil")) > 0 {
		size *= 2 // nearer to the eye
	}
	l.disc(at, size, paint.toward(white, 0.45))
	l.dot(at, white)
}

// powersOf includes the own rider's moves that the server has yet to confirm.
func powersOf(rider *replica.Rider, pose predict.Pose) wire.Powers {
	if pose.Powers != nil {
		return *pose.Powers
	}
	return rider.Powers
}

// drawName labels a rider, but only where that hides nothing.
func drawName(l lens, s *scene, rider *replica.Rider, pose predict.Pose) {
	column, row := l.cellOf(ecs.Point{X: pose.X, Y: pose.Y})
	inView := column >= 0 && column < l.columns && row >= 0 && row < l.rows-1
	if !rider.Alive() || !inView || rider == s.me && s.phase() != wire.PhaseCountdown {
		return
	}
	label := line{named(rider.Name, rider.Color)}
	if rider == s.me {
		label = say("you", white)
	}
	width := label.width()
	for _, spot := range [][2]int{{-width / 2, -2}, {-width / 2, 2}, {3, 0}, {-width - 2, 0}} {
		if l.bare(column+spot[0], row+spot[1], width) {
			l.write(column+spot[0], row+spot[1], label, floor)
			return
		}
	}
}
