package ecs

import "slices"

// Resize gives the arena another side. The top left corner stays, and so does every trail and item,
// so the caller must see to it that none is left outside. Clients get a whole snapshot each time.
// Like CutHole, it must not be called between the movement and spatial-index systems.
func (w *World) Resize(side float32) {
	w.Settings.ArenaSize = side
	w.grid = newGrid(side)
	w.grid.ends = make([]trailEnd, len(w.riders))

	var walls []Wall
	for r := range w.Riders() {
		numbering := w.Numbering(r.Slot)
		walls = slices.Grow(walls[:0], int(numbering.Count-numbering.First)+1)
		for n := numbering.First; n != numbering.Count; n++ {
			walls = append(walls, w.StoredWall(r.Slot, n))
		}
		w.indexTrail(r, walls, numbering.First)
	}

	items := w.Items()
	w.items.lying = lyingIndex{}
	for _, item := range items {
		if item.Lies {
			w.lay(w.items.byID[item.ID])
		}
	}
}
