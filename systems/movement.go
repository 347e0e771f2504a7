package systems

import (
	"github.com/mlange-42/arche/generic"

	"tronio/ecs"
)

// movement turns each living rider toward its aim and moves it one step. Steps
// with one heading collapse into one wall; a turn finishes it and opens the next.
type movement struct {
	riders   *generic.Filter4[ecs.Life, ecs.Steering, ecs.Motion, ecs.Trail]
	finished []ecs.Wall // entities cannot be created during a query
}

func newMovement() *movement {
	return &movement{riders: generic.NewFilter4[ecs.Life, ecs.Steering, ecs.Motion, ecs.Trail]()}
}

func (*movement) Name() string { return "movement" }

func (s *movement) Update(w *ecs.World) {
	s.finished = s.finished[:0]
	for q := s.riders.Query(w.Entities()); q.Next(); {
		life, steering, motion, trail := q.Get()
		if !life.Alive {
			continue
		}
		if steering.Aim != motion.Heading {
			heading := motion.Heading.Toward(steering.Aim, steering.MaxTurn)
			if life.Age > 0 { // before the first step there is no wall to finish
				s.finished = append(s.finished, trail.Finish(life.Slot, motion.Heading))
				trail.Turned += uint64(motion.Heading.Gap(heading))
			}
			*motion = w.Settings.Motion(heading)
		}
		trail.Open.B = trail.Open.B.Plus(motion.Step)
		trail.Ridden += float64(motion.Length)
		life.Age++
	}
	for _, wall := range s.finished {
		w.AddWall(wall)
	}
}
