package systems

import "tronio/ecs"

// ridersPerPickup is how many living riders it takes to add a pickup to each drop.
const ridersPerPickup = 4

// pickups drops pickups, hands them to the riders who reach them, and ends them.
type pickups struct{}

func (pickups) Name() string { return "pickups" }

func (pickups) Update(w *ecs.World) {
	for _, item := range w.TimedItems() {
		if item.Kind <= ecs.Bomb && (w.Tick >= item.Until || w.Inset(item.At) < w.Edge.Safe) {
			w.RemoveItem(item.ID)
		}
	}
	living := 0
	for r := range w.Living() {
		if living++; w.Tick >= r.HoldsUntil {
			r.Holds = ecs.NoItem
		}
		takeItems(w, r, func(item ecs.Item) {
			r.Holds, r.HoldsUntil, r.FireReady = item.Kind, w.Tick+int64(w.Settings.HoldTicks), 0
			w.Show(ecs.PickedUp, r.Slot, item.At, 0)
		})
	}
	kinds := make([]ecs.ItemKind, 0, 4)
	for i, on := range [...]bool{w.Settings.Hammer, w.Settings.Anchor, w.Settings.Gun, w.Settings.Bomb} {
		if on {
			kinds = append(kinds, ecs.Hammer+ecs.ItemKind(i))
		}
	}
	if len(kinds) > 0 && (w.Tick-w.Match.Since-1)%int64(w.Settings.PickupEvery) == 0 {
		for range 1 + living/ridersPerPickup {
			dropPickup(w, kinds[int(w.Random()*float64(len(kinds)))])
		}
	}
}

// takeItems removes the items that a rider touches, and passes each to take. One
// that two riders touch goes to the nearer.
func takeItems(w *ecs.World, r *ecs.Rider, take func(ecs.Item)) {
	reach := w.Settings.PlayerSize + w.Settings.ItemSize
	for _, item := range w.ItemsNear(r.Head(), reach) {
		nearest := true
		for other := range w.HeadsNear(ecs.Segment{A: item.At, B: item.At}, reach) {
			nearest = nearest && other.Head().Distance(item.At) >= r.Head().Distance(item.At)
		}
		if nearest {
			w.RemoveItem(item.ID)
			take(item)
		}
	}
}

// dropPickup puts a pickup on bare floor in the outer part of what is safe, where
// fetching it is a risk. It gives up if it finds none.
func dropPickup(w *ecs.World, kind ecs.ItemKind) {
	size, near := float64(w.Settings.ArenaSize), float64(w.Edge.Warned)+float64(8*float64(w.Settings.PlayerSize))
	span := size - near - near
	for try := 0; try < 8 && span > 0; try++ {
		along, in := near+float64(w.Random()*span), near+float64(w.Random()*span*0.2)
		side := int(w.Random() * 4)
		if side >= 2 {
			in = size - in
		}
		at := ecs.Point{X: w.Settings.Snap(along), Y: w.Settings.Snap(in)}
		if side%2 == 1 {
			at.X, at.Y = at.Y, at.X
		}
		if w.Reach(ecs.Nobody, at, 0, 1, w.Settings.ItemSize+w.Settings.PlayerSize) > 0 {
			w.AddItem(ecs.Item{Kind: kind, At: at, Owner: ecs.Nobody, Until: w.Tick + int64(w.Settings.PickupTicks)})
			return
		}
	}
}
