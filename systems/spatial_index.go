package systems

import "tronio/ecs"

// spatialIndex enters this tick's steps in the grid. Indexing steps, not
// finished walls, is what makes an open wall solid.
type spatialIndex struct{}

func (spatialIndex) Name() string { return "spatial-index" }

func (spatialIndex) Update(w *ecs.World) { w.IndexSteps() }
