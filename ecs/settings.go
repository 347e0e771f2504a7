package ecs

import (
	"fmt"
	"math"
)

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
	// WallUpdate is the number of ticks alive that earn a point.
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

	// RoundsToWin is the number of round wins that take a match. With 0 there are no
	// rounds: riders spawn when they ask, and the settings below mean nothing.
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

// Classic returns the settings of the classic mode.
func Classic() Settings {
	return Settings{
		PlayerSize:   10,
		PlayerSpeed:  5,
		WallUpdate:   3,
		ArenaSize:    1000,
		WallSize:     8,
		RespawnDelay: 30,
		SpawnMargin:  100,
		SpawnRunway:  300,
		SpawnSpacing: 150,
	}
}

// Party returns the settings of the party mode for a number of players.
func Party(players int) Settings {
	s := Classic()
	s.MaxTurn = 5 * math.Pi / 180
	s.RoundsToWin = 3
	s.Countdown, s.ResultPause = 3*TickRate, 3*TickRate
	s.RingStart, s.RingWarning, s.RingWidth = 20*TickRate, 2*TickRate, 100
	// About 700·√players, in whole rings.
	s.ArenaSize = float32(math.Round(3.5*math.Sqrt(float64(players)))) * 200
	return s
}

// Validate returns an error that names the first setting out of range.
func (s *Settings) Validate() error {
	type bounds struct {
		name            string
		value, min, max float32
	}
	all := []bounds{
		{"playerSize", s.PlayerSize, 2, cellSize / 2},
		{"playerSpeed", s.PlayerSpeed, 1, cellSize / 2},
		{"wallUpdate", float32(s.WallUpdate), 1, 60 * TickRate},
		{"arenaSize", s.ArenaSize, 200, 1 << 18},
		{"wallSize", s.WallSize, 1, 2 * s.PlayerSize},
		{"respawnDelay", float32(s.RespawnDelay), TicksPerUpdate, 60 * TickRate},
		{"spawnMargin", s.SpawnMargin, s.PlayerSize, s.ArenaSize / 2},
		{"spawnRunway", s.SpawnRunway, 1, 2000},
		{"spawnSpacing", s.SpawnSpacing, 1, 2000},
		{"maxTurn", s.MaxTurn, 0, math.Pi},
	}
	if s.RoundsToWin > 0 {
		all = append(all, []bounds{
			{"countdown", float32(s.Countdown), TicksPerUpdate, 60 * TickRate},
			{"resultPause", float32(s.ResultPause), TicksPerUpdate, 60 * TickRate},
			{"ringStart", float32(s.RingStart), 1, 3600 * TickRate},
			{"ringWarning", float32(s.RingWarning), 1, 60 * TickRate},
			{"ringWidth", s.RingWidth, 1, s.ArenaSize},
		}...)
	}
	for _, r := range all {
		if !(r.value >= r.min && r.value <= r.max) { // also refuses NaN
			return fmt.Errorf("%s must be from %g to %g, not %g", r.name, r.min, r.max, r.value)
		}
	}
	// A step that crosses a wall then ends within the radius of it, so testing
	// only where steps end lets nobody through. The margin covers rounding.
	if limit := 0.95 * s.PlayerSize; s.PlayerSpeed > limit {
		return fmt.Errorf("playerSpeed must be at most %g, or a rider of playerSize %g could pass through a wall", limit, s.PlayerSize)
	}
	return nil
}

// LimitTurn returns the tighter of a Steering.MaxTurn and the one that binds everyone.
func (s *Settings) LimitTurn(wanted uint16) uint16 {
	if s.MaxTurn == 0 {
		return wanted
	}
	// 0 is no limit, and less one it wraps round to the loosest.
	return min(wanted-1, TurnLimit(float64(s.MaxTurn))-1) + 1
}

// Neck is the length of the newest part of its own trail that a rider ignores.
func (s *Settings) Neck() float64 { return float64(neckSizes * float64(s.PlayerSize)) }

// Snap rounds v to the lattice that all positions lie on: 1/256, or coarser in
// an arena over 65,536 wide. On it, every sum of steps is exact in float32.
func (s *Settings) Snap(v float64) float32 {
	if s.ArenaSize > 1<<16 {
		return float32(math.RoundToEven(v*64) / 64)
	}
	return float32(math.RoundToEven(v*256) / 256)
}

// Motion returns the motion of a rider that faces h.
func (s *Settings) Motion(h Heading) Motion {
	v := h.unit().scale(float64(s.PlayerSpeed))
	step := Point{s.Snap(v.x), s.Snap(v.y)}
	return Motion{Heading: h, Step: step, Length: float32(step.vec().length())}
}
