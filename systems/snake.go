package systems

import "tronio/ecs"

// tails burns the length of the snakes that dash, and brings each tail up to its
// snake's length. It runs before collision.
type tails struct{}

func (tails) Name() string { return "tails" }

func (tails) Update(w *ecs.World) {
	// A dead snake's last walls can go only once a delta has carried them.
	for r := range w.Riders() {
		if r.Alive && r.Dashing {
			r.Size -= w.Settings.DashBurn
		}
		w.MoveTail(r, r.Ridden-float64(r.Size))
	}
}

const (
	// regrowTicks is how long a bare arena would take to fill with fruit again.
	regrowTicks = 20 * ecs.TickRate
	// glut is how many times the steady amount of fruit dead snakes can bring it to.
	glut = 3
)

// fruit feeds the snakes, scores them by length, turns the dead into fruit, and
// keeps the arena stocked.
type fruit struct{}

func (fruit) Name() string { return "fruit" }

func (fruit) Update(w *ecs.World) {
	s := &w.Settings
	for r := range w.Living() {
		takeItems(w, r, func(item ecs.Item) {
			r.Size = min(r.Size+s.FruitGrowth, s.MaxLength)
			w.Show(ecs.Ate, r.Slot, item.At, 0)
		})
		r.Points = uint32(r.Size)
		r.Best = max(r.Best, r.Points)
	}
	plots := int(s.ArenaSize / s.FruitSpacing)
	stock := max(1, plots*plots)
	for _, death := range w.Delta.Deaths {
		if death.Tick == w.Tick {
			turnToFruit(w, w.Rider(death.Slot), glut*stock)
		}
	}
	phase := int(w.Tick % regrowTicks)
	due := (phase+1)*stock/regrowTicks - phase*stock/regrowTicks
	if w.ItemCount() == 0 {
		due = stock // a new arena
	}
	margin := float64(4 * float64(s.PlayerSize))
	coordinate := func() float32 { return s.Snap(margin + float64(w.Random()*(float64(s.ArenaSize)-margin-margin))) }
	for range min(due, stock-w.ItemCount()) {
		addFruit(w, ecs.Point{X: coordinate(), Y: coordinate()})
	}
}

// turnToFruit swaps a trail for fruit worth half its length, while there is less than most.
func turnToFruit(w *ecs.World, r *ecs.Rider, most int) {
	gap := float64(2 * float64(w.Settings.FruitGrowth))
	next := r.Tail + float64(w.Settings.FruitGrowth) // along the trail
	for _, wall := range w.Walls(r.Slot) {
		for ; next <= wall.Ridden && w.ItemCount() < most; next += gap {
			addFruit(w, wall.At(next))
		}
	}
	w.MoveTail(r, r.Ridden)
}

// addFruit puts it on whole units, which take the fewest bytes to send.
func addFruit(w *ecs.World, at ecs.Point) {
	at = ecs.Point{X: float32(int32(at.X + 0.5)), Y: float32(int32(at.Y + 0.5))}
	w.AddItem(ecs.Item{Kind: ecs.Fruit, At: at, Owner: ecs.Nobody})
}
