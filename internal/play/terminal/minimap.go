package terminal

import (
	"image"
	"math"

	"tronio/ecs"
	"tronio/internal/play/predict"
	"tronio/internal/wire"
	"tronio/systems"
)

const (
	// The minimap's side is in pixels, without its frame. A smaller one could not be read, so there is none.
	leastMapSide, mostMapSide = 14, 40
	// mapClearance is how many cells the minimap keeps between itself and the own rider.
	mapClearance = 2
	// With fewer pixels than this for each item, the small ones that lie on the floor would drown the trails.
	pixelsPerMapItem = 10
	// mostCrowded is the highest digit in a large arena's map.
	mostCrowded = 9
)

const (
	mapFrame color = 0x4a5a7a
	mapFloor color = 0x10141f
	mapView  color = 0x2b3445
	// mapTrailFade dims a trail, so that its rider stands out at the end of it.
	mapTrailFade = 0.45
)

// mapCells returns the size of the minimap with its frame, or false if the window is too small for one.
func (c *canvas) mapCells() (size image.Point, fits bool) {
	side := min(c.columns/5, int(float64(c.height())*c.tall*2/5), mostMapSide)
	rows := int(math.Round(float64(side) / c.tall / 2))
	return image.Pt(side+2, rows+1), side >= leastMapSide
}

// placeMinimap returns the cells that the minimap takes in this frame, which may be none. It has the
// bottom right corner, but for while the own rider is there, as a ghost can be when the camera is on another.
func (c *client) placeMinimap(s *scene, arena lens, poses []predict.Pose) image.Rectangle {
	size, fits := c.canvas.mapCells()
	if !fits || c.mapHidden || c.helpPage > 0 || s.betweenMatches() {
		return image.Rectangle{}
	}
	corner := image.Pt(c.canvas.columns, c.canvas.rows-1)
	place := image.Rectangle{Min: corner.Sub(size), Max: corner}
	own := poseOf(poses, s.world.Me)
	if own != nil && image.Pt(arena.cellOf(ecs.Point{X: own.X, Y: own.Y})).In(place.Inset(-mapClearance)) {
		return image.Rectangle{Max: size}
	}
	return place
}

// switchMinimap hides or shows it, and says so if there is no room to show it.
func (c *client) switchMinimap(s *scene) {
	if _, fits := c.canvas.mapCells(); !fits {
		s.post(entry{line: say("This window is too small for the minimap.", gold), until: s.now.Add(crashTime)})
		return
	}
	c.mapHidden = !c.mapHidden
}

// drawMinimap paints the whole arena on a canvas of its own, and lays that over the arena's.
func (c *client) drawMinimap(s *scene, arena lens, poses []predict.Pose, sprites []sprite) {
	if c.mapPlace.Empty() {
		return
	}
	var l lens
	paper := mapFloor
	if tiles := s.tiledFloor(); tiles != nil && tiles.tiles != nil {
		corner, side := tiles.bounds()
		l = c.minimap.lensOnSquare(c.mapPlace.Size(), corner, side)
		paints := tiles.paints(&c.canvas, s)
		drawMapTiles(l, tiles, paints)
		paper = paints[firmTile][0] // A letter may cover half of an island.
	} else {
		l = c.minimap.lensOnSquare(c.mapPlace.Size(), ecs.Point{}, s.world.Rules.ArenaSize)
		drawMapFloor(l, s, arena)
	}
	if s.board != nil {
		// The server sends only what is near, which would be a smudge under the rider's dot.
		drawCrowds(l, s)
	} else {
		drawMapContents(l, s, poses, sprites, paper)
	}
	drawMapFrame(l)

	if watched := poseOf(poses, c.camera.watched.id); watched != nil {
		markOnMap(l, watched, gold)
	}
	hasFallen := hasTiles(&s.catalog) && !s.riding() && !s.haunting()
	if own := poseOf(poses, s.world.Me); own != nil && !hasFallen {
		paint := white
		if !flashing(s) && s.me != nil {
			paint = parseColor(s.me.Color).toward(mapFloor, 0.2) // It blinks, since another rider may be white.
		}
		markOnMap(l, own, paint)
	}
	c.canvas.overlay(c.mapPlace.Min, &c.minimap)
}

// lensOnSquare gives a canvas some cells, and returns a lens that shows a square inside a frame of one pixel.
func (c *canvas) lensOnSquare(cells image.Point, corner ecs.Point, side float32) lens {
	if c.columns != cells.X || c.height() != 2*cells.Y {
		c.resize(cells.X, cells.Y+1) // A canvas keeps its last row for a status line.
	}
	c.clear()
	l := lens{canvas: c, scaleX: float64(c.columns-2) / float64(side), scaleY: float64(c.height()-2) / float64(side)}
	x, y := l.place(corner)
	l.left, l.top = x-1, y-1
	return l
}

// drawMapTiles has one shade for each state, since a chessboard of single pixels would hide the riders.
func drawMapTiles(l lens, tiles *tiledFloor, paints tilePaints) {
	for state := range paints {
		paints[state][1] = paints[state][0]
	}
	drawTiles(l, tiles, paints)
}

// drawMapFloor shows the floor that has fallen or is about to, and the part that the arena's lens has in view.
func drawMapFloor(l lens, s *scene, arena lens) {
	size := s.world.Rules.ArenaSize
	for i := range l.pixels {
		at := l.middleOf(i)
		switch depth := min(at.X, at.Y, size-at.X, size-at.Y); {
		case depth < s.world.Edge.Safe:
			l.pixels[i] = mapFrame
		case depth < s.world.Edge.Warned:
			l.pixels[i] = warned
		case arena.shows(at):
			l.pixels[i] = mapView
		default:
			l.pixels[i] = mapFloor
		}
	}
}

// drawCrowds shades each square of a large arena by how many riders are in it.
func drawCrowds(l lens, s *scene) {
	if len(s.board.Map) != wire.MapSide*wire.MapSide {
		return
	}
	square := s.world.Rules.ArenaSize / wire.MapSide
	inMap := func(units float32) int { return max(0, min(int(units/square), wire.MapSide-1)) }
	for i := range l.pixels {
		at := l.middleOf(i)
		crowd := float64(s.board.Map[inMap(at.Y)*wire.MapSide+inMap(at.X)]) - '0'
		if crowd > 0 && crowd <= mostCrowded {
			l.pixels[i] = l.pixels[i].toward(accent, 0.1+0.55*crowd/mostCrowded)
		}
	}
}

// drawMapContents paints the items, the trails and the living riders. The items' letters are on some paper.
func drawMapContents(l lens, s *scene, poses []predict.Pose, sprites []sprite, paper color) {
	isStrewn := len(sprites)*pixelsPerMapItem > len(l.pixels)
	for i := range sprites {
		p := &sprites[i]
		isSpeck := p.isLow() && !p.isArea && p.kind.Shape != systems.Line
		if !isSpeck || !isStrewn {
			drawMapItem(l, p)
		}
	}
	for _, rider := range s.world.Riders {
		paint := parseColor(rider.Color).toward(mapFloor, mapTrailFade)
		for _, wall := range rider.Walls {
			l.stroke(wall.Segment, 0, paint)
		}
		if !rider.Gap {
			l.stroke(rider.Open, 0, paint)
		}
	}
	for i := range sprites {
		if p := &sprites[i]; p.kind.Shape == systems.Token && p.kind.Reach == 0 {
			l.label(p.at, say(firstGlyphs(p.kind.Label, 1), p.color), paper)
		}
	}
	for i, rider := range s.world.Riders {
		if rider.Alive() {
			markOnMap(l, &poses[i], parseColor(rider.Color))
		}
	}
}

func drawMapItem(l lens, p *sprite) {
	switch {
	case p.kind.Shape == systems.Line:
		l.stroke(ecs.Segment{A: ecs.Point{X: p.FromX, Y: p.FromY}, B: ecs.Point{X: p.X, Y: p.Y}}, 0, p.color)
	case p.isArea && p.kind.Shape == systems.Box:
		l.square(p.at, p.radius, p.color.toward(mapFloor, 0.5))
	case p.isArea && p.kind.Shape == systems.Ring:
		l.ring(p.at, float64(p.radius), p.color.toward(mapFloor, 0.5))
	case p.isArea:
		l.disc(p.at, p.radius, p.color.toward(mapFloor, 0.5))
	default:
		l.dot(p.at, p.color.toward(mapFloor, 0.3))
	}
}

func drawMapFrame(l lens) {
	for x := range l.columns {
		l.set(x, 0, mapFrame)
		l.set(x, l.height()-1, mapFrame)
	}
	for y := range l.height() {
		l.set(0, y, mapFrame)
		l.set(l.columns-1, y, mapFrame)
	}
}

// markOnMap puts a rider's dot inside the frame, and takes away any letter that would hide it.
func markOnMap(l lens, pose *predict.Pose, paint color) {
	placeX, placeY := l.place(ecs.Point{X: pose.X, Y: pose.Y})
	x := max(1, min(whole(placeX), l.columns-2))
	y := max(1, min(whole(placeY), l.height()-2))
	l.erase(x, y/2)
	l.set(x, y, paint)
}
