package systems

import (
	"cmp"
	"slices"

	"github.com/mlange-42/arche/generic"

	"tronio/ecs"
)

// collision kills every rider that touches a wall or the border. All are tested
// before any dies, so a head-on crash kills both.
type collision struct {
	riders *generic.Filter2[ecs.Life, ecs.Trail]
}

func newCollision() *collision { return &collision{generic.NewFilter2[ecs.Life, ecs.Trail]()} }

func (*collision) Name() string { return "collision" }

func (s *collision) Update(w *ecs.World) {
	earlier := len(w.Delta.Deaths)
	for q := s.riders.Query(w.Entities()); q.Next(); {
		life, trail := q.Get()
		if !life.Alive {
			continue
		}
		if hit, ok := w.Touch(life.Slot, trail); ok {
			w.Delta.Deaths = append(w.Delta.Deaths, ecs.Death{Tick: w.Tick, Slot: life.Slot, Hit: hit})
		}
	}

	deaths := w.Delta.Deaths[earlier:]
	slices.SortFunc(deaths, func(a, b ecs.Death) int { return cmp.Compare(a.Slot, b.Slot) })
	for _, death := range deaths {
		r := w.Rider(death.Slot)
		r.Alive, r.RespawnAt = false, w.Tick+int64(w.Settings.RespawnDelay)
		w.AddWall(r.Finish(r.Slot, r.Heading))
	}
}
