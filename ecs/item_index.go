package ecs

import (
	"iter"

	arche "github.com/mlange-42/arche/ecs"

	"tronio/internal/memory"
)

// plotBits makes the side of a plot 128 units, which holds about one of snake's fruit.
const plotBits = 7

// lyingIndex finds the items that lie on some part of the floor. It copies what a search reads of
// each, since a look-up in arche waits for memory three times. The zero value is empty.
type lyingIndex struct {
	side  int32   // This is the number of plots along one side.
	plots []int32 // This has each plot's first spot, row by row. It is nil until an item lies somewhere.
	spots []spot  // Spot 0 is none.
	free  int32   // This is the first unused spot, and links to the next.
}

// spot is where one item lies.
type spot struct {
	at     Point
	id     uint32
	kind   int32 // This is an index into itemStore.kinds.
	entity arche.Entity
	next   int32 // This is the next spot in the same plot, or 0.
}

// lay enters an item in the index.
func (w *World) lay(entity arche.Entity) {
	x := &w.items.lying
	if x.plots == nil {
		x.side = int32(w.Settings.ArenaSize)>>plotBits + 1
		x.plots = make([]int32, x.side*x.side)
		x.spots = make([]spot, 1)
	}
	index := x.free
	if index == 0 {
		index = int32(len(x.spots))
		x.spots = append(x.spots, spot{})
	}
	x.free = x.spots[index].next

	p := w.items.placed.Get(entity)
	first := x.plotOf(p.at)
	x.spots[index] = spot{at: p.at, id: p.id, kind: p.kind, entity: entity, next: *first}
	*first = index
}

// remove takes out an item that is in the index.
func (x *lyingIndex) remove(id uint32, at Point) {
	link := x.plotOf(at)
	for x.spots[*link].id != id {
		link = &x.spots[*link].next
	}
	index := *link
	*link = x.spots[index].next
	x.spots[index].next = x.free
	x.free = index
}

// line returns the row or column of a coordinate, clamped to the arena.
func (x *lyingIndex) line(v float32) int32 { return max(0, min(int32(v)>>plotBits, x.side-1)) }

func (x *lyingIndex) plotOf(p Point) *int32 { return &x.plots[x.line(p.Y)*x.side+x.line(p.X)] }

// in yields the spots in a box. Its left and top sides are in it, and the others are not.
func (x *lyingIndex) in(topLeft, bottomRight Point) iter.Seq[*spot] {
	return func(yield func(*spot) bool) {
		left, right := x.line(topLeft.X), x.line(bottomRight.X)
		for row := x.line(topLeft.Y); x.plots != nil && row <= x.line(bottomRight.Y); row++ {
			for _, index := range x.plots[row*x.side+left : row*x.side+right+1] {
				for ; index != 0; index = x.spots[index].next {
					s := &x.spots[index]
					inBox := s.at.X >= topLeft.X && s.at.X < bottomRight.X && s.at.Y >= topLeft.Y && s.at.Y < bottomRight.Y
					if inBox && !yield(s) {
						return
					}
				}
			}
		}
	}
}

// around yields the spots in the square that reaches some distance to each side of a point.
func (x *lyingIndex) around(at Point, distance float32) iter.Seq[*spot] {
	return x.in(at.Plus(Point{-distance, -distance}), at.Plus(Point{distance, distance}))
}

// PrefetchItems asks for the memory of an item that lies near a point. It changes nothing.
func (w *World) PrefetchItems(at Point) {
	if x := &w.items.lying; x.plots != nil {
		memory.Prefetch(&x.spots[*x.plotOf(at)])
	}
}

// MayHaveItemsNear is false only if ItemsNear would return none. Unlike ItemsNear, it only reads the world.
func (w *World) MayHaveItemsNear(at Point, distance float32) bool {
	for range w.items.lying.around(at, distance) {
		return true
	}
	return false
}

// NearestLying returns the place of the nearest item that lies within a distance of a point and that
// wanted accepts. Of two that are equally near, it takes the lower ID. Unlike ItemsNear, it only reads.
func (w *World) NearestLying(at Point, distance float64, wanted func(kind string, place Point) bool) (nearest Point, found bool) {
	// Where items are many, the nearest is as a rule within half the distance, on a quarter of the floor.
	if nearest, found := w.nearestWithin(at, distance/2, wanted); found {
		return nearest, true
	}
	return w.nearestWithin(at, distance, wanted)
}

func (w *World) nearestWithin(at Point, distance float64, wanted func(kind string, place Point) bool) (nearest Point, found bool) {
	var nearestID uint32
	nearestSq := float64(distance * distance)
	for spot := range w.items.lying.around(at, float32(distance+slack)) {
		offset := spot.at.vec().minus(at.vec())
		distanceSq := offset.dot(offset)
		isNearer := distanceSq < nearestSq || distanceSq == nearestSq && spot.id < nearestID
		if isNearer && wanted(w.items.kinds[spot.kind].name, spot.at) {
			nearest = spot.at
			nearestSq = distanceSq
			nearestID = spot.id
		}
	}
	return nearest, nearestID != 0
}
