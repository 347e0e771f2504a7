package terminal

import (
	"tronio/ecs"
	"tronio/internal/wire"
)

// pickups are by kind, in the page's colours. A label's first letter marks one on the floor.
var pickups = map[string]struct {
	label string
	color color
	fires bool
}{
	"hammer": {"Hammer", 0xff9330, false},
	"anchor": {"Anchor", 0x1fd6b5, false},
	"gun":    {"Gun", 0xffe53d, true},
	"bomb":   {"Bomb", 0xff4040, true},
}

var fruitColors = [...]color{0xff6b81, 0xffd166, 0x8be36b, 0xc79bff}

// drawFruit goes under the trails, so that it never hides a wall.
func drawFruit(l lens, s *scene) {
	for _, item := range s.world.Items {
		if item.Kind == "fruit" {
			l.disc(ecs.Point{X: item.X, Y: item.Y}, 8, fruitColors[int(item.ID%uint32(len(fruitColors)))])
		}
	}
}

// drawItems draws pickups, shots and bombs.
func drawItems(l lens, s *scene) {
	rules := &s.world.Rules
	for _, item := range s.world.Items {
		at := ecs.Point{X: item.X, Y: item.Y}
		switch pickup, isPickup := pickups[item.Kind]; {
		case item.Kind == "shot":
			l.stroke(ecs.Segment{A: flown(item, s.tick-2), B: flown(item, s.tick)}, 0, white)
		case item.Kind == "charge":
			l.ring(at, 110, danger)
			l.disc(flown(item, s.tick), rules.PlayerSize, danger)
		case isPickup:
			paint := pickup.color
			if s.secondsUntil(item.UntilTick) < 2 && flashing(s) {
				paint = paint.toward(floor, 0.5)
			}
			// A badge of whole cells, since a letter in a disc of a few pixels is a blot.
			column, row := l.cellOf(at)
			if row < l.rows-1 {
				l.write(column-1, row, say(" "+pickup.label[:1]+" ", floor), paint)
			}
		}
	}
}

// flown returns where a shot or a charge is on a tick.
func flown(item wire.Item, tick float64) ecs.Point {
	share := (tick - float64(item.Tick)) / float64(max(1, item.UntilTick-item.Tick))
	return between(ecs.Point{X: item.FromX, Y: item.FromY}, ecs.Point{X: item.X, Y: item.Y}, min(max(share, 0), 1))
}
