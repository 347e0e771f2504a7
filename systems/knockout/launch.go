package knockout

import (
	"tronio/ecs"
	"tronio/systems"
)

const (
	fullMeter = 999
	// A launched body is stunned for leastStun ticks, and more for each m/s above gentleLaunch.
	leastStun, stunPerSpeed, mostStun = 20, 0.9, 70
	gentleLaunch                      = 8
	// Its lift is leastLift m/s and a share of its speed, up to mostLift.
	leastLift, liftShare, mostLift = 2.5, 0.2, 10
	// bigLaunch is the speed, in m/s, from which a hit is marked in replays.
	bigLaunch = 20
)

var (
	meterEffect = ecs.Number("meterEffect", 0.011, 0, 0.1, "Knockback gained for each point of the meter, as a share")

	meters = ecs.NewComponent[meter]("meter")

	hit = &systems.Effect{Name: "hit", Color: "#fff2b0", Ms: 280, Radius: 36, Sparks: 12, Sound: []systems.Note{
		{Wave: systems.Square, From: 320, To: 90, Seconds: 0.09, Volume: 0.3},
		{Wave: systems.Noise, From: 7000, To: 900, Seconds: 0.1, Volume: 0.4},
	}}
	bigHit = &systems.Effect{Name: "bigHit", Color: "#ffb347", Ms: 520, Radius: 80, Ring: true, Sparks: 28, Weight: 4, Marker: true, Sound: []systems.Note{
		{Wave: systems.Square, From: 200, To: 40, Seconds: 0.3, Volume: 0.4},
		{Wave: systems.Noise, From: 9000, To: 200, Seconds: 0.45, Volume: 0.6},
	}}
)

// meter is on a body that has been hit in this round.
type meter struct {
	Percent uint16 `power:"meter"`
	// LastBy is the latest rival to hit it, or Nobody.
	LastBy ecs.Slot
}

func lastToHit(w *ecs.World, r *ecs.Rider) ecs.Slot {
	if m := meters.Of(w, r); m != nil && w.HasRider(m.LastBy) {
		return m.LastBy
	}
	return ecs.Nobody
}

// launch raises a victim's meter, sends it flying, and ends whatever it was doing.
func launch(w *ecs.World, b blow) {
	r := b.victim
	before := valueOf(meters, w, r).Percent
	after := meter{Percent: uint16(min(int64(before)+b.charge, fullMeter)), LastBy: b.by}
	if b.by == r.Slot || b.by == ecs.Nobody {
		after.LastBy = lastToHit(w, r) // Its own bomb takes no knock-out from a rival.
	}
	meters.Set(w, r, after)

	speed := float64(b.speed * (1 + float64(w.Settings.Get(meterEffect)*float64(before))) * knockbackFactor(w, r))
	direction := between(ecs.Point{}, ecs.Point{X: float32(b.direction.X * metre), Y: float32(b.direction.Y * metre)})
	if direction == (velocity{}) {
		direction = along(r.Heading, -fineMetre)
	}
	body := bodyOf(w, r)
	body.setVelocity(direction.withSpeed(perTick(speed)))
	body.VelocityUp = perTick(min(leastLift+float64(liftShare*speed), mostLift))
	// Being hit gives the jump in the air back, or one hit off the edge could never be survived twice.
	body.AirJumped = false
	bodies.Set(w, r, body)

	ticks := min(leastStun+float64(stunPerSpeed*max(0, speed-gentleLaunch)), mostStun)
	// A body that barely moves stays in reach, and must be free before the next blow can come.
	ticks *= knockbackFactor(w, r)
	stuns.Set(w, r, stun{ecs.Deadline(w.Tick + 1 + int64(ticks))})
	interrupt(w, r)

	if speed >= bigLaunch {
		bigHit.Show(w, b.by, r.Head(), 0)
	} else {
		hit.Show(w, b.by, r.Head(), 0)
	}
}

func interrupt(w *ecs.World, r *ecs.Rider) {
	jabs.Remove(w, r)
	smashes.Remove(w, r)
	slams.Remove(w, r)
	graces.Remove(w, r)
	if times := rushes.Of(w, r); times != nil {
		times.Until = 0
	}
}
