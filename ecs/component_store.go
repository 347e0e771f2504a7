package ecs

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	arche "github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/generic"
)

// store holds one component for the riders of one world.
type store interface {
	declaration() *Declaration
	// appendSlots appends the slots of the riders that have the component, in ascending order.
	appendSlots(slots []Slot) []Slot
	read(slot Slot, row []Word) ([]Word, bool)
	write(slot Slot, row []Word)
	remove(slot Slot)
	expire(w *World)
	// copyTo copies every rider's component to another world, in which no rider may have it yet.
	copyTo(w *World)
}

func (w *World) storeOf(d *Declaration) store {
	if d.id < len(w.storeByID) && w.storeByID[d.id] != nil {
		return w.storeByID[d.id]
	}
	return w.addStore(d)
}

// addStore is for a component's first use. It takes over what a save had under that name.
func (w *World) addStore(d *Declaration) store {
	s := d.newStore(w)
	w.storeByID = append(w.storeByID, make([]store, max(0, d.id+1-len(w.storeByID)))...)
	w.storeByID[d.id] = s

	i, found := w.findStore(d.Name)
	if !found {
		w.stores = slices.Insert(w.stores, i, s)
		return s
	}
	restored, ok := w.stores[i].(*restoredStore)
	if !ok {
		panic("two components have the name " + d.Name)
	}
	restored.moveTo(s)
	w.stores[i] = s
	return s
}

func (w *World) findStore(name string) (place int, found bool) {
	return slices.BinarySearchFunc(w.stores, name, func(s store, name string) int { return cmp.Compare(s.declaration().Name, name) })
}

// heldBy links a component's entity to its rider.
type heldBy struct {
	slot Slot
	// declaration tells apart two components that have one Go type.
	declaration int
}

// typedStore is the store of a component that the program has declared.
type typedStore[T any] struct {
	declared   *Declaration
	entities   *arche.World
	components generic.Map2[heldBy, T]
	values     generic.Map[T]
	filter     *generic.Filter2[heldBy, T]
	bySlot     []arche.Entity // The entity is zero for a rider that lacks the component.

	scratch []Slot
	row     []Word
}

func newTypedStore[T any](w *World, d *Declaration) *typedStore[T] {
	return &typedStore[T]{
		declared:   d,
		entities:   &w.entities,
		components: generic.NewMap2[heldBy, T](&w.entities),
		values:     generic.NewMap[T](&w.entities),
		filter:     generic.NewFilter2[heldBy, T](),
	}
}

func (s *typedStore[T]) declaration() *Declaration { return s.declared }

func (s *typedStore[T]) find(slot Slot) *T {
	if int(slot) >= len(s.bySlot) || s.bySlot[slot].IsZero() {
		return nil
	}
	return s.values.GetUnchecked(s.bySlot[slot])
}

func (s *typedStore[T]) findOrAdd(slot Slot) *T {
	if value := s.find(slot); value != nil {
		return value
	}
	s.bySlot = append(s.bySlot, make([]arche.Entity, max(0, int(slot)+1-len(s.bySlot)))...)
	s.bySlot[slot] = s.components.New()
	holder, value := s.components.Get(s.bySlot[slot])
	*holder = heldBy{slot, s.declared.id}
	return value
}

func (s *typedStore[T]) remove(slot Slot) {
	if s.find(slot) != nil {
		s.entities.RemoveEntity(s.bySlot[slot])
		s.bySlot[slot] = arche.Entity{}
	}
}

func (s *typedStore[T]) appendSlots(slots []Slot) []Slot {
	before := len(slots)
	for query := s.filter.Query(s.entities); query.Next(); {
		if holder, _ := query.Get(); holder.declaration == s.declared.id {
			slots = append(slots, holder.slot)
		}
	}
	// arche's order does not survive a save.
	slices.Sort(slots[before:])
	return slots
}

func (s *typedStore[T]) read(slot Slot, row []Word) ([]Word, bool) {
	value := s.find(slot)
	if value == nil {
		return row, false
	}
	return appendWords(row, s.declared.Fields, reflect.ValueOf(value).Elem()), true
}

func (s *typedStore[T]) write(slot Slot, row []Word) {
	setWords(reflect.ValueOf(s.findOrAdd(slot)).Elem(), s.declared.Fields, row)
}

func (s *typedStore[T]) expire(w *World) {
	ended := s.scratch[:0]
	for query := s.filter.Query(s.entities); query.Next(); {
		holder, value := query.Get()
		if holder.declaration != s.declared.id {
			continue
		}
		s.row = appendWords(s.row[:0], s.declared.Fields, reflect.ValueOf(value).Elem())
		if s.declared.RunOut(s.row, w.Tick) && w.Rider(holder.slot).Alive {
			ended = append(ended, holder.slot)
		}
	}
	for _, slot := range ended {
		s.remove(slot)
	}
	s.scratch = ended
}

// restoredStore holds a component from a save until the program first uses it. A save can then be
// restored, hashed and saved again by a program that does not have its rules.
type restoredStore struct {
	declared Declaration
	rows     map[Slot][]Word
}

func (s *restoredStore) declaration() *Declaration { return &s.declared }

func (s *restoredStore) appendSlots(slots []Slot) []Slot {
	return append(slots, slices.Sorted(maps.Keys(s.rows))...)
}

func (s *restoredStore) read(slot Slot, row []Word) ([]Word, bool) {
	return append(row, s.rows[slot]...), s.rows[slot] != nil
}

func (s *restoredStore) write(slot Slot, row []Word) { s.rows[slot] = append([]Word{}, row...) }

func (s *restoredStore) remove(slot Slot) { delete(s.rows, slot) }

func (*restoredStore) expire(*World) {}

// moveTo matches fields by name, so a component can gain and lose fields from release to release.
func (s *restoredStore) moveTo(to store) {
	fields := to.declaration().Fields
	row := make([]Word, len(fields))
	for _, slot := range s.appendSlots(nil) {
		for i, field := range fields {
			saved := slices.IndexFunc(s.declared.Fields, func(f Field) bool { return f.Name == field.Name && f.isFloat() == field.isFloat() })
			row[i] = 0
			if saved >= 0 {
				row[i] = s.rows[slot][saved]
			}
		}
		to.write(slot, row)
	}
}
