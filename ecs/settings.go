package ecs

import (
	"encoding/json"
	"math"
	"reflect"
)

const (
	// TickRate is the number of ticks in a second.
	TickRate = 60
	// TicksPerUpdate is the number of ticks that one Delta covers.
	TicksPerUpdate = 2

	// neckSizes is the length of the neck in collision radii.
	neckSizes = 3
)

// Settings names a world's mode, and holds its numbers. Start from a preset such as [Classic]:
// the zero value is not valid. [CoreOptions] has each field's meaning and range.
//
// In JSON the fields and the Options are side by side in one object.
type Settings struct {
	Mode string `json:"mode"`

	PlayerSize   float32 `json:"playerSize"`
	PlayerSpeed  float32 `json:"playerSpeed"`
	WallUpdate   uint32  `json:"wallUpdate"`
	ArenaSize    float32 `json:"arenaSize"`
	WallSize     float32 `json:"wallSize"`
	RespawnDelay uint32  `json:"respawnDelay"`
	SpawnMargin  float32 `json:"spawnMargin"`
	SpawnRunway  float32 `json:"spawnRunway"`
	SpawnSpacing float32 `json:"spawnSpacing"`
	MaxTurn      float32 `json:"maxTurn,omitempty"`

	// Options has the values of the options of the mode's rules.
	Options Values `json:"-"`
	// Defaults is set in a preset, whose mode has yet to fill in its Options. Without it a rule
	// that Options does not switch on is off, so a stored game gains no rule that is added later.
	Defaults bool `json:"defaults,omitempty"`
}

// plainSettings is Settings without its JSON methods.
type plainSettings Settings

// MarshalJSON implements json.Marshaler.
func (s Settings) MarshalJSON() ([]byte, error) { return s.Options.MarshalBeside(plainSettings(s)) }

// UnmarshalJSON implements json.Unmarshaler. It takes every other number or boolean for an option.
func (s *Settings) UnmarshalJSON(text []byte) error {
	*s = Settings{}
	if err := json.Unmarshal(text, (*plainSettings)(s)); err != nil {
		return err
	}
	s.Options, _ = ValuesBeside[Settings](text)
	return nil
}

// Equal reports whether two settings give the same game.
func (s *Settings) Equal(other *Settings) bool { return reflect.DeepEqual(s, other) }

// LimitTurn returns the tighter of a Steering.MaxTurn and the one that binds everyone.
func (s *Settings) LimitTurn(wanted uint16) uint16 {
	if s.MaxTurn == 0 {
		return wanted
	}
	// 0 means no limit. Subtracting 1 wraps it round to the largest number, so that min passes it over.
	return min(wanted-1, TurnLimit(float64(s.MaxTurn))-1) + 1
}

// Neck returns the length of the newest part of its own trail that a rider ignores.
func (s *Settings) Neck() float64 { return float64(neckSizes * float64(s.PlayerSize)) }

// TopSpeed returns the most that a rider may cover in a tick. A step that crosses a wall then ends
// within the rider's radius of it, so testing only where steps end lets nobody through. The
// margin covers rounding.
func (s *Settings) TopSpeed() float32 { return 0.95 * s.PlayerSize }

// Snap rounds v to the lattice that all positions lie on: 1/256, or coarser in
// an arena over 65,536 wide. On it, every sum of steps is exact in float32.
func (s *Settings) Snap(v float64) float32 {
	if s.ArenaSize > 1<<16 {
		return float32(math.RoundToEven(v*64) / 64)
	}
	return float32(math.RoundToEven(v*256) / 256)
}

// Motion returns the motion of a rider that faces h.
func (s *Settings) Motion(h Heading, speed float32) Motion {
	v := h.unit().scale(float64(speed))
	step := Point{s.Snap(v.x), s.Snap(v.y)}
	return Motion{Heading: h, Speed: speed, Step: step, Length: float32(step.vec().length())}
}
