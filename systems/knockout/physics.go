package knockout

import "tronio/ecs"

// These are the ticks that a body takes to go from standing to a run. Each is also how fast it can stop or turn.
const (
	ticksToRun        = 5
	ticksToRunInAir   = 16
	ticksToRunSliding = 22 // The body has been launched, and is on the floor again.
	ticksToRunFlying  = 70 // The body has been launched, and is in the air.
)

const (
	// A body that attacks on the floor keeps one part in so many of its speed.
	attackSlowing = 4
	// ledgeReach is how far below the floor a body still climbs onto a tile that it runs into.
	ledgeReach = 0.6 * fineMetre
)

var (
	terminalSpeed = perTick(30)
	plungeSpeed   = perTick(26)
)

// figure is all that decides a body's next step. The server, a client's prediction and the check of
// what an attacker saw all move figures with one function.
type figure struct {
	At           ecs.Point
	Heading, Aim ecs.Heading
	body
	// These are the first ticks on which it no longer dashes, is stunned, or attacks.
	RushUntil, StunUntil, AttackUntil int64
	// PlungeFrom is the tick on which its slam starts downward, or 0 if it is in none.
	PlungeFrom int64
}

func figureOf(w *ecs.World, r *ecs.Rider) figure {
	f := figure{
		At: r.Head(), Heading: r.Heading, Aim: r.Aim, body: bodyOf(w, r),
		RushUntil:   int64(valueOf(rushes, w, r).Until),
		StunUntil:   int64(valueOf(stuns, w, r).Until),
		AttackUntil: int64(max(valueOf(jabs, w, r).Until, valueOf(smashes, w, r).Until)),
		PlungeFrom:  valueOf(slams, w, r).PlungeFrom,
	}
	f.Throttle = r.Throttle
	return f
}

// isFree reports whether the figure may start a move on some tick.
func (f *figure) isFree(tick int64) bool {
	return tick >= max(f.RushUntil, f.StunUntil, f.AttackUntil) && f.PlungeFrom == 0
}

// physics is a round's floor and numbers, looked up once for all bodies.
type physics struct {
	ground
	run, rush, gravity fine
}

func physicsOf(w *ecs.World) physics {
	return physics{
		ground:  groundOf(w),
		run:     speedOf(runSpeed, w),
		rush:    speedOf(rushSpeed, w),
		gravity: perTick(w.Settings.Get(gravity) / ecs.TickRate),
	}
}

// step moves a figure through one tick.
func (p *physics) step(f *figure, tick int64) {
	// A save or a server may have given it any numbers, and the work below grows with them.
	f.setVelocity(velocity{bounded(f.VelocityX), bounded(f.VelocityY)})
	f.VelocityUp = bounded(f.VelocityUp)
	p.accelerate(f, tick)

	// In parts no longer than a foothold is wide, no speed can carry a body through a tile or past its corner.
	const longestPart = 2 * foothold * finePerUnit
	whole := f.velocity()
	rise := f.VelocityUp
	parts := 1 + max(whole.X, -whole.X, whole.Y, -whole.Y)/longestPart
	for i := range parts {
		share := func(v fine) fine { return v*(i+1)/parts - v*i/parts }
		p.slide(f, velocity{X: share(whole.X)}, tick)
		p.slide(f, velocity{Y: share(whole.Y)}, tick)
		p.rise(f, share(rise), tick)
	}
}

// accelerate turns a figure, and sets its velocity for a tick.
func (p *physics) accelerate(f *figure, tick int64) {
	attacks := tick < f.AttackUntil || f.PlungeFrom != 0
	if tick < f.RushUntil {
		f.setVelocity(along(f.Heading, p.rush))
		f.VelocityUp = 0
		return
	}
	if tick == f.RushUntil {
		f.setVelocity(f.velocity().withSpeed(p.run)) // A dash does not end in a slide.
	}
	if !attacks {
		f.Heading = f.Aim
	}

	wanted := p.run * fine(f.Throttle) / ecs.FullThrottle
	ticks := fine(ticksToRun)
	switch {
	case tick < f.StunUntil && f.isDown():
		ticks = ticksToRunSliding
	case tick < f.StunUntil:
		ticks = ticksToRunFlying
	case f.PlungeFrom != 0:
		wanted = 0
	case !f.isDown():
		ticks = ticksToRunInAir
	case attacks:
		wanted /= attackSlowing
	}
	f.setVelocity(f.velocity().toward(along(f.Heading, wanted), 1+p.run/ticks))

	switch {
	case f.PlungeFrom == 0:
		f.VelocityUp = max(f.VelocityUp-p.gravity, -terminalSpeed)
	case tick < f.PlungeFrom:
		f.VelocityUp = p.gravity // It drifts up as it winds up.
	default:
		f.VelocityUp = -plungeSpeed
	}
}

// slide moves a figure along one axis. Below the floor, the tiles' sides stop it.
func (p *physics) slide(f *figure, by velocity, tick int64) {
	to := f.At.Plus(by.step())
	switch {
	case f.Height >= 0 || !p.carries(to, tick):
		f.At = to
	case f.Height > -ledgeReach:
		f.At = to
		f.Height = 0
	case by.X != 0:
		f.VelocityX = 0
	case by.Y != 0:
		f.VelocityY = 0
	}
}

// rise moves a figure up or down, as far as the floor lets it.
func (p *physics) rise(f *figure, by fine, tick int64) {
	if f.Height >= 0 && f.Height+by <= 0 && f.VelocityUp <= 0 && p.carries(f.At, tick) {
		f.Height = 0
		f.VelocityUp = 0
		f.AirJumped = false
		return
	}
	if !f.isDown() {
		f.Height += by
	}
}
