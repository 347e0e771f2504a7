package systems

import (
	"math"

	"tronio/ecs"
)

// These declarations are for a mode whose riders are on foot: one with a rule that has a Movement.
// Such riders lay no wall, and stand still unless their steering has a Throttle.

// Clients draw riders on foot by these powers. A mode need not have all of them.
const (
	// HeightPower is the height of the feet over the floor. Like the velocities, which are per tick, it is
	// a whole number of parts of an arena unit: see FinePerUnit.
	HeightPower     = "height"
	VelocityXPower  = "velocityX"
	VelocityYPower  = "velocityY"
	VelocityUpPower = "velocityUp"
	// MeterPower is a percentage to show over the head.
	MeterPower = "meter"
	// StunUntilPower is the deadline until which a rider tumbles.
	StunUntilPower = "stunUntil"
	// PlungeFromPower is the tick on which a rider that hangs in the air starts down. It has that until it lands.
	PlungeFromPower = "plungeFrom"

	// FinePerUnit is how many of those parts an arena unit has.
	FinePerUnit = 32
)

// movementOnFoot returns a rule's Movement, or nil if it has none. It first ages the riders and stops
// them laying walls, so that no rule can forget to.
func movementOnFoot(rule *Rule) func(*ecs.World) {
	if rule.Movement == nil {
		return nil
	}
	return func(w *ecs.World) {
		for r := range w.Living() {
			r.InGap = true // Nobody on foot lays a wall.
			r.Age++
		}
		rule.Movement(w)
	}
}

// HalfLifeOnFoot is the ticks in which a client takes up half of a correction to a rider on foot.
//
// News of a launch comes when the body is already far along its flight. Catching up at this rate starts
// the drawn body off at about three times its speed, which reads as the blow, and is nearly done before
// the body is in control again.
const HalfLifeOnFoot = 4

// CorrectionLeft returns the share of a correction that a client still hides after some half-lives: close
// to 2^-halfLives, which package math would not give alike on all platforms.
func CorrectionLeft(halfLives float64) float64 {
	left := 1 - float64(halfLives*(math.Ln2/64))
	for range 6 {
		left = float64(left * left)
	}
	return left
}
