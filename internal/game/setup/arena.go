package setup

import (
	"errors"
	"fmt"
	"math"

	"tronio/ecs"
	"tronio/internal/wire"
	"tronio/systems"
)

// mostWalls bounds the memory of an arena that everybody sees whole. It is three times what the
// largest can hold with the usual riders.
const mostWalls = 1_000_000

// roundsByPoints is more round wins than anybody can have without the points that take the match.
const roundsByPoints = 9999

// CheckArena returns an error unless the options of a room go together, however many come to it.
func CheckArena(mode *systems.Mode, s *wire.RoomSettings) error {
	const fewestRiders = 2
	if _, err := World(mode, s, fewestRiders); err != nil {
		return err
	}
	full, err := World(mode, s, max(fewestRiders, s.MaxPlayers))
	if err != nil {
		return err
	}
	// Each wall is a step long at least, and lies a radius or more from the next.
	largest := mode.LargestSide(&full)
	side := min(largest, MaxArenaSize)
	if least := side * side / mostWalls; full.PlayerSize*full.PlayerSpeed < least {
		return fmt.Errorf("playerSize times playerSpeed must be at least %g in an arena of %g, or it could hold too many walls", least, largest)
	}
	return nil
}

// World returns the resolved settings of a room's world, for a number of riders.
func World(mode *systems.Mode, s *wire.RoomSettings, riders int) (ecs.Settings, error) {
	var world ecs.Settings
	if mode.InRounds() {
		world = mode.Settings(riders)
		world.Set(systems.RoundsToWin, float64(s.Rounds))
		if s.Scoring == wire.ByPoints {
			world.Set(systems.RoundsToWin, roundsByPoints)
		}
	} else {
		// People drop in at any time, so the seats decide.
		world = mode.Settings(systems.UsualRiders)
		crowding := float64(max(systems.UsualRiders, s.MaxPlayers)) / systems.UsualRiders
		if !mode.Fixes(ecs.ArenaSize) {
			world.ArenaSize = float32(math.Ceil(float64(world.ArenaSize)/100*math.Sqrt(crowding))) * 100
		}
	}
	world.ArenaSize = min(world.ArenaSize, MaxArenaSize)
	if s.ArenaSize != 0 && !mode.Fixes(ecs.ArenaSize) {
		world.ArenaSize = float32(s.ArenaSize)
	}

	for _, option := range mode.Options() {
		value, isSet := s.Options[option.Name]
		if !isSet {
			continue
		}
		if err := option.Check(value.Number); err != nil {
			return world, err
		}
		world.Set(&option, value.Number)
	}
	return mode.Resolve(world)
}

// CheckDropIn returns settings that a drop-in arena can have, or an error. An arena may have more
// than a host can ask for.
func CheckDropIn(modes systems.Modes, s wire.RoomSettings) (wire.RoomSettings, error) {
	seats := s.MaxPlayers
	bots := s.Bots
	size := s.ArenaSize
	s.MaxPlayers = MaxSeats
	s.Bots = 0
	s.ArenaSize = min(size, MaxArenaSize)
	s, err := Apply(modes, s, &wire.RoomChange{})
	if err != nil {
		return s, err
	}
	if s.Relay {
		return s, errors.New("only a room with a host can be a relay room")
	}
	most := DropInLimits(modes.Find(s.Mode), size)
	if size > most.Size || seats < 1 || seats > most.Players || bots < 0 || bots > most.Bots {
		return s, fmt.Errorf("a %s arena cannot have size %d with %d seats and %d bots", s.Mode, size, seats, bots)
	}
	s.MaxPlayers = seats
	s.Bots = bots
	s.ArenaSize = size
	return s, nil
}
