package knockout

import (
	"math"

	"tronio/ecs"
	"tronio/systems"
)

// Lengths are in arena units. At this scale a runner is about as fast as a light cycle.
const (
	metre      = 40
	bodyRadius = 0.45 * metre
	bodyHeight = 1.7 * metre
)

// fine is a height, or a distance per tick, in 32nds of an arena unit. Whole numbers are the same on
// every platform, and small ones take few bytes to send.
type fine int32

const (
	finePerUnit = systems.FinePerUnit
	fineMetre   = metre * finePerUnit
	// fastest bounds every speed, and with it the work of one step: 150 m/s.
	fastest fine = 150 * fineMetre / ecs.TickRate
)

// perTick converts a speed in metres per second.
func perTick(metresPerSecond float64) fine {
	return fine(min(math.Round(metresPerSecond*fineMetre/ecs.TickRate), float64(fastest)))
}

func bounded(speed fine) fine { return min(max(speed, -fastest), fastest) }

// speedOption declares a speed in metres per second.
func speedOption(name string, usual float64, label string) *ecs.Option {
	return ecs.Number(name, usual, 1, 60, label+", in m/s")
}

func speedOf(option *ecs.Option, w *ecs.World) fine { return perTick(w.Settings.Get(option)) }

// velocity is a distance per tick along the floor.
type velocity struct{ X, Y fine }

// along returns the velocity of some speed in a direction.
func along(heading ecs.Heading, speed fine) velocity {
	v := ecs.Point{}.Ahead(heading, float64(speed))
	return velocity{round(float64(v.X)), round(float64(v.Y))}
}

func (v velocity) speed() float64 {
	return math.Sqrt(float64(int64(v.X)*int64(v.X) + int64(v.Y)*int64(v.Y)))
}

// withSpeed returns a velocity in the same direction. One of zero has none, and stays zero.
func (v velocity) withSpeed(speed fine) velocity {
	factor := float64(speed) / max(1, v.speed())
	return velocity{round(float64(v.X) * factor), round(float64(v.Y) * factor)}
}

// toward returns v changed by at most some amount.
func (v velocity) toward(target velocity, most fine) velocity {
	change := velocity{target.X - v.X, target.Y - v.Y}
	if change.speed() <= float64(most) {
		return target
	}
	change = change.withSpeed(most)
	return velocity{v.X + change.X, v.Y + change.Y}
}

// between returns the velocity that covers the way from one point to another in a tick.
func between(from, to ecs.Point) velocity {
	return velocity{round(float64(to.X-from.X) * finePerUnit), round(float64(to.Y-from.Y) * finePerUnit)}
}

// step returns the move of one tick. It is exact, and so is a sum of such steps.
func (v velocity) step() ecs.Point {
	return ecs.Point{X: float32(float32(v.X) / finePerUnit), Y: float32(float32(v.Y) / finePerUnit)}
}

func round(v float64) fine { return fine(math.Round(v)) }
