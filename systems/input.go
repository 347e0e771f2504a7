package systems

import "tronio/ecs"

// input applies what players asked for: it sets each rider's aim, and starts the
// lives that are due.
type input struct {
	// respawns is set in a drop-in mode. In a mode with rounds, lives start with each round instead.
	respawns bool
}

func (input) Name() string { return "input" }

func (s input) Update(w *ecs.World) {
	for _, steer := range w.Inputs.Steers {
		if w.HasRider(steer.Slot) {
			*w.Rider(steer.Slot).Steering = ecs.Steering{Aim: steer.Aim, MaxTurn: w.Settings.LimitTurn(steer.MaxTurn), Throttle: steer.Throttle}
		}
	}
	if !s.respawns {
		return
	}
	for _, slot := range w.Inputs.Respawns {
		if w.HasRider(slot) {
			r := w.Rider(slot)
			r.WantsRespawn = !r.Alive
		}
	}
	// Spawning comes last, so that an aim meant for the previous life is forgotten.
	due := w.InBatches(findDue)
	w.PrefetchTrails(due)
	for _, r := range due {
		spawn(w, r.Slot)
	}
}

func findDue(w *ecs.World, b *ecs.Batch) {
	for r := range b.Riders() {
		if r.WantsRespawn && w.Tick >= r.RespawnAt {
			b.SetAside(r)
		}
	}
}
