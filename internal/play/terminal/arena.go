package terminal

import (
	"math"
	"slices"

	"tronio/ecs"
	"tronio/internal/play/predict"
	"tronio/internal/play/replica"
	"tronio/internal/wire"
	"tronio/systems"
)

const (
	// dotsEvery is the spacing of the floor's dots, in arena units. They show motion.
	dotsEvery = 125
	// flashTicks is half the period of a warning: two flashes a second.
	flashTicks = 15
	// sparkTicks is how long a rider's sparks stay in one place.
	sparkTicks = 4
	// harmlessFade is how far toward the floor's colour something goes that the own rider passes through.
	harmlessFade = 0.7
	// On foot the view is up to mostZoom times closer, until a rider's radius is figurePixels.
	mostZoom, figurePixels = 1.35, 2.5
)

// drawArena paints from the floor up. Poses are in the order of the replica's riders.
func (c *client) drawArena(s *scene, poses []predict.Pose) {
	l := c.arenaLens(s)
	tiles := s.tiledFloor()
	if tiles != nil {
		drawTiles(l, tiles, tiles.paints(l.canvas, s))
	} else {
		drawFloor(l, s)
	}
	sprites := spritesOf(s)
	drawLowItems(l, s, sprites)
	drawBursts(l, s)
	for i, pose := range poses {
		drawTrail(l, s, s.world.Riders[i], pose)
	}
	drawHighItems(l, s, sprites)
	for i, pose := range poses {
		c.drawRider(l, s, s.world.Riders[i], pose)
	}
	figures := figuresOf(s, poses)
	drawFigures(l, s, tiles, figures)
	labelWarnings(l, c.camera.centre, sprites)
	c.mapPlace = c.placeMinimap(s, l, poses)
	c.drawMinimap(s, l, poses, sprites)
	drawSignpost(l, c.camera.centre, sprites, c.mapPlace)
	for i, pose := range poses {
		drawName(l, s, s.world.Riders[i], pose)
	}
	for i := range figures {
		labelFigure(l, s, &figures[i])
	}
	drawCaptions(l, s)
}

// arenaLens is closer to riders on foot, so that in a small window they are more than a dot.
func (c *client) arenaLens(s *scene) lens {
	scale := c.canvas.usualScale()
	if s.catalog.OnFoot {
		scale = max(scale, min(mostZoom*scale, figurePixels/float64(s.world.Rules.PlayerSize)))
	}
	return c.canvas.lensAt(c.camera.centre, scale)
}

func drawFloor(l lens, s *scene) {
	edge := s.world.Edge
	size := s.world.Rules.ArenaSize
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
	paint := parseColor(rider.Color)
	gone := float64(pose.Tail)
	if s.world.Mates(rider.ID, s.world.Me) {
		paint = paint.toward(floor, harmlessFade) // It has the colour of the own trail, which kills.
	} else if !rider.Alive() {
		paint = paint.toward(floor, 0.35) // It is still solid, so it must be plain to see.
	}
	draw := func(wall ecs.Segment) {
		if gone > 0 { // The tail has come this far since the update.
			length := wall.A.Distance(wall.B)
			gone -= length
			if gone >= 0 {
				return
			}
			wall.A = between(wall.B, wall.A, -gone/length)
		}
		l.stroke(wall, s.world.Rules.WallSize, paint)
	}
	for _, wall := range rider.Walls {
		draw(wall.Segment)
	}
	if !rider.Gap {
		draw(rider.Open)
	}
	if rider != s.me {
		paint = paint.toward(floor, 0.35) // Where another rider has gone since the update is a guess.
	}
	for flat := range slices.Chunk(pose.Laid, 4) {
		draw(wire.SegmentOf(flat))
	}
}

func between(from, to ecs.Point, share float64) ecs.Point {
	return ecs.Point{X: from.X + (to.X-from.X)*float32(share), Y: from.Y + (to.Y-from.Y)*float32(share)}
}

func (c *client) drawRider(l lens, s *scene, rider *replica.Rider, pose predict.Pose) {
	at := ecs.Point{X: pose.X, Y: pose.Y}
	paint := parseColor(rider.Color)
	size := s.world.Rules.PlayerSize
	if rider.Ghost() {
		l.dotsAround(at, 2*float64(size), 4, paint.toward(floor, 0.35))
		l.dot(at, dim)
		return
	}
	if s.catalog.OnFoot {
		drawFigureStatuses(l, s, rider, pose)
		return
	}
	if !rider.Alive() {
		if !s.catalog.Tails { // With no trail left, a dot would mark nothing.
			l.dot(at, dim)
		}
		return
	}
	powers := powersOf(rider, pose)
	if s.phase() == wire.PhaseCountdown || waits(powers) { // There is no trail yet to show the way that it faces.
		heading := rider.Heading()
		if rider == s.me && c.steering.aimed {
			heading = c.steering.aim
		}
		for step := range 4 {
			l.dot(at.Ahead(heading, float64(size)*3*float64(step+1)), paint)
		}
	}
	if rule, seconds := s.held(powers); rule != nil && (seconds > lastSeconds || flashing(s)) {
		l.ring(at, 3*float64(size), parseColor(rule.Color))
	}
	for rule := range s.statuses(powers, s.tick) {
		drawStatusMark(l, s, rule, pose)
	}
	if s.inTheAir(powers) {
		size *= 2 // It is nearer to the eye.
	}
	l.disc(at, size, paint.toward(white, 0.45))
	l.dot(at, white)
}

// drawFigureStatuses draws all that a rider on foot has in common with a cycle. drawFigures does the rest.
func drawFigureStatuses(l lens, s *scene, rider *replica.Rider, pose predict.Pose) {
	if !rider.Alive() {
		return
	}
	for rule := range s.statuses(powersOf(rider, pose), s.tick) {
		drawStatusMark(l, s, rule, pose)
	}
}

// drawStatusMark gives a rider sparks that flicker behind it, or a ring outside that of its pickup.
func drawStatusMark(l lens, s *scene, rule *systems.RuleEntry, pose predict.Pose) {
	at := ecs.Point{X: pose.X, Y: pose.Y}
	size := float64(s.world.Rules.PlayerSize)
	paint := parseColor(rule.Color)
	if !rule.Status.Sparks {
		l.ring(at, 5*size, paint)
		return
	}
	heading := ecs.HeadingOf(float64(pose.Angle))
	distance := size * float64(3+int64(s.tick)/sparkTicks%3)
	l.dot(at.Ahead(heading+3*eighth, distance), paint)
	l.dot(at.Ahead(heading-3*eighth, distance), paint)
}

// drawName labels a rider, but only where that hides nothing.
func drawName(l lens, s *scene, rider *replica.Rider, pose predict.Pose) {
	at := ecs.Point{X: pose.X, Y: pose.Y}
	isUnderWay := rider.Alive() && s.phase() != wire.PhaseCountdown && !waits(powersOf(rider, pose))
	isFigure := s.catalog.OnFoot && rider.Alive()
	if isFigure || !l.shows(at) || rider == s.me && isUnderWay || !rider.Alive() && !rider.Ghost() {
		return
	}
	label := line{named(rider.Name, rider.Color)}
	if rider == s.me {
		label = say("you", white)
	} else if rider.Ghost() {
		label[0].color = label[0].color.toward(floor, 0.5)
	}
	l.labelBeside(at, label, 2)
}
