package ecs

import (
	"cmp"
	"iter"
	"slices"

	"tronio/internal/order"
)

// Item is a copy of anything in the arena that is no rider or wall: fruit, a pickup, a shot, a
// zone. An item never changes, so clients are told of it once. Where it is and how large it is
// follow from the tick. To change one, remove it and add another.
type Item struct {
	// ID is never 0, and no other item in the world has it. AddItem sets it.
	ID   uint32
	Kind string
	// At is where it lies, or where its flight ends.
	At Point
	// Since is the tick on which it came, which AddItem sets. Until is the one on which its
	// rule means to remove it, or 0.
	Since, Until int64
	// Lies puts it in the grid, where ItemsNear and ItemsIn find it.
	Lies bool

	Flight
	Growth
}

// Flight is the component of an item that moves: steadily, from From on the tick Since to At on
// the tick Until. An item whose From is zero has none.
type Flight struct {
	From    Point
	Heading Heading
	// Owner is Nobody for an item with no flight, and once that rider has been removed.
	Owner Slot
}

// Growth is the component of an item that has a radius of its own: FromSize on the tick Since,
// and Size on the tick Until. An item whose Size is zero has none.
type Growth struct{ FromSize, Size float32 }

// Flies reports whether the item has a Flight.
func (i *Item) Flies() bool { return i.From != Point{} }

// progress returns how much of the item's time has passed on a tick, from 0 to 1.
func (i *Item) progress(tick int64) float64 {
	if tick >= i.Until {
		return 1
	}
	return float64(max(0, tick-i.Since)) / float64(max(1, i.Until-i.Since))
}

// PlaceOn returns where the item is on a tick.
func (i *Item) PlaceOn(tick int64) Point {
	if !i.Flies() {
		return i.At
	}
	return i.From.vec().plus(i.At.vec().minus(i.From.vec()).scale(i.progress(tick))).point()
}

// SizeOn returns the radius of an item with a Growth on a tick.
func (i *Item) SizeOn(tick int64) float64 {
	return float64(i.FromSize) + float64(float64(i.Size-i.FromSize)*i.progress(tick))
}

// AddItem adds an item as of this tick.
func (w *World) AddItem(item Item) {
	s := &w.items
	// The largest arena can use up the IDs within a week, while some of its first fruit still lies.
	s.lastID++
	for s.lastID == 0 || s.has(s.lastID) {
		s.lastID++
	}
	item.ID = s.lastID
	item.Since = w.Tick
	w.Delta.Items = append(w.Delta.Items, s.copyOf(w.placeItem(item)))
}

// RemoveItem removes an item, if it exists.
func (w *World) RemoveItem(id uint32) {
	if w.items.has(id) {
		w.Delta.ItemsGone = append(w.Delta.ItemsGone, w.takeItem(id))
	}
}

// ItemCount returns the number of items.
func (w *World) ItemCount() int { return len(w.items.byID) }

// CountOf returns the number of items of a kind.
func (w *World) CountOf(kind string) int {
	if k := w.items.kindNamed(kind); k != nil {
		return k.count
	}
	return 0
}

// Items returns every item, by ID.
func (w *World) Items() []Item {
	return sortedByID(slices.AppendSeq(make([]Item, 0, w.ItemCount()), w.EachItem))
}

// EachItem yields every item, in no set order. Items may come and go meanwhile, and those that
// come are left out.
func (w *World) EachItem(yield func(Item) bool) {
	s := &w.items
	// A query locks arche's world, so it must be over before the caller's code runs.
	entities := s.listed[:0]
	s.listed = nil // A loop inside this one must use a list of its own.
	for _, kind := range s.kinds {
		for query := w.entities.Query(&kind.filter); query.Next(); {
			entities = append(entities, query.Entity())
		}
	}
	for _, entity := range entities {
		if w.entities.Alive(entity) && !yield(s.copyOf(entity)) {
			break
		}
	}
	s.listed = entities
}

// ItemsOf returns the items of a kind, by ID. The list is valid until the next call for that kind,
// and items may come and go meanwhile.
func (w *World) ItemsOf(kind string) []Item {
	k := w.items.kindNamed(kind)
	if k == nil || k.count == 0 {
		return nil
	}
	k.scratch = k.scratch[:0]
	for query := w.entities.Query(&k.filter); query.Next(); {
		k.scratch = append(k.scratch, w.items.copyOf(query.Entity()))
	}
	return sortedByID(k.scratch)
}

func sortedByID(items []Item) []Item {
	order.Sort(items, func(a, b Item) int { return cmp.Compare(a.ID, b.ID) })
	return items
}

// ItemsNear returns the items that lie within a distance of a point, by ID. The list is valid
// until the next call, and items may come and go meanwhile.
func (w *World) ItemsNear(at Point, distance float32) []Item {
	s := &w.items
	s.scratch = s.scratch[:0]
	for spot := range s.lying.around(at, distance) {
		offset := spot.at.vec().minus(at.vec())
		if offset.dot(offset) < float64(distance)*float64(distance) {
			s.scratch = append(s.scratch, s.copyOf(spot.entity))
		}
	}
	return sortedByID(s.scratch)
}

// ItemsIn yields the items that lie in a box, in no set order. Its left and top sides are in it,
// and the others are not. No item may come or go meanwhile.
func (w *World) ItemsIn(topLeft, bottomRight Point) iter.Seq[Item] {
	return func(yield func(Item) bool) {
		for spot := range w.items.lying.in(topLeft, bottomRight) {
			if !yield(w.items.copyOf(spot.entity)) {
				return
			}
		}
	}
}
