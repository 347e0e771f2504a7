package systems

import (
	"iter"

	"tronio/ecs"
)

// Item declares a kind of ecs.Item. The page, its minimap, replays, videos and the terminal draw it
// from this alone.
type Item struct {
	Name  string
	Look  Look
	Shape Shape
	// Size is the radius of an item that has no ecs.Growth of its own. Without either, an item is as
	// large as a rider.
	Size *ecs.Option
	// Reach, if set, is the radius within which an item does harm when its time is up. Everybody sees
	// that circle, and bots keep out of it.
	Reach *ecs.Option
	// Lies lets riders touch the item: see [Item.Touched]. An item that lies cannot fly.
	Lies bool
	// Flashes has the item blink, as a warning.
	Flashes bool
	// Hint tells bots whether to go for the item.
	Hint Hint
	// Tiles returns the map of an item whose shape is Tiles.
	Tiles func(s *ecs.Settings) *TileMap
}

// thinLine is the Size of a Line that is as wide as the usual wall. No rule has it among its Options.
var thinLine = ecs.Number("thinLine", 4, 4, 4, "Half the width of a thin line")

// Add puts an item of the kind in the arena. The item stays until its rule removes it, whatever its Until.
func (kind *Item) Add(w *ecs.World, item ecs.Item) {
	if item.FromSize > 0 {
		const speck = 1.0 / 256 // A Size of 0 would mean that it has no Growth.
		item.Size = max(item.Size, speck)
	}
	if kind.Tiles != nil {
		// Clients count the falls from the item's tick, which they are told only of an item with an Until.
		for _, fall := range kind.Tiles(&w.Settings).Falls {
			item.Until = max(item.Until, w.Tick+fall)
		}
	}
	item.Kind = kind.Name
	item.Lies = kind.Lies
	w.AddItem(item)
}

// Launch sends an item of the kind flying from a rider's head, to get somewhere on some tick.
func (kind *Item) Launch(w *ecs.World, r *ecs.Rider, to ecs.Point, arrival ecs.Deadline) {
	kind.Add(w, ecs.Item{At: to, Until: int64(arrival), Flight: ecs.Flight{From: r.Head(), Heading: r.Heading, Owner: r.Slot}})
}

// Touched yields the items of the kind that a rider touches, given the kind's Size. An item that two riders
// touch counts only for the nearer.
func (kind *Item) Touched(w *ecs.World, r *ecs.Rider) iter.Seq[ecs.Item] {
	radius := w.Settings.PlayerSize
	if kind.Size != nil {
		radius = kind.Size.Float(w)
	}
	return func(yield func(ecs.Item) bool) {
		for item := range touched(w, r, radius) {
			if item.Kind == kind.Name && !yield(item) {
				return
			}
		}
	}
}

// All returns the items of the kind that are in the arena, as World.ItemsOf does.
func (kind *Item) All(w *ecs.World) []ecs.Item { return w.ItemsOf(kind.Name) }

// Shape is how an item is drawn. All but a Line glide along their flight, if they have one.
type Shape string

// The shapes.
const (
	// Token is a small disc with the item's icon, whose rim shows the time that it has left.
	Token Shape = "token"
	Disc  Shape = "disc"
	Ring  Shape = "ring"
	// Box is a square, whose side is twice the item's size.
	Box Shape = "box"
	// Line runs from the item's From to its At, and its size is half its width.
	Line Shape = "segment"
	// Caption is the item's label, as text as high as twice its size.
	Caption Shape = "label"
	// Tiles is a floor. A mode that has one has no other, and no border.
	Tiles Shape = "tiles"
)

// Hint tells bots what an item that lies is good for.
type Hint uint8

// The hints. An item with none is ignored.
const (
	// Food is everywhere, and worth a small detour.
	Food Hint = iota + 1
	// Prize is rare, and worth a race for a bot that holds no pickup.
	Prize
)
