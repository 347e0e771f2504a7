package systems

import "tronio/ecs"

// score pays a point for every Settings.WallUpdate ticks a rider stays alive, and
// a kill to the owner of a wall that another rider hit. Paying per wall would
// reward wiggling.
type score struct{}

func (score) Name() string { return "score" }

func (score) Update(w *ecs.World) {
	if w.Settings.WallUpdate > 0 {
		w.InBatches(payForAge)
	}
	for death := range Crashed(w) {
		payKill(w, death)
	}
}

func payForAge(w *ecs.World, b *ecs.Batch) {
	for r := range b.Living() {
		r.Points = pointsForAge(w, r)
		r.Best = max(r.Best, r.Points)
	}
}

func pointsForAge(w *ecs.World, r *ecs.Rider) uint32 {
	if w.Settings.WallUpdate == 0 {
		return 0
	}
	return r.Age / w.Settings.WallUpdate
}

func payKill(w *ecs.World, death ecs.Death) {
	if w.HasRider(death.Owner) && !w.SameSide(death.Owner, death.Slot) {
		w.Rider(death.Owner).Kills++
	}
}

// payingKills wraps the systems that come after score, so that their kills count too.
func payingKills(order []System) []System {
	for i, system := range order {
		order[i] = namedSystem{system.Name(), func(w *ecs.World) {
			paid := len(w.Delta.Deaths)
			system.Update(w)
			for _, death := range w.Delta.Deaths[paid:] {
				payKill(w, death)
			}
		}}
	}
	return order
}
