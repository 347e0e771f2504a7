package systems

import "tronio/ecs"

// score pays a point for every Settings.WallUpdate ticks a rider stays alive, and
// a kill to the owner of a wall that another rider hit. Paying per wall would
// reward wiggling.
type score struct{}

func (score) Name() string { return "score" }

func (score) Update(w *ecs.World) {
	for r := range w.Living() {
		if w.Settings.WallUpdate > 0 {
			r.Points = r.Age / w.Settings.WallUpdate
			r.Best = max(r.Best, r.Points)
		}
	}
	for death := range Crashed(w) {
		if death.Owner != ecs.Nobody && death.Owner != death.Slot {
			w.Rider(death.Owner).Kills++
		}
	}
}
