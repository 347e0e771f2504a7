package room

import (
	"tronio/ecs"
	"tronio/internal/wire"
)

// addModeFields adds to an update what classic does not have.
func (r *Room) addModeFields(update *wire.Update, delta *ecs.Delta) {
	for _, spawn := range delta.Spawns {
		r.riders[spawn.Slot].told.open = spawn.At
	}
	for _, ref := range delta.Removed {
		told := &r.riders[ref.Slot].told
		told.removed = append(told.removed, ref.Number)
	}
	for i, moved := range delta.Riders {
		m, rider, told := update.Players[i], r.world.Rider(moved.Slot), &r.riders[moved.Slot].told
		m.Removed, told.removed = told.removed, told.removed[:0]
		if told.open = m.OpenStart(told.open); told.open != rider.Open.A {
			told.open, m.OpenX, m.OpenY = rider.Open.A, &told.open.X, &told.open.Y
		}
		if rider.Tail > 0 {
			wall, at := r.world.TailOf(rider)
			told.tail, m.Tail = wire.Tail{Wall: wall, X: at.X, Y: at.Y}, &told.tail
		}
		if told.powers = r.powers(rider); told.powers != (wire.Powers{}) {
			m.Powers = &told.powers
		}
	}

	t := &r.told
	t.items, t.gone, t.effects = t.items[:0], t.gone[:0], t.effects[:0]
	for i := range delta.Items {
		t.items = append(t.items, describeItem(&delta.Items[i]))
	}
	for i := range delta.ItemsGone {
		t.gone = append(t.gone, delta.ItemsGone[i].ID)
	}
	for _, e := range delta.Effects {
		t.effects = append(t.effects, wire.Effect{
			Kind: e.Kind.String(), Tick: e.Tick, X: e.At.X, Y: e.At.Y, Radius: e.Radius, PlayerID: r.idOf(e.Slot),
		})
	}
	update.Items, update.ItemsGone, update.Effects = t.items, t.gone, t.effects
	if r.world.Edge != (ecs.Edge{}) {
		update.Edge = &r.world.Edge
	}
}

func (r *Room) powers(rider *ecs.Rider) (p wire.Powers) {
	if !rider.Alive {
		return p
	}
	ahead := func(tick int64) int64 {
		if tick > r.world.Tick {
			return tick
		}
		return 0
	}
	p = wire.Powers{
		JumpUntil: ahead(rider.JumpUntil), JumpReady: ahead(rider.JumpReady),
		DashUntil: ahead(rider.DashUntil), DashReady: ahead(rider.DashReady), SlideUntil: ahead(rider.SlideUntil),
	}
	if rider.Holds != ecs.NoItem && ahead(rider.HoldsUntil) != 0 {
		p.Holds, p.HoldsUntil, p.FireReady = rider.Holds.String(), rider.HoldsUntil, ahead(rider.FireReady)
	}
	return p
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

func describeItem(item *ecs.Item) wire.Item {
	d := wire.Item{ID: item.ID, Kind: item.Kind.String(), X: item.At.X, Y: item.At.Y, FromX: item.From.X, FromY: item.From.Y}
	if item.Until != 0 {
		d.Tick, d.UntilTick = item.Since, item.Until
	}
	return d
}
