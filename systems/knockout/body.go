package knockout

import (
	"tronio/ecs"
	"tronio/systems"
)

// Body moves riders on foot, pushes them out of each other, and puts out those who fall.
var Body = &systems.Rule{
	Name:       "body",
	Options:    []*ecs.Option{runSpeed, gravity},
	Components: []ecs.AnyComponent{bodies, stuns, graces},
	Effects:    []*systems.Effect{fell},
	Movement:   moveBodies,
	Stage:      systems.AfterIndex,
	Update:     pushApart,
	Collision:  putOutFallen,
	Pilot:      newPilot,
	Predicted:  true,
	Resume: func(w *ecs.World, r *ecs.Rider) {
		r.Throttle = bodyOf(w, r).Throttle
	},
}

// outDepth is how far below the floor a body is lost. Two jumps and a dash cannot bring it back from there.
const outDepth = 8 * fineMetre

var (
	runSpeed = speedOption("runSpeed", 8, "Speed of a run")
	gravity  = ecs.Number("gravity", 22, 5, 100, "Gravity, in m/s²")

	bodies = ecs.NewComponent[body]("body")
	stuns  = ecs.NewComponent[stun]("stun")
	graces = ecs.NewComponent[grace]("grace")

	fell = &systems.Effect{Name: "fall", Color: "#ff4d6d", Ms: 900, Radius: 90, Ring: true, Sparks: 24, Weight: 4, Sound: []systems.Note{
		{Wave: systems.Sawtooth, From: 880, To: 55, Seconds: 0.7, Volume: 0.18},
	}}
)

// body is all that a client needs in order to predict a rider on foot exactly.
type body struct {
	// Height is how far the feet are over the floor.
	Height     fine `power:"height"`
	VelocityX  fine `power:"velocityX"`
	VelocityY  fine `power:"velocityY"`
	VelocityUp fine `power:"velocityUp"`
	// Throttle is a copy of the rider's, so that other clients know whether it means to run on.
	Throttle uint8 `power:"throttle"`
	// AirJumped is set from its jump in the air until it lands.
	AirJumped bool `power:"airJumped"`
}

// stun is on a body that has been launched, and has little control.
type stun struct {
	Until ecs.Deadline `power:"stunUntil"`
}

// grace is on a body that has just run off an edge, and may still jump as if it had not.
type grace struct {
	Until ecs.Deadline `power:"graceUntil"`
}

// valueOf returns a copy of a rider's component, which is zero if it has none.
func valueOf[T any](component *ecs.Component[T], w *ecs.World, r *ecs.Rider) (value T) {
	if found := component.Of(w, r); found != nil {
		return *found
	}
	return value
}

// bodyOf returns a copy. A body that stands still is all zeros, and a client does not have it at all.
func bodyOf(w *ecs.World, r *ecs.Rider) body { return valueOf(bodies, w, r) }

func (b *body) velocity() velocity { return velocity{b.VelocityX, b.VelocityY} }

func (b *body) setVelocity(v velocity) {
	b.VelocityX = v.X
	b.VelocityY = v.Y
}

// isDown reports whether the body is at rest on the floor, as of its latest step.
func (b *body) isDown() bool { return b.Height == 0 && b.VelocityUp == 0 }

func moveBodies(w *ecs.World) {
	physics := physicsOf(w)
	for r := range w.Living() {
		f := figureOf(w, r)
		wasDown := f.isDown()
		physics.step(&f, w.Tick)

		r.Heading = f.Heading
		w.Place(r, f.At)
		bodies.Set(w, r, f.body)
		switch {
		case wasDown && !f.isDown() && f.VelocityUp <= 0:
			graces.Set(w, r, grace{edgeGrace.FromNow(w) + 1})
		case f.isDown():
			endSlam(w, r)
		}
	}
}

// pushApart moves each body by half of its overlap with each other one. All pushes are worked out before
// any is made, and are whole numbers, so neither the slots nor the grid's order can show.
func pushApart(w *ecs.World) {
	type push struct {
		rider *ecs.Rider
		by    velocity
	}
	var storage [8]push
	pushes := storage[:0]
	for r := range w.Living() {
		if by := pushOn(w, r); by != (velocity{}) {
			pushes = append(pushes, push{r, by})
		}
	}
	if len(pushes) == 0 {
		return
	}

	physics := physicsOf(w)
	for _, p := range pushes {
		to := p.rider.Head().Plus(p.by.step())
		if bodyOf(w, p.rider).Height >= 0 || !physics.carries(to, w.Tick) {
			w.Place(p.rider, to)
		}
	}
}

func pushOn(w *ecs.World, r *ecs.Rider) (sum velocity) {
	const touching = 2 * bodyRadius
	height := bodyOf(w, r).Height
	for other := range w.HeadsNear(ecs.Segment{A: r.Head(), B: r.Head()}, touching) {
		rise := bodyOf(w, other).Height - height
		if other.Slot == r.Slot || max(rise, -rise) >= bodyHeight*finePerUnit {
			continue
		}
		away := between(other.Head(), r.Head())
		overlap := touching*finePerUnit - round(away.speed())
		if away == (velocity{}) {
			away.X = fine(r.Slot - other.Slot)
		}
		away = away.withSpeed(overlap / 2)
		sum.X += away.X
		sum.Y += away.Y
	}
	return sum
}

func putOutFallen(w *ecs.World) {
	for r := range w.Living() {
		if bodyOf(w, r).Height < -outDepth {
			w.Kill(r, ecs.Hit{Owner: lastToHit(w, r), Contact: r.Head()})
			fell.Show(w, r.Slot, r.Head(), 0)
		}
	}
}
