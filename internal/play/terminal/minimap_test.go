package terminal

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"

	"tronio/ecs"
	"tronio/internal/wire"
	"tronio/systems"
)

// mapDesk has the own rider at 500, 500 in an arena of some size.
func mapDesk(t *testing.T, mode *systems.Mode, size float32) *desk {
	d := newDesk(t, mode)
	d.world.Rules.ArenaSize = size
	d.update("", "")
	return d
}

// onMap returns the colour that the screen has for a point of the arena, on the minimap of a new frame.
func (d *desk) onMap(x, y float32) color {
	d.draw()
	inside := image.Pt(d.mapPlace.Dx()-2, 2*d.mapPlace.Dy()-2)
	size := d.world.Rules.ArenaSize
	column := d.mapPlace.Min.X + 1 + int(x/size*float32(inside.X))
	pixelRow := 2*d.mapPlace.Min.Y + 1 + int(y/size*float32(inside.Y))
	return d.canvas.pixels[pixelRow*d.canvas.columns+column]
}

func TestMinimapShowsWhatIsOutOfView(t *testing.T) {
	t.Parallel()
	d := mapDesk(t, gallery, 4000)
	d.hear(`{"type":"gamePlayerSpawn","player":{"id":"bo","color":"#ff8a1f","state":"alive","x":3050,"y":3050,"openX":3050,"openY":2050,"walls":[2050,2050,3050,2050]}}`)
	d.hear(`{"type":"gameItems","items":[{"id":1,"kind":"pond","x":1050,"y":3050,"size":400,"fromSize":400},{"id":2,"kind":"key","x":3550,"y":550}]}`)
	orange := parseColor("#ff8a1f")
	for what, test := range map[string]struct {
		x, y float32
		want color
	}{
		"the own rider":   {501, 501, white},
		"another rider":   {3050, 3050, orange},
		"a finished wall": {2550, 2050, orange.toward(mapFloor, mapTrailFade)},
		"an open wall":    {3050, 2550, orange.toward(mapFloor, mapTrailFade)},
		"an area":         {1250, 3050, parseColor("#00aaff").toward(mapFloor, 0.5)},
		"floor in view":   {950, 550, mapView},
		"other floor":     {1550, 550, mapFloor},
	} {
		if got := d.onMap(test.x, test.y); got != test.want {
			t.Errorf("%s is %06x, not %06x", what, got, test.want)
		}
	}
	if !d.shows("#aa0001") {
		t.Error("the pickup is not on it")
	}

	d.press(tcell.KeyRune, 'm')
	if l, _ := d.draw(); d.shows("#aa0001") || l.painted(mapFrame) > 0 {
		t.Error("M did not hide it")
	}
	d.press(tcell.KeyRune, 'M')
	if !d.shows("#aa0001") {
		t.Error("M did not bring it back")
	}
}

func TestMinimapOfALargeArenaShowsItsCrowds(t *testing.T) {
	t.Parallel()
	d := mapDesk(t, systems.Snake, 16000)
	squares := []byte(strings.Repeat("0", wire.MapSide*wire.MapSide))
	squares[3*wire.MapSide+12] = '9'
	squares[12*wire.MapSide+3] = '2'
	d.hear(fmt.Sprintf(`{"type":"leaderboard","riders":50,"map":%q}`, squares))
	many, few, none := d.onMap(12500, 3500), d.onMap(3500, 12500), d.onMap(8500, 8500)
	if many.brightness() <= few.brightness() || few.brightness() <= none.brightness() || d.onMap(500, 500) != white {
		t.Errorf("many are %06x, few %06x, none %06x, and the own rider %06x", many, few, none, d.onMap(500, 500))
	}
}

func TestMinimapGivesWayToASmallWindowAndNeverCoversTheOwnRider(t *testing.T) {
	t.Parallel()
	d := mapDesk(t, systems.Classic, 1000)
	for size, want := range map[image.Point]bool{
		{69, 24}: false, {80, 18}: false, {300, 5}: false, {70, 19}: true, {80, 24}: true, {70, 90}: true, {300, 19}: true, {250, 70}: true,
	} {
		d.canvas.resize(size.X, size.Y)
		l, _ := d.draw()
		if got := l.painted(mapFrame) > 0; got != want || l.at(500, 500) != white {
			t.Errorf("at %v the minimap is at %v, and the rider is %06x", size, d.mapPlace, l.at(500, 500))
		}
	}
	d.canvas.resize(60, 24)
	d.press(tcell.KeyRune, 'm')
	d.reads("too small for the minimap")
}

func TestMinimapLeavesTheCornerThatTheOwnGhostIsIn(t *testing.T) {
	t.Parallel()
	d := mapDesk(t, gallery, 2000)
	d.hear(`{"type":"gamePlayerSpawn","player":{"id":"bo","name":"Bo","state":"alive"}}`)
	d.hear(`{"type":"room","phase":"round","members":[{"id":"me"},{"id":"bo","name":"Bo"}]}`)
	d.hear(`{"type":"gameUpdate","tick":102,"players":[{"id":"me","x":1000,"y":800` + asGhost + `},{"id":"bo","name":"Bo","state":"alive","x":500,"y":500}]}`)
	d.press(tcell.KeyTab, 0)
	l, _ := d.draw()
	if ghost := (ecs.Point{X: 1000, Y: 800}); l.at(ghost.X, ghost.Y) != dim || d.mapPlace.Empty() {
		t.Errorf("the ghost is %06x, and the minimap at %v", l.at(ghost.X, ghost.Y), d.mapPlace)
	}
}
