package predict

import (
	"tronio/ecs"
	"tronio/internal/play/replica"
	"tronio/systems"
)

// inUnits converts a height or a velocity from the form that it has as a power.
func inUnits(power float64) float32 { return float32(power / systems.FinePerUnit) }

func heightOf(rider *replica.Rider) float32 {
	return inUnits(rider.Powers.Get(systems.HeightPower).Number)
}

// layFloor gives the world the items that riders stand on, as of the ticks from which their tiles' falls count.
func (f *future) layFloor(arena *replica.Replica) {
	w := f.sim.World
	for i := range f.rules.Catalog.Items {
		kind := &f.rules.Catalog.Items[i]
		if kind.Shape != systems.Tiles {
			continue
		}
		for _, item := range arena.Items {
			if item.Kind == kind.Name {
				w.Tick = item.Tick
				w.AddItem(ecs.Item{Kind: item.Kind, At: ecs.Point{X: item.X, Y: item.Y}, Until: item.UntilTick})
			}
		}
	}
}

// coastOnFoot returns the pose of a rider that goes on at its latest velocity. One that is over the floor
// is taken to land on it.
func (p *Predictor) coastOnFoot(rider *replica.Rider, tick float64) Pose {
	velocity := ecs.Point{
		X: inUnits(rider.Powers.Get(systems.VelocityXPower).Number),
		Y: inUnits(rider.Powers.Get(systems.VelocityYPower).Number),
	}
	rise := inUnits(rider.Powers.Get(systems.VelocityUpPower).Number)

	next := step{tick: max(rider.Tick, p.Tick-maxAhead), head: rider.Open.B, heading: rider.Heading(), height: heightOf(rider)}
	isOverFloor := next.height >= 0
	p.glide = append(p.glide[:0], next)
	for float64(next.tick) <= tick {
		next.tick++
		next.head = next.head.Plus(velocity)
		next.height += rise
		if isOverFloor {
			next.height = max(0, next.height)
		}
		p.glide = append(p.glide, next)
	}
	return p.pose(rider, p.glide, tick)
}
