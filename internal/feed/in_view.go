package feed

import (
	"slices"

	"tronio/ecs"
	"tronio/internal/wire"
)

// look moves every view of a large arena, and returns the delta without the riders whom no viewer knows.
// So describing and encoding cost what is seen, however many ride elsewhere.
func (f *Feed) look(delta *ecs.Delta) *ecs.Delta {
	c := f.culling
	c.Update(delta)
	if c.ranking.tick == 0 || delta.Tick-c.ranking.tick >= summaryTicks {
		f.rank()
	}

	c.inView = slices.Grow(c.inView[:0], f.arena.Slots())[:f.arena.Slots()]
	clear(c.inView)
	for _, v := range f.viewers {
		if v.progress != live {
			continue
		}
		s := v.sight
		s.before = s.Window
		c.Look(&s.View, f.focus(v))
		for _, seen := range s.Riders[:s.Known] {
			c.inView[seen.Slot] = true
		}
	}
	return c.cull(delta)
}

func (c *culling) isInView(slot ecs.Slot) bool { return int(slot) < len(c.inView) && c.inView[slot] }

// cull returns a delta with only the riders in view and their walls. It is valid until the next call.
func (c *culling) cull(delta *ecs.Delta) *ecs.Delta {
	riders := c.seen.Riders[:0]
	walls := c.seen.Walls[:0]
	removed := c.seen.Removed[:0]
	rest := delta.Walls
	for i := range delta.Riders {
		rider := &delta.Riders[i]
		if c.inView[rider.Slot] {
			riders = append(riders, *rider)
			walls = append(walls, rest[:rider.NewWalls]...)
		}
		rest = rest[rider.NewWalls:]
	}
	for _, ref := range delta.Removed {
		if c.inView[ref.Slot] {
			removed = append(removed, ref)
		}
	}

	c.seen = *delta
	c.seen.Riders = riders
	c.seen.Walls = walls
	c.seen.Removed = removed
	return &c.seen
}

// introduce describes a rider that comes into a view. If no viewer knew it, the feed follows it from here on.
func (f *Feed) introduce(slot ecs.Slot, newLife bool) *wire.Spawn {
	c := f.culling
	state := f.describeState(slot, newLife)
	if c.isInView(slot) {
		return state
	}
	for int(slot) >= len(c.inView) { // A restored world is served before its first update.
		c.inView = append(c.inView, false)
	}
	c.inView[slot] = true
	f.sent[slot].open = f.world.Rider(slot).Open.A
	if f.binary.encoder != nil {
		f.binary.encoder.Observe(state)
	}
	return state
}
