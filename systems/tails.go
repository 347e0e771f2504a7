package systems

import "tronio/ecs"

// Tails makes riders snakes: each trail has a length, and its end follows the head.
var Tails = &Rule{
	Name:           "tails",
	Options:        []*ecs.Option{startLength},
	Check:          func(s *ecs.Settings) error { return atLeast(s, startLength, s.Neck(), "three times playerSize") },
	Components:     []ecs.AnyComponent{lengths},
	Stage:          AfterIndex,
	Update:         moveTails,
	ShortensTrails: true,
	Predicted:      true,
	Resume:         resumeLength,
}

var (
	startLength = ecs.Number("startLength", 200, 6, 100_000, "Length of a new snake")

	lengths = ecs.NewComponent[length]("length")
)

// length is how long a snake's trail may grow.
type length struct{ Size float32 }

// lengthOf returns a snake's length. A snake that has none yet is given the starting length.
func lengthOf(w *ecs.World, r *ecs.Rider) *length {
	if l := lengths.Of(w, r); l != nil {
		return l
	}
	lengths.Set(w, r, length{startLength.Float(w)})
	return lengths.Of(w, r)
}

// resumeLength takes a snake's length from its score. The two are equal once it has ridden, so only one is sent.
func resumeLength(w *ecs.World, r *ecs.Rider) {
	if r.Points > 0 {
		lengths.Set(w, r, length{float32(r.Points)})
	}
}

func moveTails(w *ecs.World) {
	for r := range w.Riders() {
		w.PrefetchTails(r)
		if r.Alive {
			w.MoveTail(r, r.Ridden-float64(lengthOf(w, r).Size))
		} else {
			w.MoveTail(r, r.Tail) // Its last walls can go only once a delta has carried them.
		}
	}
}
