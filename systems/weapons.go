package systems

import "tronio/ecs"

// gun fires shots and flies them. A shot cuts a hole in the first wall that it
// meets, and harms no rider.
type gun struct{}

func (gun) Name() string { return "gun" }

func (gun) Update(w *ecs.World) {
	s := &w.Settings
	speed := float64(s.ShotRange) / float64(s.ShotTicks)
	for _, shot := range w.TimedItems() {
		if shot.Kind != ecs.Shot {
			continue
		}
		// Sweeping the whole of this tick's flight lets no shot pass through a wall.
		at := shot.From.Ahead(shot.Heading, float64(w.Tick-1-shot.Since)*speed)
		flown := w.Reach(shot.Owner, at, shot.Heading, speed, s.WallSize/2)
		if flown < speed || w.Tick >= shot.Until {
			w.RemoveItem(shot.ID)
		}
		if at = at.Ahead(shot.Heading, flown); flown < speed && w.CutHole(at, s.HoleRadius, shot.Owner) {
			w.Show(ecs.Holed, shot.Owner, at, s.HoleRadius)
		}
	}
	for r := range w.Acting(ecs.Fire) {
		if r.Holds == ecs.Gun && w.Tick >= r.FireReady {
			r.FireReady = w.Tick + int64(s.FireCooldown)
			launch(w, r, ecs.Shot, r.Head().Ahead(r.Heading, float64(s.ShotRange)), s.ShotTicks)
			w.Show(ecs.Fired, r.Slot, r.Head(), 0)
		}
	}
}

// bomb throws charges and sets them off. A blast clears walls and kills every rider
// in it, in the air or not, and its thrower too.
type bomb struct{}

func (bomb) Name() string { return "bomb" }

func (bomb) Update(w *ecs.World) {
	s := &w.Settings
	for _, charge := range w.TimedItems() {
		if charge.Kind != ecs.Charge || w.Tick < charge.Until {
			continue
		}
		w.RemoveItem(charge.ID)
		for r := range w.Living() {
			if r.Head().Distance(charge.At) < float64(s.BlastRadius) {
				w.Kill(r, ecs.Hit{Owner: charge.Owner, Contact: charge.At, Blast: true})
			}
		}
		w.CutHole(charge.At, s.BlastRadius, ecs.Nobody)
		w.Show(ecs.Blasted, charge.Owner, charge.At, s.BlastRadius)
	}
	for r := range w.Acting(ecs.Fire) {
		if r.Holds == ecs.Bomb {
			r.Holds = ecs.NoItem
			at := r.Head().Ahead(r.Heading, float64(s.ThrowRange))
			at = ecs.Point{X: max(0, min(at.X, s.ArenaSize)), Y: max(0, min(at.Y, s.ArenaSize))}
			launch(w, r, ecs.Charge, at, s.FuseTicks)
			w.Show(ecs.Thrown, r.Slot, r.Head(), 0)
		}
	}
}

func launch(w *ecs.World, r *ecs.Rider, kind ecs.ItemKind, to ecs.Point, ticks uint32) {
	w.AddItem(ecs.Item{Kind: kind, At: to, From: r.Head(), Heading: r.Heading, Owner: r.Slot, Until: w.Tick + int64(ticks)})
}
