package terminal

import (
	"image"
	"slices"

	"tronio/ecs"
	"tronio/internal/wire"
	"tronio/systems"
)

const (
	// abyss is what there is around and under a floor of tiles.
	abyss color = 0x000000
	// crumbleTicks is how long a tile that has fallen is still seen, as it drops away.
	crumbleTicks = 20
	// tileFade darkens the floor's colour, so that figures of any colour stand out on it.
	tileFade = 0.62
)

// tileState is what has become of a tile on some tick.
type tileState int

const (
	noTile tileState = iota
	crumblingTile
	flashingTile
	firmTile
)

// tiledFloor is a mode's floor of tiles on the tick that is being drawn. With no item it has no tile anywhere.
type tiledFloor struct {
	tiles  *systems.TileMap
	centre ecs.Point
	color  color
	age    float64 // This is in ticks since the floor came.
}

func hasTiles(catalog *systems.Catalog) bool {
	return slices.ContainsFunc(catalog.Items, func(item systems.ItemEntry) bool { return item.Tiles != nil })
}

// tiledFloor returns nil in a mode that has the usual floor and border.
func (s *scene) tiledFloor() *tiledFloor {
	if !hasTiles(&s.catalog) {
		return nil
	}
	tick := s.tick
	if s.phase() == wire.PhaseRoundOver || s.phase() == wire.PhaseMatchOver {
		tick = min(tick, float64(s.roundEnded)) // No rule runs after that, so no more tiles fall.
	}
	for _, item := range s.world.Items {
		if kind := s.catalog.Item(item.Kind); kind != nil && kind.Tiles != nil {
			return &tiledFloor{kind.Tiles, ecs.Point{X: item.X, Y: item.Y}, parseColor(kind.Color), tick - float64(item.Tick)}
		}
	}
	return &tiledFloor{}
}

// at returns the tile that a point is in, and its state.
func (f *tiledFloor) at(p ecs.Point) (tile image.Point, state tileState) {
	if f.tiles == nil {
		return tile, noTile
	}
	tile.X, tile.Y = f.tiles.TileAt(float64(p.X-f.centre.X), float64(p.Y-f.centre.Y))
	falls, isTile := f.tiles.FallsAfter(tile.X, tile.Y)
	switch left := float64(falls) - f.age; {
	case !isTile || left <= -crumbleTicks:
		return tile, noTile
	case left <= 0:
		return tile, crumblingTile
	case left <= float64(f.tiles.Warning):
		return tile, flashingTile
	}
	return tile, firmTile
}

// carries reports whether there is floor at a point. With no floor of tiles, there is everywhere.
func (f *tiledFloor) carries(p ecs.Point) bool {
	if f == nil {
		return true
	}
	_, state := f.at(p)
	return state == firmTile || state == flashingTile
}

// bounds returns the corner and the side of a square that holds every tile that there ever was.
func (f *tiledFloor) bounds() (corner ecs.Point, side float32) {
	var box image.Rectangle
	for row := range f.tiles.Rows {
		for column := range len(f.tiles.Rows[row]) {
			if _, isTile := f.tiles.FallsAfter(column, row); isTile {
				box = box.Union(image.Rect(column, row, column+1, row+1))
			}
		}
	}
	tileSide := float32(f.tiles.Side)
	corner.X = f.centre.X + tileSide*(float32(box.Min.X)-float32(len(f.tiles.Rows[0]))/2)
	corner.Y = f.centre.Y + tileSide*(float32(box.Min.Y)-float32(len(f.tiles.Rows))/2)
	return corner, tileSide * float32(max(1, box.Dx(), box.Dy()))
}

// tilePaints has two shades for each state of a tile. They alternate as on a chessboard, which shows motion.
type tilePaints [firmTile + 1][2]color

// paints also gives the tiles their textures on a canvas, so that they can be told apart without colour.
func (f *tiledFloor) paints(c *canvas, s *scene) tilePaints {
	warning := warned.toward(danger, 0.1)
	if flashing(s) {
		warning = warned.toward(danger, 0.5)
	}
	paints := tilePaints{
		noTile:        {abyss, abyss},
		crumblingTile: {warned.toward(abyss, 0.6), warned.toward(abyss, 0.6)},
		flashingTile:  {warning, warning.toward(abyss, 0.2)},
		firmTile:      {f.color.toward(abyss, tileFade), f.color.toward(abyss, tileFade+0.1)},
	}
	for shade := range 2 {
		c.textures = append(c.textures,
			cell{".", f.color.toward(abyss, 0.35), paints[firmTile][shade]},
			cell{"!", danger.toward(white, 0.6), paints[flashingTile][shade]},
		)
	}
	for _, shades := range paints {
		c.tints = append(c.tints, shades[:]...)
	}
	return paints
}

func drawTiles(l lens, f *tiledFloor, paints tilePaints) {
	for i := range l.pixels {
		tile, state := f.at(l.middleOf(i))
		l.pixels[i] = paints[state][(tile.X+tile.Y)&1]
	}
}
