package scenario

import (
	"math"

	"tronio/ecs"
	"tronio/systems"
)

// Each rider of a marathon has a square plot, and spirals out from a small circle
// in its middle. The lengths are in arena units.
const (
	plotSide    = 1000
	innerRadius = 60
	windingGap  = 40 // This is four radii, so older windings always share the rider's grid cell.

	marathonWalls = 3000 // Each rider lays so many walls.
)

// marathon is growth: nobody dies, and every rider finishes a wall on every tick.
func marathon(classic *systems.Mode, riders int, seed uint64) (*Game, error) {
	plots := int(math.Ceil(math.Sqrt(float64(riders))))
	g, err := newGame(classic, float64(plots*plotSide), riders, seed)
	if err != nil {
		return nil, err
	}
	for i := range riders {
		start := ecs.Point{X: float32(i%plots*plotSide + plotSide/2 + innerRadius), Y: float32(i/plots*plotSide + plotSide/2)}
		g.World.Spawn(ecs.Slot(i), start, ecs.HeadingOf(math.Pi/2))
	}
	g.steer = func(w *ecs.World, r *ecs.Rider, inputs *ecs.Inputs) {
		// The trail has filled the disc inside it, which gives the radius.
		radius := math.Sqrt(innerRadius*innerRadius + r.Ridden*windingGap/math.Pi)
		turn(r, ecs.HeadingOf(float64(w.Settings.PlayerSpeed)/radius), inputs)
	}
	g.WarmUp = 1 // The first step finishes no wall.
	g.Ticks = marathonWalls
	return g, nil
}
