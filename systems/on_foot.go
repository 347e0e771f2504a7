package systems

import "tronio/ecs"

// These declarations are for a mode whose riders are on foot: one with a rule that has a Movement.
// Such riders lay no wall, and stand still unless their steering has a Throttle.

// Clients draw riders on foot by these powers. A mode need not have all of them.
const (
	// HeightPower is that of the feet over the floor. Like the velocities, which are per tick, it is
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

// movementOnFoot returns a rule's Movement, with what that must never forget, or nil if it has none.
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

// Strike makes a Move an attack, which clients show in its three phases. They take the place of the
// move's Ticks and Cooldown.
type Strike struct {
	WindUp, Active, Recovery *ecs.Option
	// Reach is from the middle of the attacker to the middle of a rival that it just hits.
	Reach float64
	// PlungeReach is set if, in the air, it becomes a slam that hits so far all around. See PlungeFromPower.
	PlungeReach float64
}

// StrikeEntry is a Strike in a catalog. The recovery is the rest of the move's ticks.
type StrikeEntry struct {
	WindUp float64 `json:"windUp"`
	Active float64 `json:"active"`
	Reach  float64 `json:"reach"`

	PlungeReach float64 `json:"plungeReach,omitempty"`
}

// TileMap is a floor of square tiles that fall by a schedule. It is centred on its item.
type TileMap struct {
	Side float64 `json:"side"`
	// Rows are of one length, from the top. A full stop is no tile, and a digit is a place in Falls.
	Rows []string `json:"rows"`
	// Falls has the ticks from the item's coming until each digit's tiles are gone.
	Falls []int64 `json:"falls"`
	// Warning is the ticks for which a tile flashes before it falls.
	Warning int64 `json:"warning"`
}

// Drops takes over where a mode's pickups appear.
type Drops struct {
	// Places returns where to put one each, for pickups that will lie until some tick.
	Places func(w *ecs.World, until int64) []ecs.Point
	// CanTake reports whether a rider that is at a pickup's place can reach it.
	CanTake func(w *ecs.World, r *ecs.Rider) bool
}
