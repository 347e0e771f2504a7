package ecs

import (
	"cmp"
	"iter"
	"slices"

	arche "github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/generic"
)

// ItemKind says what an item is.
type ItemKind uint8

// The kinds of item. Those from Hammer to Bomb are the pickups.
const (
	NoItem ItemKind = iota
	Hammer
	Anchor
	Gun
	Bomb
	Fruit
	Shot   // from a gun
	Charge // a bomb that has been thrown
)

func (k ItemKind) String() string {
	return [...]string{"", "hammer", "anchor", "gun", "bomb", "fruit", "shot", "charge"}[k]
}

// Item is the component of anything in the arena that is no rider or wall. What a
// client is told of one never changes: where a shot is follows from the tick.
type Item struct {
	// ID is never 0, and no other item in the world has it. AddItem sets it.
	ID   uint32
	Kind ItemKind
	// At is where it lies, or where its flight ends.
	At Point
	// From, Heading and Owner are for a shot or a charge. The Owner is Nobody once
	// that rider has been removed.
	From    Point
	Heading Heading
	Owner   Slot
	// Since is the tick on which it came, and Until the one on which it goes, or 0.
	Since, Until int64
}

func (i *Item) lies() bool { return i.Kind <= Fruit }

// inCell links the items that lie in one grid cell.
type inCell struct{ next arche.Entity }

// itemStore holds the item entities, and the ways to find them.
type itemStore struct {
	components generic.Map2[Item, inCell]
	byID       map[uint32]arche.Entity
	cells      []arche.Entity // like grid.cells; nil until an item lies somewhere
	timed      []arche.Entity // those with an Until, by ID
	scratch    []Item
	lastID     uint32
}

func (s *itemStore) has(id uint32) bool { return !s.byID[id].IsZero() }

// AddItem adds an item as of this tick.
func (w *World) AddItem(item Item) {
	// The largest arena can use up the IDs within a week, while some of its first fruit still lies.
	for w.items.lastID++; w.items.lastID == 0 || w.items.has(w.items.lastID); {
		w.items.lastID++
	}
	item.ID, item.Since = w.items.lastID, w.Tick
	w.placeItem(item)
	w.Delta.Items = append(w.Delta.Items, item)
}

func (w *World) placeItem(item Item) {
	s := &w.items
	if s.cells == nil {
		s.cells, s.byID = make([]arche.Entity, len(w.grid.cells)), map[uint32]arche.Entity{}
		s.components = generic.NewMap2[Item, inCell](&w.entities)
	}
	entity := s.components.New()
	stored, link := s.components.Get(entity)
	*stored, s.byID[item.ID] = item, entity
	if first := &s.cells[w.grid.cellOf(item.At)]; item.lies() {
		link.next, *first = *first, entity
	}
	if item.Until != 0 {
		s.timed = append(s.timed, entity)
	}
}

// RemoveItem removes an item that exists.
func (w *World) RemoveItem(id uint32) {
	s := &w.items
	entity := s.byID[id]
	item, link := s.components.Get(entity)
	if at := &s.cells[w.grid.cellOf(item.At)]; item.lies() {
		for *at != entity {
			_, earlier := s.components.Get(*at)
			at = &earlier.next
		}
		*at = link.next
	}
	if item.Until != 0 {
		s.timed = slices.DeleteFunc(s.timed, func(e arche.Entity) bool { return e == entity })
	}
	w.Delta.ItemsGone = append(w.Delta.ItemsGone, *item)
	delete(s.byID, id)
	w.entities.RemoveEntity(entity)
}

// ItemCount returns the number of items.
func (w *World) ItemCount() int { return len(w.items.byID) }

// Items returns a copy of every item, by ID.
func (w *World) Items() []Item {
	items := make([]Item, 0, w.ItemCount())
	for _, entity := range w.items.byID {
		item, _ := w.items.components.Get(entity)
		items = append(items, *item)
	}
	slices.SortFunc(items, byID)
	return items
}

func byID(a, b Item) int { return cmp.Compare(a.ID, b.ID) }

// TimedItems returns a copy of the items that have an Until, by ID. It is valid until
// the next call of this or of ItemsNear.
func (w *World) TimedItems() []Item {
	s := &w.items
	s.scratch = s.scratch[:0]
	for _, entity := range s.timed {
		item, _ := s.components.Get(entity)
		s.scratch = append(s.scratch, *item)
	}
	return s.scratch
}

// ItemsNear is like TimedItems for the pickups and fruit that lie within a distance
// of a point. It finds them through the grid.
func (w *World) ItemsNear(at Point, distance float32) []Item {
	s := &w.items
	s.scratch = s.scratch[:0]
	for item := range w.ItemsIn(at.Plus(Point{-distance, -distance}), at.Plus(Point{distance, distance})) {
		if offset := item.At.vec().minus(at.vec()); offset.dot(offset) < float64(distance)*float64(distance) {
			s.scratch = append(s.scratch, *item)
		}
	}
	slices.SortFunc(s.scratch, byID)
	return s.scratch
}

// ItemsIn yields the pickups and fruit that lie in a box, in no set order. Its left
// and top sides are in it, and the others are not. No item may come or go meanwhile.
func (w *World) ItemsIn(topLeft, bottomRight Point) iter.Seq[*Item] {
	return func(yield func(*Item) bool) {
		g := &w.grid
		for row := g.line(topLeft.Y); w.items.cells != nil && row <= g.line(bottomRight.Y); row++ {
			for _, entity := range w.items.cells[row*g.side+g.line(topLeft.X) : row*g.side+g.line(bottomRight.X)+1] {
				for !entity.IsZero() {
					item, link := w.items.components.GetUnchecked(entity)
					if at := item.At; at.X >= topLeft.X && at.X < bottomRight.X && at.Y >= topLeft.Y && at.Y < bottomRight.Y && !yield(item) {
						return
					}
					entity = link.next
				}
			}
		}
	}
}

// disown keeps the next rider in a slot from being credited with this one's bombs.
func (w *World) disown(slot Slot) {
	for _, entity := range w.items.timed {
		if item, _ := w.items.components.Get(entity); item.Owner == slot {
			item.Owner = Nobody
		}
	}
}
