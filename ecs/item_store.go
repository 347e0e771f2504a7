package ecs

import (
	"reflect"

	arche "github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/generic"
)

// maxKinds keeps the kinds' tags, with all other components, within the 256 that arche allows.
const maxKinds = 128

// placed is the component that every item has.
type placed struct {
	id           uint32
	kind         int32 // This is an index into itemStore.kinds.
	at           Point
	since, until int64
	lies         bool
}

// itemKind is the items that have one name. Each kind has a component of no size as its tag, so
// it has archetypes of its own, and a query for it passes over no other item.
type itemKind struct {
	name    string
	index   int32
	tag     arche.ID
	filter  arche.Mask
	count   int
	scratch []Item
}

// itemStore holds the item entities, and the ways to find them.
type itemStore struct {
	placed generic.Map[placed]
	flight generic.Map[Flight]
	growth generic.Map[Growth]
	flying *generic.Filter1[Flight]

	kinds  []*itemKind
	byID   map[uint32]arche.Entity // The map is nil until there has been an item.
	lying  lyingIndex
	lastID uint32

	scratch    []Item
	listed     []arche.Entity
	components []arche.ID // placeItem reuses this list, so that adding an item does not allocate.
}

func (s *itemStore) has(id uint32) bool { return !s.byID[id].IsZero() }

// kindNamed returns nil if the world has never had that kind. There are few, so it scans.
func (s *itemStore) kindNamed(name string) *itemKind {
	for _, kind := range s.kinds {
		if kind.name == name {
			return kind
		}
	}
	return nil
}

func (w *World) addKind(name string) *itemKind {
	s := &w.items
	if s.byID == nil {
		s.byID = map[uint32]arche.Entity{}
		s.placed = generic.NewMap[placed](&w.entities)
		s.flight = generic.NewMap[Flight](&w.entities)
		s.growth = generic.NewMap[Growth](&w.entities)
		s.flying = generic.NewFilter1[Flight]()
	}
	// arche knows components by their Go types, and arrays of different lengths are different types.
	tag := arche.TypeID(&w.entities, reflect.ArrayOf(len(s.kinds), reflect.TypeFor[struct{}]()))
	kind := &itemKind{name: name, index: int32(len(s.kinds)), tag: tag, filter: arche.All(tag)}
	s.kinds = append(s.kinds, kind)
	return kind
}

func (w *World) placeItem(item Item) arche.Entity {
	s := &w.items
	kind := s.kindNamed(item.Kind)
	if kind == nil {
		kind = w.addKind(item.Kind)
	}
	s.components = append(s.components[:0], kind.tag, s.placed.ID())
	if item.Flies() {
		s.components = append(s.components, s.flight.ID())
	}
	if item.Size != 0 {
		s.components = append(s.components, s.growth.ID())
	}
	entity := w.entities.NewEntity(s.components...)
	s.byID[item.ID] = entity
	kind.count++

	p := s.placed.Get(entity)
	*p = placed{id: item.ID, kind: kind.index, at: item.At, since: item.Since, until: item.Until, lies: item.Lies}
	if item.Flies() {
		*s.flight.Get(entity) = item.Flight
	}
	if item.Size != 0 {
		*s.growth.Get(entity) = item.Growth
	}
	if item.Lies {
		w.lay(entity)
	}
	return entity
}

func (s *itemStore) copyOf(entity arche.Entity) Item {
	p := s.placed.GetUnchecked(entity)
	item := Item{ID: p.id, Kind: s.kinds[p.kind].name, At: p.at, Since: p.since, Until: p.until, Lies: p.lies}
	item.Owner = Nobody
	if flight := s.flight.GetUnchecked(entity); flight != nil {
		item.Flight = *flight
	}
	if growth := s.growth.GetUnchecked(entity); growth != nil {
		item.Growth = *growth
	}
	return item
}

// takeItem removes an item that exists, and returns it.
func (w *World) takeItem(id uint32) Item {
	s := &w.items
	entity := s.byID[id]
	item := s.copyOf(entity)
	p := s.placed.Get(entity)
	if p.lies {
		s.lying.remove(id, p.at)
	}
	s.kinds[p.kind].count--
	delete(s.byID, id)
	w.entities.RemoveEntity(entity)
	return item
}

// disown keeps the next rider in a slot from being credited with what this one has launched.
func (w *World) disown(slot Slot) {
	if w.items.flying == nil {
		return
	}
	for query := w.items.flying.Query(&w.entities); query.Next(); {
		if flight := query.Get(); flight.Owner == slot {
			flight.Owner = Nobody
		}
	}
}
