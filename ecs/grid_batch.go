package ecs

import (
	"iter"

	"tronio/internal/memory"
)

// These do for many riders what IndexStep, Touch and ClearTrail do for one. In a large arena those
// mostly wait for memory, so each of these asks for the memory of many riders before it uses any.

// IndexSteps is IndexStep for every living rider.
func (w *World) IndexSteps() {
	g := &w.grid
	crossing := w.InBatches(findCrossing)
	for i, r := range crossing {
		// Each stage reads what the one before it has fetched.
		if i+lookAhead < len(crossing) {
			memory.Prefetch(crossing[i+lookAhead])
		}
		if i+lookAhead*2/3 < len(crossing) {
			later := crossing[i+lookAhead*2/3]
			memory.Prefetch(later.Life)
			memory.Prefetch(later.Motion)
			memory.Prefetch(later.Trail)
		}
		if i+lookAhead/3 < len(crossing) {
			later := crossing[i+lookAhead/3]
			memory.Prefetch(&w.slots[later.Slot].walls.count)
			memory.Prefetch(&g.tracks[later.Slot])
			memory.Prefetch(&g.cells[g.cellOf(later.Head())])
		}
		if i+2 < len(crossing) {
			t := &g.tracks[crossing[i+2].Slot]
			memory.Prefetch(&g.cells[t.cell])
			memory.Prefetch(g.pass(t.pass))
		}
		w.IndexStep(r)
	}
}

func findCrossing(w *World, b *Batch) {
	for r := range b.Living() {
		if w.grid.leavesCell(r.Slot, r.Head()) {
			b.SetAside(r)
		}
	}
}

// Touching yields, in slot order, the living riders for which Touch has a hit. All are tested
// before the first is yielded. The loop must not call InBatches.
func (w *World) Touching() iter.Seq2[*Rider, Hit] {
	return func(yield func(*Rider, Hit) bool) {
		w.InBatches(findTouching)
		for _, b := range w.batches.all {
			for i, r := range b.aside {
				if !yield(r, b.hits[i]) {
					return
				}
			}
		}
	}
}

func findTouching(w *World, b *Batch) {
	g, radius := &w.grid, w.Settings.PlayerSize
	for r := range b.Living() {
		if w.mayTouchWall(r) || !w.clearOfBorder(r.Head(), radius) {
			b.SetAside(r)
			memory.Prefetch(&g.cells[g.cellOf(Point{r.Head().X, r.Head().Y - radius})])
			memory.Prefetch(&g.cells[g.cellOf(Point{r.Head().X, r.Head().Y + radius})])
		}
	}
	suspects := b.aside
	for _, r := range suspects {
		for c := range g.near(Segment{r.Head(), r.Head()}, radius) {
			memory.Prefetch(g.pass(c.newest))
		}
	}

	b.aside = b.aside[:0]
	b.hits = b.hits[:0]
	for _, r := range suspects {
		if hit, ok := w.touchAnything(r); ok {
			b.SetAside(r)
			b.hits = append(b.hits, hit)
		}
	}
}

// PrefetchTrails makes it quicker to clear the trails of some riders soon after. It changes nothing.
func (w *World) PrefetchTrails(riders []*Rider) {
	g := &w.grid
	// Each trail is a chain, so they are followed side by side.
	next := g.following[:0]
	for _, r := range riders {
		next = append(next, g.tracks[r.Slot].oldest)
	}
	g.following = next
	for len(next) > 0 {
		current := next
		next = next[:0]
		for _, id := range current {
			p := g.pass(id)
			memory.Prefetch(&g.cells[p.cell])
			if p.later != 0 {
				memory.Prefetch(g.pass(p.later))
				next = append(next, p.later)
			}
		}
	}
}
