package ecs

import "slices"

// CopyFrom makes a world the same as another, and reuses its own memory to do so. That is many times
// faster than Save and Restore. Call it between updates. The world keeps its Crew, and its Delta is emptied.
func (w *World) CopyFrom(from *World) {
	if w.Settings.ArenaSize != from.Settings.ArenaSize {
		w.Resize(from.Settings.ArenaSize)
	}
	w.Settings = from.Settings
	w.Tick = from.Tick
	w.Match = from.Match
	w.Edge = from.Edge
	w.random = from.random
	w.Delta.Reset()

	w.copyRiders(from)
	w.grid.copyFrom(&from.grid)
	w.copyComponents(from)
	w.copyItems(from)
}

func (w *World) copyRiders(from *World) {
	for slot := len(from.riders); slot < len(w.riders); slot++ {
		w.RemoveRider(Slot(slot))
	}
	for len(w.riders) < len(from.riders) {
		w.addSlot()
	}
	for slot, original := range from.riders {
		r := w.riders[slot]
		*r.Life = *original.Life
		*r.Steering = *original.Steering
		*r.Motion = *original.Motion
		*r.Trail = *original.Trail
		*r.Score = *original.Score

		s := &w.slots[slot]
		s.emitted = from.slots[slot].emitted
		s.team = from.slots[slot].team
		w.walls.copyList(&s.walls, &from.slots[slot].walls)
	}
	w.riderCount = from.riderCount
}

// copyList makes a list of this store the same as a list of another store.
func (s *wallStore) copyList(l, from *wallList) {
	for len(l.blocks) > len(from.blocks) {
		last := len(l.blocks) - 1
		for i := range l.blocks[last] {
			l.blocks[last][i].Owner = Nobody
		}
		s.spare = append(s.spare, l.blocks[last])
		l.blocks = l.blocks[:last]
	}
	for len(l.blocks) < len(from.blocks) {
		if len(s.spare) == 0 {
			s.addPage()
		}
		last := len(s.spare) - 1
		l.blocks = s.lists.append(l.blocks, s.spare[last])
		s.spare = s.spare[:last]
	}

	l.newest = nil
	for i, b := range l.blocks {
		*b = *from.blocks[i]
		l.newest = b
	}
	l.first = from.first
	l.count = from.count
	l.removed = from.removed
	l.standsFrom = from.standsFrom
}

// copyFrom makes a grid the same as another, which must have the same side and no more slots.
func (g *grid) copyFrom(from *grid) {
	copy(g.cells, from.cells)
	copy(g.tiles, from.tiles)
	copy(g.headed, from.headed)
	copy(g.ends, from.ends)

	for i, page := range from.pages {
		if i == len(g.pages) {
			g.addPage()
		}
		copy(g.pages[i], page)
	}
	// grid.enter makes the link of a never-used pass the head of the free list, so that link must be zero.
	for i := len(from.pages); i <= int(g.used)/pagePasses; i++ {
		clear(g.pages[i])
	}
	g.used = from.used
	g.free = from.free
}

func (w *World) copyComponents(from *World) {
	for _, s := range w.stores {
		for slot := range Slot(len(w.riders)) {
			s.remove(slot)
		}
	}
	for _, s := range from.stores {
		s.copyTo(w)
	}
}

func (s *typedStore[T]) copyTo(w *World) {
	to := w.storeOf(s.declared).(*typedStore[T])
	for slot := range Slot(len(s.bySlot)) {
		if value := s.find(slot); value != nil {
			*to.findOrAdd(slot) = *value
		}
	}
}

func (s *restoredStore) copyTo(w *World) {
	place, found := w.findStore(s.declared.Name)
	if !found {
		w.stores = slices.Insert(w.stores, place, store(&restoredStore{declared: s.declared, rows: map[Slot][]Word{}}))
	}
	s.moveTo(w.stores[place])
}

// copyItems leaves alone the items that are the same already, as nearly all of a field of fruit is.
func (w *World) copyItems(from *World) {
	for item := range w.EachItem {
		if !from.items.has(item.ID) || from.items.copyOf(from.items.byID[item.ID]) != item {
			w.takeItem(item.ID)
		}
	}
	if w.ItemCount() < from.ItemCount() {
		for item := range from.EachItem {
			if !w.items.has(item.ID) {
				w.placeItem(item)
			}
		}
	}
	w.items.lastID = from.items.lastID
}
