package room

import (
	"tronio/ecs"
	"tronio/internal/wire"
)

// addRuleFields adds to an update what only rules bring about.
func (r *Room) addRuleFields(update *wire.Update, delta *ecs.Delta) {
	for _, spawn := range delta.Spawns {
		r.riders[spawn.Slot].told.open = spawn.At
	}
	for _, ref := range delta.Removed {
		told := &r.riders[ref.Slot].told
		told.removed = append(told.removed, ref.Number)
	}
	for i, moved := range delta.Riders {
		m := update.Players[i]
		rider := r.world.Rider(moved.Slot)
		told := &r.riders[moved.Slot].told

		m.Removed = told.removed
		told.removed = told.removed[:0]
		if m.OpenStart(told.open) != rider.Open.A {
			m.OpenX, m.OpenY = &told.open.X, &told.open.Y
		}
		told.open = rider.Open.A
		if rider.Tail > 0 {
			wall, at := r.world.TailOf(rider)
			told.tail = wire.Tail{Wall: wall, X: at.X, Y: at.Y}
			m.Tail = &told.tail
		}
		m.Traits = r.traitsOf(rider, told.powers[:0])
		told.powers = m.Powers
	}

	t := &r.told
	t.items, t.gone, t.effects = t.items[:0], t.gone[:0], t.effects[:0]
	for i := range delta.Items {
		t.items = append(t.items, wire.ItemOf(delta.Items[i]))
	}
	for i := range delta.ItemsGone {
		t.gone = append(t.gone, delta.ItemsGone[i].ID)
	}
	for _, e := range delta.Effects {
		t.effects = append(t.effects, wire.Effect{
			Kind: e.Kind, Tick: e.Tick, X: e.At.X, Y: e.At.Y, Radius: e.Radius, PlayerID: r.idOf(e.Slot),
		})
	}
	update.Items, update.ItemsGone, update.Effects = t.items, t.gone, t.effects
	if r.world.Edge != (ecs.Edge{}) {
		update.Edge = &r.world.Edge
	}
}

// traitsOf returns what rules have made of a rider. Its powers are appended to some storage.
func (r *Room) traitsOf(rider *ecs.Rider, storage wire.Powers) wire.Traits {
	if !rider.Alive {
		return wire.Traits{Powers: storage}
	}
	traits := wire.Traits{Gap: rider.InGap, Powers: r.powers.Describe(storage, r.world, rider)}
	if rider.Speed != r.world.Settings.PlayerSpeed {
		traits.Speed = rider.Speed
	}
	return traits
}

// describeTrail fills in a rider's walls, and what is needed to number them.
func (r *Room) describeTrail(full *wire.Full, rider *ecs.Rider) {
	full.FirstWall, _ = r.world.TailOf(rider)
	next := full.FirstWall
	skipTo := func(n int32) {
		for ; next < n; next++ {
			full.Missing = append(full.Missing, next)
		}
	}
	for n, wall := range r.world.Walls(rider.Slot) {
		skipTo(n)
		full.Walls, next = wire.AppendWall(full.Walls, wall.Segment), n+1
	}
	skipTo(r.world.NextWall(rider.Slot))
}
