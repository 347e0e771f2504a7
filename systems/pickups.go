package systems

import (
	"cmp"
	"iter"
	"slices"

	"tronio/ecs"
)

// Pickup makes a rule something that lies on the floor until a rider takes it.
type Pickup struct {
	// Held has the rider keep it for a while, in place of the one that it had. See [Holding].
	Held bool
	// Button is the one that uses a pickup which is held, if any does.
	Button ecs.Action
	// PassesWalls tells clients not to expect the holder to crash on a wall.
	PassesWalls bool
	// Taken, if set, runs when a rider takes it.
	Taken func(w *ecs.World, r *ecs.Rider)
}

// Pickups drops the pickups of the other rules, and hands them to the riders who reach them.
var Pickups = &Rule{
	Name:       "pickups",
	Options:    []*ecs.Option{itemSize, pickupEvery, pickupTicks, holdTicks},
	Components: []ecs.AnyComponent{holding},
	Effects:    []*Effect{pickedUp},
	Stage:      AfterCollision,
	assemble: func(rules []*Rule) func(*ecs.World) {
		var p pickups
		for _, rule := range rules {
			if rule.Pickup != nil {
				p.rules = append(p.rules, rule)
			}
			p.drops = cmp.Or(p.drops, rule.Drops)
		}
		return p.update
	},
}

const (
	// ridersPerPickup is how many living riders it takes to add a pickup to each drop.
	ridersPerPickup = 4
	// spareItems bounds the items that any options can put in an arena: so many, and four for each rider.
	spareItems = 64
)

var (
	itemSize    = ecs.Number("itemSize", 16, 0, 100, "Radius of a pickup or a fruit")
	pickupEvery = ecs.Ticks("pickupEvery", 3*ecs.TickRate, 1, ecs.Minute, "Time between drops")
	pickupTicks = ecs.Ticks("pickupTicks", 12*ecs.TickRate, 1, ecs.Minute, "How long a pickup lies")
	holdTicks   = ecs.Ticks("holdTicks", 8*ecs.TickRate, 1, ecs.Minute, "How long a pickup is held")

	holding = ecs.NewComponent[held]("held")

	pickedUp = &Effect{Name: "pickup", Radius: 40, Ring: true, Marker: true, Sound: []Note{
		{Wave: Square, From: 659.3, Seconds: 0.18, Volume: 0.09},
		{Wave: Square, From: 987.8, Seconds: 0.18, Volume: 0.09, Delay: 0.05},
		{Wave: Square, From: 1318.5, Seconds: 0.18, Volume: 0.09, Delay: 0.1},
	}}
)

// These powers tell clients which pickup a rider holds, and until when.
const (
	HoldsPower      = "holds"
	HoldsUntilPower = "holdsUntil"
)

// held is the pickup that a rider holds. It can still be used on the tick Until.
type held struct {
	Kind  ecs.Key      `power:"holds"`
	Until ecs.Deadline `power:"holdsUntil"`
}

// Holding yields the living riders that hold the pickup of some name, in slot order.
func Holding(w *ecs.World, pickup string) iter.Seq[*ecs.Rider] {
	return func(yield func(*ecs.Rider) bool) {
		key := ecs.KeyOf(pickup)
		for r, h := range holding.Living(w) {
			if h.Kind == key && int64(h.Until) >= w.Tick && !yield(r) {
				return
			}
		}
	}
}

// Holds reports whether a rider holds the pickup of some name, and will for some ticks more.
func Holds(w *ecs.World, r *ecs.Rider, pickup string, ticks int64) bool {
	h := holding.Of(w, r)
	return h != nil && h.Kind == ecs.KeyOf(pickup) && int64(h.Until) >= w.Tick+ticks
}

// HoldsAny reports whether a rider holds a pickup.
func HoldsAny(w *ecs.World, r *ecs.Rider) bool { return holding.Of(w, r) != nil }

// UseUp ends the pickup that a rider holds.
func UseUp(w *ecs.World, r *ecs.Rider) { holding.Remove(w, r) }

// tooManyItems reports whether a rule that has some items in the arena must add no more.
func tooManyItems(w *ecs.World, items int) bool { return items >= spareItems+4*w.RiderCount() }

// pickups is the system of Pickups.
type pickups struct {
	rules []*Rule // These are the rules that have a Pickup.
	drops *Drops  // This is nil if pickups drop in the usual places.
}

func (p pickups) update(w *ecs.World) {
	lying := p.clearOld(w)
	size := itemSize.Float(w)
	living := 0
	for r := range w.Living() {
		living++
		if p.drops != nil && !p.drops.CanTake(w, r) {
			continue
		}
		for item := range touched(w, r, size) {
			p.take(w, r, item)
		}
	}

	if len(p.rules) == 0 || (w.Tick-w.Match.Since-1)%pickupEvery.Int(w) != 0 || tooManyItems(w, lying) {
		return
	}
	if p.drops == nil {
		for range 1 + living/ridersPerPickup {
			dropPickup(w, p.anyKind(w))
		}
		return
	}
	until := int64(pickupTicks.FromNow(w))
	for _, place := range p.drops.Places(w, until) {
		w.AddItem(ecs.Item{Kind: p.anyKind(w), At: place, Lies: true, Until: until})
	}
}

func (p pickups) anyKind(w *ecs.World) string {
	return p.rules[int(w.Random()*float64(len(p.rules)))].Name
}

// clearOld removes the pickups whose time is up or whose floor has gone, and returns how many are left.
func (p pickups) clearOld(w *ecs.World) (left int) {
	for _, rule := range p.rules {
		for _, item := range w.ItemsOf(rule.Name) {
			if w.Tick >= item.Until || w.Inset(item.At) < w.Edge.Safe {
				w.RemoveItem(item.ID)
			} else {
				left++
			}
		}
	}
	return left
}

// take gives a rider an item that it touches, if that is a pickup.
func (p pickups) take(w *ecs.World, r *ecs.Rider, item ecs.Item) {
	i := slices.IndexFunc(p.rules, func(rule *Rule) bool { return rule.Name == item.Kind })
	if i < 0 {
		return
	}
	w.RemoveItem(item.ID)
	pickedUp.Show(w, r.Slot, item.At, 0)

	pickup := p.rules[i].Pickup
	if pickup.Held {
		holding.Set(w, r, held{Kind: ecs.KeyOf(item.Kind), Until: holdTicks.FromNow(w)})
	}
	if pickup.Taken != nil {
		pickup.Taken(w, r)
	}
}

// dropPickup puts a pickup on bare floor in the outer part of what is safe, where
// fetching it is a risk. It gives up if it finds none.
func dropPickup(w *ecs.World, kind string) {
	size := float64(w.Settings.ArenaSize)
	near := float64(w.Edge.Warned) + float64(8*float64(w.Settings.PlayerSize))
	span := size - near - near
	for try := 0; try < 8 && span > 0; try++ {
		along := near + float64(w.Random()*span)
		in := near + float64(w.Random()*span*0.2)
		side := int(w.Random() * 4)
		if side >= 2 {
			in = size - in
		}
		at := ecs.Point{X: w.Settings.Snap(along), Y: w.Settings.Snap(in)}
		if side%2 == 1 {
			at.X, at.Y = at.Y, at.X
		}
		if w.Reach(ecs.Nobody, at, 0, 1, itemSize.Float(w)+w.Settings.PlayerSize) > 0 {
			w.AddItem(ecs.Item{Kind: kind, At: at, Lies: true, Until: int64(pickupTicks.FromNow(w))})
			return
		}
	}
}

// Drops takes over where a mode's pickups appear.
type Drops struct {
	// Places returns where to put one each, for pickups that will lie until some tick.
	Places func(w *ecs.World, until int64) []ecs.Point
	// CanTake reports whether a rider that is at a pickup's place can reach it.
	CanTake func(w *ecs.World, r *ecs.Rider) bool
}
