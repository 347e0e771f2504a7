package systems

import "tronio/ecs"

// Fruit feeds snakes, scores them by length, and turns the dead into more fruit.
var Fruit = &Rule{
	Name:    "fruit",
	Look:    fruitLook,
	Needs:   []*Rule{Tails},
	Options: []*ecs.Option{itemSize, maxLength, fruitGrowth, fruitSpacing},
	Check:   func(s *ecs.Settings) error { return atLeast(s, maxLength, s.Get(startLength), "startLength") },
	Items:   []*Item{fruit},
	Effects: []*Effect{ate},
	Stage:   AfterScore,
	Update: func(w *ecs.World) {
		feed(w)
		restock(w)
	},
}

const (
	// regrowTicks is how long a bare arena would take to fill with fruit again.
	regrowTicks = 20 * ecs.TickRate
	// glut bounds the fruit that dead snakes leave: the arena holds at most so many times its usual stock.
	glut = 3
)

var (
	maxLength    = ecs.Number("maxLength", 5000, 6, 100_000, "Most length of a snake")
	fruitGrowth  = ecs.Number("fruitGrowth", 20, 1, 10_000, "Length that a fruit adds")
	fruitSpacing = ecs.Number("fruitSpacing", 150, 50, 10_000, "Side of the square of floor that has one fruit")

	fruitLook = Look{
		Color: "#6dff9c",
		Icon:  "M4.5 14a7.5 7.5 0 1 0 15 0 7.5 7.5 0 1 0-15 0M12 9q0-6 5-6.5",
		Help:  "Eat it to grow. Dead snakes turn into fruit.",
	}
	fruit = &Item{Name: "fruit", Look: Look{Color: fruitLook.Color}, Shape: Disc, Size: itemSize, Lies: true, Hint: Food}

	ate = &Effect{Name: "eat", Ms: 300, Radius: 20, Sparks: 6, Private: true, Sound: []Note{
		{Wave: Sine, From: 620, To: 1240, Seconds: 0.11, Volume: 0.22},
	}}
)

func feed(w *ecs.World) {
	size := itemSize.Float(w)
	growth := fruitGrowth.Float(w)
	most := maxLength.Float(w)
	for _, r := range w.InBatches(findFeeding) {
		snake := lengthOf(w, r)
		for item := range touched(w, r, size) {
			if item.Kind == fruit.Name {
				w.RemoveItem(item.ID)
				snake.Size = min(snake.Size+growth, most)
				ate.Show(w, r.Slot, item.At, 0)
			}
		}
	}
	for r := range w.Living() {
		r.Points = uint32(max(0, lengthOf(w, r).Size))
		r.Best = max(r.Best, r.Points)
	}
}

// findFeeding sets aside the few snakes that may touch an item.
func findFeeding(w *ecs.World, b *ecs.Batch) {
	reach := w.Settings.PlayerSize + itemSize.Float(w)
	for r := range b.Living() {
		w.PrefetchItems(r.Head())
	}
	for r := range b.Living() {
		if w.MayHaveItemsNear(r.Head(), reach) {
			b.SetAside(r)
		}
	}
}

// restock turns this tick's dead into fruit, and regrows what has been eaten at a steady rate.
func restock(w *ecs.World) {
	plots := int(w.Settings.ArenaSize / fruitSpacing.Float(w))
	stock := max(1, plots*plots)
	for death := range Crashed(w) {
		turnToFruit(w, w.Rider(death.Slot), glut*stock)
	}

	phase := int(w.Tick % regrowTicks)
	due := (phase+1)*stock/regrowTicks - phase*stock/regrowTicks
	if w.CountOf(fruit.Name) == 0 {
		due = stock // The arena is new.
	}
	for range min(due, stock-w.CountOf(fruit.Name)) {
		addFruit(w, w.RandomPoint(float64(4*float64(w.Settings.PlayerSize))))
	}
}

// turnToFruit swaps a trail for fruit worth half its length, for as long as the arena has fewer than most.
func turnToFruit(w *ecs.World, r *ecs.Rider, most int) {
	growth := float64(fruitGrowth.Float(w))
	next := r.Tail + growth // This is the distance along the trail of the next fruit.
	for _, wall := range w.Walls(r.Slot) {
		for ; next <= wall.Ridden && w.CountOf(fruit.Name) < most; next += float64(2 * growth) {
			addFruit(w, wall.At(next))
		}
	}
	w.MoveTail(r, r.Ridden)
}

// addFruit puts a fruit on whole units, which take the fewest bytes to send.
func addFruit(w *ecs.World, at ecs.Point) {
	fruit.Add(w, ecs.Item{At: ecs.Point{X: float32(int32(at.X + 0.5)), Y: float32(int32(at.Y + 0.5))}})
}
