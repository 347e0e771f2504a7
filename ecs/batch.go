package ecs

import (
	"iter"

	"tronio/internal/memory"
)

const (
	// batchSlots is the number of slots in a batch. What so many fetch ahead stays in one core's cache.
	batchSlots = 1024
	// largeBatches is the number of batches from which an arena is worth sharing, and outgrows a core's cache.
	// The systems of a smaller one end before another core would wake.
	largeBatches = 4
	// lookAhead is how many riders ahead a loop asks for memory, so that it is there in time.
	lookAhead = 16
)

// Batch is a run of slots that one core works through. Other batches may be running at the same
// time, so its work may change only its own riders, and sets aside those that need more.
type Batch struct {
	world  *World
	first  Slot
	riders []Rider
	aside  []*Rider
	hits   []Hit   // Touching keeps here the hit of each rider in aside.
	passes []int32 // This is scratch space for Touching.

	// delta points at the world's Delta while batches run in order, and at ownDelta while they share cores.
	delta    *Delta
	ownDelta Delta
}

// batches is the state of InBatches, kept so that a tick allocates nothing.
type batches struct {
	all   []*Batch
	work  func(w *World, b *Batch)
	run   func(part int)
	aside []*Rider
}

// InBatches calls work for each batch, on every core if the arena is large and has a crew. It returns
// the riders that were set aside, in slot order. They are valid until the next call.
func (w *World) InBatches(work func(w *World, b *Batch)) []*Rider {
	s := &w.batches
	for len(s.all)*batchSlots < len(w.riders) {
		s.all = append(s.all, &Batch{world: w, first: Slot(len(s.all) * batchSlots)})
	}
	isShared := w.isLarge() && w.Crew != nil && w.Crew.Size() > 1
	for _, b := range s.all {
		b.riders = w.riders[b.first:min(int(b.first)+batchSlots, len(w.riders))]
		b.aside = b.aside[:0]
		b.delta = &w.Delta
		if isShared {
			b.delta = &b.ownDelta
		} else {
			work(w, b)
		}
	}
	if isShared {
		w.shareBatches(work)
	}

	s.aside = s.aside[:0]
	for _, b := range s.all {
		s.aside = append(s.aside, b.aside...)
	}
	return s.aside
}

func (w *World) isLarge() bool { return len(w.batches.all) >= largeBatches }

func (w *World) shareBatches(work func(w *World, b *Batch)) {
	s := &w.batches
	if s.run == nil {
		s.run = func(part int) { s.work(w, s.all[part]) }
	}
	s.work = work
	w.Crew.Each(len(s.all), s.run)

	for _, b := range s.all {
		w.Delta.Riders = append(w.Delta.Riders, b.delta.Riders...)
		w.Delta.Walls = append(w.Delta.Walls, b.delta.Walls...)
		b.delta.Reset()
	}
}

// Riders is World.Riders for the batch's slots.
func (b *Batch) Riders() iter.Seq[*Rider] {
	return func(yield func(*Rider) bool) {
		riders := b.riders
		for i := range riders {
			if r := &riders[i]; r.Slot != Nobody && !yield(r) {
				return
			}
		}
	}
}

// Living is World.Living for the batch's slots.
func (b *Batch) Living() iter.Seq[*Rider] {
	return func(yield func(*Rider) bool) {
		riders := b.riders
		for i := range riders {
			if r := &riders[i]; r.Alive && !r.Waits && !yield(r) {
				return
			}
		}
	}
}

// SetAside leaves a rider for the caller of InBatches.
func (b *Batch) SetAside(r *Rider) { b.aside = append(b.aside, r) }

// CanTurn reports whether World.Turn would change only the rider. It would not if the trail needs
// another block of walls from the world's pool.
func (b *Batch) CanTurn(r *Rider) bool {
	return b.world.slots[r.Slot].walls.hasRoom()
}

// PrefetchTurn asks for the memory of the next wall of a rider some slots after r, if that one is
// about to turn.
func (b *Batch) PrefetchTurn(r *Rider) {
	if i := int(r.Slot-b.first) + lookAhead; i < len(b.riders) && b.riders[i].Aim != b.riders[i].Heading {
		b.world.slots[r.Slot+lookAhead].walls.prefetchNext()
	}
}

// Emit adds a rider's state to the delta, with the walls that no delta has carried yet.
func (b *Batch) Emit(r *Rider) {
	slots := b.world.slots
	if int(r.Slot-b.first)+lookAhead < len(b.riders) {
		if later := &slots[r.Slot+lookAhead]; later.emitted < later.walls.count {
			memory.Prefetch(later.walls.at(later.emitted))
			memory.Prefetch(later.walls.at(later.walls.count - 1))
		}
	}

	// Filling it in place is quicker than copying a literal.
	b.delta.Riders = append(b.delta.Riders, RiderDelta{})
	emitted := &b.delta.Riders[len(b.delta.Riders)-1]
	emitted.Slot = r.Slot
	emitted.Head = r.Head()
	emitted.Heading = r.Heading
	emitted.Alive = r.Alive
	emitted.Points = r.Points
	emitted.NewWalls = slots[r.Slot].emit(b.delta)
}
