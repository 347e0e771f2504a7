package systems

import (
	"github.com/mlange-42/arche/generic"

	"tronio/ecs"
)

// spatialIndex enters this tick's steps in the grid. Indexing steps, not
// finished walls, is what makes an open wall solid.
type spatialIndex struct {
	riders *generic.Filter3[ecs.Life, ecs.Motion, ecs.Trail]
}

func newSpatialIndex() *spatialIndex {
	return &spatialIndex{generic.NewFilter3[ecs.Life, ecs.Motion, ecs.Trail]()}
}

func (*spatialIndex) Name() string { return "spatial-index" }

func (s *spatialIndex) Update(w *ecs.World) {
	for q := s.riders.Query(w.Entities()); q.Next(); {
		if life, motion, trail := q.Get(); life.Alive {
			w.IndexStep(life.Slot, trail, motion)
		}
	}
}
