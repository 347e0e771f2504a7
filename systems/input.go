package systems

import (
	"slices"

	"github.com/mlange-42/arche/generic"

	"tronio/ecs"
)

// input applies what players asked for: it sets each rider's aim, and starts the
// lives that are due.
type input struct {
	riders *generic.Filter1[ecs.Life]
	due    []ecs.Slot
}

func newInput() *input { return &input{riders: generic.NewFilter1[ecs.Life]()} }

func (*input) Name() string { return "input" }

func (s *input) Update(w *ecs.World) {
	for _, steer := range w.Inputs.Steers {
		if w.HasRider(steer.Slot) {
			*w.Rider(steer.Slot).Steering = steer.Steering
		}
	}
	for _, slot := range w.Inputs.Respawns {
		if w.HasRider(slot) {
			life := w.Rider(slot).Life
			life.WantsRespawn = !life.Alive
		}
	}

	s.due = s.due[:0]
	for q := s.riders.Query(w.Entities()); q.Next(); {
		if life := q.Get(); life.WantsRespawn && w.Tick >= life.RespawnAt {
			s.due = append(s.due, life.Slot)
		}
	}
	// Spawning comes last, so that an aim meant for the previous life is forgotten.
	slices.Sort(s.due)
	for _, slot := range s.due {
		spawn(w, slot)
	}
}
