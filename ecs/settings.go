package ecs

import "math"

const (
	// TickRate is the number of ticks in a second.
	TickRate = 60
	// TicksPerUpdate is the number of ticks that one Delta covers.
	TicksPerUpdate = 2

	// neckSizes is the length of the neck in collision radii.
	neckSizes = 3
)

// Settings holds every tunable number of the rules. Start from a preset such as
// [Classic]: the zero value is not valid.
type Settings struct {
	// PlayerSize is a rider's collision radius.
	PlayerSize float32 `json:"playerSize"`
	// PlayerSpeed is the distance a rider covers in a tick.
	PlayerSpeed float32 `json:"playerSpeed"`
	// WallUpdate is the number of ticks alive that earn a point. With 0, time earns none.
	WallUpdate uint32 `json:"wallUpdate"`
	// ArenaSize is the side of the square arena.
	ArenaSize float32 `json:"arenaSize"`
	// WallSize is the drawn width of a wall. It plays no part in collisions.
	WallSize float32 `json:"wallSize"`
	// RespawnDelay is the least number of ticks from a death to the next life.
	RespawnDelay uint32 `json:"respawnDelay"`
	// SpawnMargin is the least distance from a spawn to the border.
	SpawnMargin float32 `json:"spawnMargin"`
	// SpawnRunway is the length of clear floor that a spawn looks for ahead.
	SpawnRunway float32 `json:"spawnRunway"`
	// SpawnSpacing is the distance that a spawn tries to keep from other heads.
	SpawnSpacing float32 `json:"spawnSpacing"`
	// MaxTurn is the most that any rider turns in a tick, in radians. 0 is no limit.
	MaxTurn float32 `json:"maxTurn,omitempty"`

	// ItemSize is the radius of a pickup or of fruit.
	ItemSize float32 `json:"itemSize,omitempty"`

	RoundSettings
	MoveSettings
	PickupSettings
	SnakeSettings
}

// RoundSettings are for play in rounds.
type RoundSettings struct {
	// RoundsToWin is the number of round wins that take a match. With 0 there are no
	// rounds: riders spawn when they ask, and the rest of these mean nothing.
	RoundsToWin uint32 `json:"roundsToWin,omitempty"`
	// Countdown and ResultPause are the ticks before and after each round.
	Countdown   uint32 `json:"countdown,omitempty"`
	ResultPause uint32 `json:"resultPause,omitempty"`
	// RingStart is the tick of a round on which the first ring of floor is warned of.
	RingStart uint32 `json:"ringStart,omitempty"`
	// RingWarning is the ticks from a ring's warning to its fall.
	RingWarning uint32 `json:"ringWarning,omitempty"`
	// RingWidth is the width of a ring.
	RingWidth float32 `json:"ringWidth,omitempty"`
}

// MoveSettings are for jumping and dashing. A move that lasts 0 ticks is off. A
// cooldown counts from the start of its move.
type MoveSettings struct {
	JumpTicks    uint32 `json:"jumpTicks,omitempty"`
	JumpCooldown uint32 `json:"jumpCooldown,omitempty"`
	DashTicks    uint32 `json:"dashTicks,omitempty"`
	DashCooldown uint32 `json:"dashCooldown,omitempty"`
	// DashFactor multiplies PlayerSpeed.
	DashFactor float32 `json:"dashFactor,omitempty"`
}

// PickupSettings are for pickups.
type PickupSettings struct {
	// Hammer, Anchor, Gun and Bomb say which are dropped.
	Hammer bool `json:"hammer,omitempty"`
	Anchor bool `json:"anchor,omitempty"`
	Gun    bool `json:"gun,omitempty"`
	Bomb   bool `json:"bomb,omitempty"`
	// PickupEvery is the ticks between drops. A pickup lies for PickupTicks, and is
	// held for HoldTicks.
	PickupEvery uint32 `json:"pickupEvery,omitempty"`
	PickupTicks uint32 `json:"pickupTicks,omitempty"`
	HoldTicks   uint32 `json:"holdTicks,omitempty"`
	// SmashRadius is that of a hammer's hole.
	SmashRadius float32 `json:"smashRadius,omitempty"`
	// SlideTicks is how long an anchor goes on steering after it has saved its holder.
	SlideTicks uint32 `json:"slideTicks,omitempty"`
	// A gun fires every FireCooldown ticks. Its shot flies ShotRange in ShotTicks, and
	// cuts a hole of HoleRadius.
	FireCooldown uint32  `json:"fireCooldown,omitempty"`
	ShotRange    float32 `json:"shotRange,omitempty"`
	ShotTicks    uint32  `json:"shotTicks,omitempty"`
	HoleRadius   float32 `json:"holeRadius,omitempty"`
	// A bomb lands ThrowRange ahead, and FuseTicks after the throw clears BlastRadius.
	ThrowRange  float32 `json:"throwRange,omitempty"`
	FuseTicks   uint32  `json:"fuseTicks,omitempty"`
	BlastRadius float32 `json:"blastRadius,omitempty"`
}

// SnakeSettings are for trails that have a length.
type SnakeSettings struct {
	// StartLength is that of a new snake. With 0, trails have no tail.
	StartLength float32 `json:"startLength,omitempty"`
	MaxLength   float32 `json:"maxLength,omitempty"`
	// FruitGrowth is the length that one fruit adds.
	FruitGrowth float32 `json:"fruitGrowth,omitempty"`
	// FruitSpacing is the side of the square of floor that there is one fruit for.
	FruitSpacing float32 `json:"fruitSpacing,omitempty"`
	// DashBurn is the length that a tick of dashing costs.
	DashBurn float32 `json:"dashBurn,omitempty"`
}

// LimitTurn returns the tighter of a Steering.MaxTurn and the one that binds everyone.
func (s *Settings) LimitTurn(wanted uint16) uint16 {
	if s.MaxTurn == 0 {
		return wanted
	}
	// 0 is no limit, and less one it wraps round to the loosest.
	return min(wanted-1, TurnLimit(float64(s.MaxTurn))-1) + 1
}

// neck is the length of the newest part of its own trail that a rider ignores.
func (s *Settings) neck() float64 { return float64(neckSizes * float64(s.PlayerSize)) }

// Snap rounds v to the lattice that all positions lie on: 1/256, or coarser in
// an arena over 65,536 wide. On it, every sum of steps is exact in float32.
func (s *Settings) Snap(v float64) float32 {
	if s.ArenaSize > 1<<16 {
		return float32(math.RoundToEven(v*64) / 64)
	}
	return float32(math.RoundToEven(v*256) / 256)
}

// Motion returns the motion of a rider that faces h.
func (s *Settings) Motion(h Heading, dashing bool) Motion {
	speed := s.PlayerSpeed
	if dashing {
		speed *= s.DashFactor
	}
	v := h.unit().scale(float64(speed))
	step := Point{s.Snap(v.x), s.Snap(v.y)}
	return Motion{Heading: h, Dashing: dashing, Step: step, Length: float32(step.vec().length())}
}
