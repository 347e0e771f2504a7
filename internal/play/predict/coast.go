package predict

import (
	"cmp"

	"tronio/ecs"
	"tronio/internal/play/replica"
	"tronio/internal/wire"
)

// Focus names the floor that is drawn in detail. In a large arena most riders are far from it, and
// only dots on a map, so they coast: they go straight on with no simulation, and no wall holds them.
// Until it is called, every rider is simulated.
func (p *Predictor) Focus(low, high ecs.Point) {
	p.focus = box{low, high}
	p.focused = true
}

// coasts reports whether a rider stays out of focus up to a tick, and has nothing that a rule could act on.
func (p *Predictor) coasts(rider *replica.Rider, tick float64) bool {
	if p.Rules.Catalog.OnFoot {
		// In focus or not, such a rider coasts if the client has no rule to move it by.
		return p.future.sim.LacksMovement && rider.Alive() && rider.Since <= p.Tick && p.Tick >= p.ridesFrom
	}
	// A snake's tail may be in focus although its head is not.
	if !p.focused || p.Rules.Catalog.Tails || p.Tick < p.ridesFrom {
		return false
	}
	if !rider.Alive() || rider.Gap || len(rider.Powers) > 0 || rider.Tick != p.Tick || rider.Since > p.Tick {
		return false
	}
	reach := float32(float32(tick-float64(p.Tick)+1) * cmp.Or(rider.Speed, p.Rules.PlayerSpeed))
	return !p.focus.grown(reach).meets(ecs.Segment{A: rider.Open.B, B: rider.Open.B}) && p.seatOf(rider.ID) == nil
}

// coast returns the pose of a rider that coasts.
func (p *Predictor) coast(rider *replica.Rider, tick float64) Pose {
	if p.Rules.Catalog.OnFoot {
		return p.coastOnFoot(rider, tick)
	}
	from := rider.Open.B
	motion := p.Rules.Motion(rider.Heading(), cmp.Or(rider.Speed, p.Rules.PlayerSpeed))
	at := from.Plus(scale(motion.Step, tick-float64(p.Tick)))

	start := len(p.coasted)
	p.coasted = wire.AppendWall(p.coasted, ecs.Segment{A: from, B: at})
	return Pose{ID: rider.ID, X: at.X, Y: at.Y, Angle: rider.Angle, Laid: p.coasted[start:]}
}
