package systems

import "tronio/ecs"

// movement turns each living rider toward its aim and moves it one step. Steps
// with one heading collapse into one wall; a turn finishes it and opens the next.
// A rule that stops a rider laying wall must first finish its open one.
type movement struct{}

func (movement) Name() string { return "movement" }

func (movement) Update(w *ecs.World) {
	for _, r := range w.InBatches(moveBatch) {
		turn(w, r)
		advance(r)
	}
}

func moveBatch(w *ecs.World, b *ecs.Batch) {
	for r := range b.Living() {
		b.PrefetchTurn(r)
		switch {
		case r.Aim == r.Heading:
			advance(r)
		case b.CanTurn(r):
			turn(w, r)
			advance(r)
		default:
			b.SetAside(r)
		}
	}
}

func turn(w *ecs.World, r *ecs.Rider) { w.Turn(r, r.Heading.Toward(r.Aim, r.MaxTurn)) }

func advance(r *ecs.Rider) {
	r.Open.B = r.Open.B.Plus(r.Step)
	r.Ridden += float64(r.Length)
	r.Age++
	if !r.LaysWall() {
		r.Open.A = r.Open.B
	}
}
