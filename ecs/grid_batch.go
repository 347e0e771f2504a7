package ecs

import (
	"iter"

	"tronio/internal/memory"
)

// These functions do for many riders what indexStep, Touch and ClearTrail do for one. In a large arena
// that work mostly waits for memory, so each function asks for the memory of many riders before it uses any.

// IndexSteps enters the latest step of every living rider in the grid.
func (w *World) IndexSteps() {
	crossing := w.InBatches(findCrossing)
	if !w.isLarge() {
		// The riders are in the cache already, so one stage is enough.
		for _, r := range crossing {
			w.grid.prefetchEnd(r.Slot)
			memory.Prefetch(&w.grid.cells[w.grid.cellOf(r.Head())])
		}
	}
	for i, r := range crossing {
		if w.isLarge() {
			w.prefetchCrossing(crossing[i:])
		}
		w.indexStep(r)
	}
}

// prefetchCrossing is a pipeline. Each stage reads what the one before it has fetched for that rider.
func (w *World) prefetchCrossing(coming []*Rider) {
	const stage = lookAhead / 4
	if len(coming) <= 4*stage {
		return
	}
	g := &w.grid
	memory.Prefetch(coming[4*stage])

	r := coming[3*stage]
	memory.Prefetch(r.Life)
	memory.Prefetch(r.Motion)
	memory.Prefetch(r.Trail)

	r = coming[2*stage]
	entered := g.cellOf(r.Head())
	memory.Prefetch(&w.slots[r.Slot].walls.count)
	memory.Prefetch(&g.ends[r.Slot])
	g.prefetchCell(entered)

	g.prefetchEnd(coming[stage].Slot)
}

// prefetchEnd asks for what a trail reads as it leaves its cell.
func (g *grid) prefetchEnd(slot Slot) {
	t := &g.ends[slot]
	memory.Prefetch(&g.cells[t.cell])
	memory.Prefetch(g.pass(t.pass))
	memory.Prefetch(g.pass(t.previous))
}

func (g *grid) prefetchCell(index int32) {
	memory.Prefetch(&g.cells[index])
	memory.Prefetch(&g.tiles[index/tileCells])
	memory.Prefetch(&g.headed[index/tileCells])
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
	g := &w.grid
	radius := w.Settings.PlayerSize
	isLarge := w.isLarge()
	for r := range b.Living() {
		if isLarge && int(r.Slot)+lookAhead < len(g.ends) {
			memory.Prefetch(&g.tiles[g.ends[r.Slot+lookAhead].cell/tileCells])
		}
		if w.mayTouchWall(r) || !w.clearOfBorder(r.Head(), radius) {
			b.SetAside(r)
			memory.Prefetch(&g.cells[g.cellOf(Point{r.Head().X, r.Head().Y - radius})])
			memory.Prefetch(&g.cells[g.cellOf(Point{r.Head().X, r.Head().Y + radius})])
		}
	}
	suspects := b.aside
	b.prefetchPasses(suspects)

	b.aside = b.aside[:0]
	b.hits = b.hits[:0]
	for _, r := range suspects {
		if hit, ok := w.touchAnything(r); ok {
			b.SetAside(r)
			b.hits = append(b.hits, hit)
		}
	}
}

// prefetchPasses asks for the newest two passes in each cell that some riders may touch.
func (b *Batch) prefetchPasses(riders []*Rider) {
	g := &b.world.grid
	b.passes = b.passes[:0]
	for _, r := range riders {
		for c := range g.near(Segment{r.Head(), r.Head()}, b.world.Settings.PlayerSize) {
			memory.Prefetch(g.pass(c.newest))
			if c.passes > 1 {
				b.passes = append(b.passes, c.newest)
			}
		}
	}
	for _, id := range b.passes {
		memory.Prefetch(g.pass(g.pass(id).next))
	}
}

// PrefetchTrails makes it quicker to clear the trails of some riders soon after. It changes nothing.
func (w *World) PrefetchTrails(riders []*Rider) {
	g := &w.grid
	// Each trail is a chain, so they are followed side by side.
	next := g.following[:0]
	for _, r := range riders {
		next = append(next, g.ends[r.Slot].oldest)
	}
	g.following = next
	for len(next) > 0 {
		current := next
		next = next[:0]
		for _, id := range current {
			p := g.pass(id)
			g.prefetchCell(p.cell)
			if p.later != 0 {
				memory.Prefetch(g.pass(p.later))
				next = append(next, p.later)
			}
		}
	}
}
