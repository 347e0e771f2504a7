package feed

import (
	"tronio/ecs"
	"tronio/internal/wire"
)

// addRuleFields adds to an update what only rules bring about.
func (f *Feed) addRuleFields(update *wire.Update, delta *ecs.Delta) {
	for _, spawn := range delta.Spawns {
		f.sent[spawn.Slot].open = spawn.At
	}
	for _, ref := range delta.Removed {
		sent := f.sent[ref.Slot]
		sent.removed = append(sent.removed, ref.Number)
	}
	for i, moved := range delta.Riders {
		m := update.Players[i]
		rider := f.world.Rider(moved.Slot)
		sent := f.sent[moved.Slot]

		m.Removed = sent.removed
		sent.removed = sent.removed[:0]
		if m.OpenStart(sent.open) != rider.Open.A {
			m.OpenX = &sent.open.X
			m.OpenY = &sent.open.Y
		}
		sent.open = rider.Open.A
		if rider.Tail > 0 {
			wall, at := f.world.TailOf(rider)
			sent.tail = wire.Tail{Wall: wall, X: at.X, Y: at.Y}
			m.Tail = &sent.tail
		}
		m.Traits = f.traitsOf(rider, sent.powers[:0])
		sent.powers = m.Powers
	}

	t := &f.last
	t.items = t.items[:0]
	t.gone = t.gone[:0]
	t.effects = t.effects[:0]
	for i := range delta.Items {
		t.items = append(t.items, wire.ItemOf(delta.Items[i]))
	}
	for i := range delta.ItemsGone {
		t.gone = append(t.gone, delta.ItemsGone[i].ID)
	}
	for _, e := range delta.Effects {
		t.effects = append(t.effects, wire.Effect{
			Kind: e.Kind, Tick: e.Tick, X: e.At.X, Y: e.At.Y, Radius: e.Radius, PlayerID: f.arena.IDOf(e.Slot),
		})
	}
	update.Items = t.items
	update.ItemsGone = t.gone
	update.Effects = t.effects
	if f.world.Edge != (ecs.Edge{}) {
		update.Edge = &f.world.Edge
	}
}

// traitsOf returns what rules have made of a rider. Its powers are appended to some storage.
func (f *Feed) traitsOf(rider *ecs.Rider, storage wire.Powers) wire.Traits {
	if !rider.Alive && !rider.Ghost {
		return wire.Traits{Powers: storage}
	}
	traits := wire.Traits{Gap: rider.InGap || rider.Ghost, Powers: f.powers.Describe(storage, f.world, rider)}
	if rider.Speed != f.world.Settings.PlayerSpeed {
		traits.Speed = rider.Speed
	}
	return traits
}

// describeTrail fills in a rider's walls, and what is needed to number them.
func (f *Feed) describeTrail(full *wire.Full, rider *ecs.Rider) {
	full.FirstWall, _ = f.world.TailOf(rider)
	next := full.FirstWall
	skipTo := func(n int32) {
		for ; next < n; next++ {
			full.Missing = append(full.Missing, next)
		}
	}
	for n, wall := range f.world.Walls(rider.Slot) {
		skipTo(n)
		full.Walls = wire.AppendWall(full.Walls, wall.Segment)
		next = n + 1
	}
	skipTo(f.world.NextWall(rider.Slot))
}
