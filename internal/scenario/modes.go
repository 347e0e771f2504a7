package scenario

import "tronio/ecs"

// party is brawl under party's rules, in a round that the script never lets end: a
// real one would spend most of its time on its last few riders. Riders jump, dash and
// fire in turn, and each finds a pickup in its path every ten seconds.
func party(riders int, seed uint64) (*Game, error) {
	g, err := newGame(ecs.Party(riders), BrawlSide(riders), riders, seed)
	if err != nil {
		return nil, err
	}
	g.before = keepRoundGoing
	g.steer = func(w *ecs.World, r *ecs.Rider, inputs *ecs.Inputs) {
		weave(w, r, inputs)
		every(w, r, 290, ecs.Jump, inputs)
		every(w, r, 230, ecs.Dash, inputs)
		every(w, r, 70, ecs.Fire, inputs)
		if turn := ownTick(w, r); turn%600 == 0 {
			w.AddItem(ecs.Item{Kind: ecs.Hammer + ecs.ItemKind((turn/600+int64(r.Slot))%4), At: r.Head(), Owner: ecs.Nobody, Until: w.Tick + 2})
		}
	}
	return g.warmUp(), nil
}

// keepRoundGoing puts the dead back, and the floor too once a ring has fallen.
func keepRoundGoing(w *ecs.World) {
	if w.Match.Phase = ecs.Round; w.Edge.Safe > 0 {
		w.Match.Since, w.Edge = w.Tick, ecs.Edge{}
	}
	margin := float64(w.Settings.SpawnMargin)
	coordinate := func() float32 {
		return float32(margin + float64(w.Random()*(float64(w.Settings.ArenaSize)-margin-margin)))
	}
	for r := range w.Riders() {
		if !r.Alive && w.Tick >= r.RespawnAt {
			w.Spawn(r.Slot, ecs.Point{X: coordinate(), Y: coordinate()}, ecs.Heading(w.Random()*(1<<16)))
		}
	}
}

// snake is brawl under snake's rules, with a dash every ten seconds.
func snake(riders int, seed uint64) (*Game, error) {
	g, err := newGame(ecs.Snake(), BrawlSide(riders), riders, seed)
	if err != nil {
		return nil, err
	}
	g.steer = func(w *ecs.World, r *ecs.Rider, inputs *ecs.Inputs) {
		weave(w, r, inputs)
		every(w, r, 600, ecs.Dash, inputs)
	}
	return g.warmUp(), nil
}

// ownTick is the tick by a rider's own clock, which is out of step with its neighbours'.
func ownTick(w *ecs.World, r *ecs.Rider) int64 { return w.Tick + 7*int64(r.Slot) }

func every(w *ecs.World, r *ecs.Rider, ticks int64, action ecs.Action, inputs *ecs.Inputs) {
	if ownTick(w, r)%ticks == 0 {
		inputs.Acts = append(inputs.Acts, ecs.Act{Slot: r.Slot, Action: action})
	}
}
