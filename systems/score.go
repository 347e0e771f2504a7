package systems

import (
	"github.com/mlange-42/arche/generic"

	"tronio/ecs"
)

// score pays a point for every Settings.WallUpdate ticks a rider stays alive, and
// a kill to the owner of a wall that another rider hit. Paying per wall would
// reward wiggling.
type score struct {
	riders *generic.Filter2[ecs.Life, ecs.Score]
}

func newScore() *score { return &score{generic.NewFilter2[ecs.Life, ecs.Score]()} }

func (*score) Name() string { return "score" }

func (s *score) Update(w *ecs.World) {
	for q := s.riders.Query(w.Entities()); q.Next(); {
		if life, score := q.Get(); life.Alive {
			score.Points = life.Age / w.Settings.WallUpdate
			score.Best = max(score.Best, score.Points)
		}
	}
	for _, death := range w.Delta.Deaths {
		if death.Tick == w.Tick && death.Owner != ecs.Border && death.Owner != death.Slot {
			w.Rider(death.Owner).Kills++
		}
	}
}
