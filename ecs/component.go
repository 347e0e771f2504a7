package ecs

import (
	"iter"
	"reflect"
	"slices"
	"sync/atomic"
)

// Component is state that a rule gives to some riders. Declare it once, in a package variable.
// It is then saved and hashed, and goes when its rider spawns or is removed.
//
// T is a struct of exported numbers and booleans, or of structs and arrays of those. A field
// with a tag such as `power:"chilledUntil"` is also replicated: clients get it under that name in
// the rider's powers, and so do replays and the predictor. A simulation removes a component that
// has a [Deadline] once the last has passed. [Restore] refuses a world in which a float is NaN, or
// 2⁵⁶ or more from zero.
//
// Each component is an arche entity of its own that names its rider. So gaining or losing one
// moves no rider, and is safe at any point of a tick.
type Component[T any] struct{ declared Declaration }

// AnyComponent is a *Component of any type.
type AnyComponent interface{ Declaration() *Declaration }

// Declaration is a Component as the code that knows no rule sees it.
type Declaration struct {
	Name   string
	Fields []Field
	// Lasting is set if the component outlasts its rider's deaths, until the round ends.
	Lasting bool
	// Replicated is set if clients get at least one of the fields as a power.
	Replicated bool

	id       int
	newStore func(*World) store
}

// declarations counts the components of the process, so that a world can index them.
var declarations atomic.Int32

// NewComponent declares a component that lasts for one life at most. Saves know it by its name.
// It panics if T has a field that cannot be saved.
func NewComponent[T any](name string) *Component[T] {
	c := &Component[T]{Declaration{Name: name, Fields: fieldsOf(reflect.TypeFor[T]()), id: int(declarations.Add(1))}}
	c.declared.Replicated = slices.ContainsFunc(c.declared.Fields, func(field Field) bool { return field.Power != "" })
	c.declared.newStore = func(w *World) store { return newTypedStore[T](w, &c.declared) }
	return c
}

// NewLastingComponent declares a component that outlasts its rider's deaths, until the round ends.
func NewLastingComponent[T any](name string) *Component[T] {
	c := NewComponent[T](name)
	c.declared.Lasting = true
	return c
}

// Declaration implements AnyComponent.
func (c *Component[T]) Declaration() *Declaration { return &c.declared }

func (c *Component[T]) storeIn(w *World) *typedStore[T] {
	return w.storeOf(&c.declared).(*typedStore[T])
}

// Of returns a rider's component, or nil if it has none. The pointer goes stale when any rider
// gains or loses this component, or another of the same Go type.
func (c *Component[T]) Of(w *World, r *Rider) *T { return c.storeIn(w).find(r.Slot) }

// Set gives a rider the component, in place of any that it has.
func (c *Component[T]) Set(w *World, r *Rider, value T) { *c.storeIn(w).findOrAdd(r.Slot) = value }

// Remove takes the component from a rider, if it has one.
func (c *Component[T]) Remove(w *World, r *Rider) { c.storeIn(w).remove(r.Slot) }

// Living yields the living riders that have the component, with it, in slot order. Riders may
// gain and lose components meanwhile.
func (c *Component[T]) Living(w *World) iter.Seq2[*Rider, *T] {
	return func(yield func(*Rider, *T) bool) {
		s := c.storeIn(w)
		slots := s.appendSlots(s.scratch[:0])
		s.scratch = nil // A loop inside this one must use a list of its own.
		for _, slot := range slots {
			value := s.find(slot)
			if value != nil && w.Rider(slot).Alive && !yield(w.Rider(slot), value) {
				break
			}
		}
		s.scratch = slots
	}
}

// Strip takes every component from a rider, the lasting ones too.
func (w *World) Strip(r *Rider) {
	for _, s := range w.stores {
		s.remove(r.Slot)
	}
}

// stripLife takes from a rider the components that last for one life.
func (w *World) stripLife(slot Slot) {
	for _, s := range w.stores {
		if !s.declaration().Lasting {
			s.remove(slot)
		}
	}
}

// ComponentBesides returns a component that some rider has and that is not in a list, or nil.
func (w *World) ComponentBesides(listed []*Declaration) *Declaration {
	for _, s := range w.storeByID {
		if s != nil && !slices.Contains(listed, s.declaration()) && len(s.appendSlots(nil)) > 0 {
			return s.declaration()
		}
	}
	return nil
}

// Read appends the values of a rider's component, one for each of Fields, and reports whether it has one.
func (d *Declaration) Read(w *World, r *Rider, row []Word) ([]Word, bool) {
	return w.storeOf(d).read(r.Slot, row)
}

// Write gives a rider the component, from a value for each of Fields.
func (d *Declaration) Write(w *World, r *Rider, row []Word) { w.storeOf(d).write(r.Slot, row) }

// Expire takes the component from the living riders for whom it has run out.
func (d *Declaration) Expire(w *World) { w.storeOf(d).expire(w) }

// RunOut reports whether a row has deadlines, and none is after a tick.
func (d *Declaration) RunOut(row []Word, tick int64) bool {
	timed := false
	for i, field := range d.Fields {
		if field.Type == DeadlineField && row[i].Int() > tick {
			return false
		}
		timed = timed || field.Type == DeadlineField
	}
	return timed
}
