package room

import (
	"fmt"
	"math"

	"tronio/ecs"
	"tronio/internal/wire"
	"tronio/systems"
)

// mostWalls bounds the memory of an arena that everybody sees whole. It is three times what the
// largest can hold with the usual riders.
const mostWalls = 1_000_000

// CheckArena returns an error unless the options of a room go together, however many come to it.
func CheckArena(mode *systems.Mode, s *wire.RoomSettings) error {
	const fewestRiders = 2
	if _, err := worldSettings(mode, s, fewestRiders); err != nil {
		return err
	}
	full, err := worldSettings(mode, s, max(fewestRiders, s.MaxPlayers))
	if err != nil {
		return err
	}
	// Each wall is a step long at least, and lies a radius or more from the next.
	side := min(full.ArenaSize, MaxArenaSize)
	if least := side * side / mostWalls; full.PlayerSize*full.PlayerSpeed < least {
		return fmt.Errorf("playerSize times playerSpeed must be at least %g in an arena of %g, or it could hold too many walls", least, full.ArenaSize)
	}
	return nil
}

// worldSettings returns the resolved settings of a room's world, for a number of riders.
func worldSettings(mode *systems.Mode, s *wire.RoomSettings, riders int) (ecs.Settings, error) {
	var world ecs.Settings
	if mode.InRounds() {
		world = mode.Settings(riders)
		world.Set(systems.RoundsToWin, float64(s.Rounds))
	} else {
		// People drop in at any time, so the seats decide.
		world = mode.Settings(systems.UsualRiders)
		crowding := float64(max(systems.UsualRiders, s.MaxPlayers)) / systems.UsualRiders
		world.ArenaSize = float32(math.Ceil(float64(world.ArenaSize)/100*math.Sqrt(crowding))) * 100
	}
	world.ArenaSize = min(world.ArenaSize, MaxArenaSize)
	if s.ArenaSize != 0 {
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

// nextWorldSettings returns those for the room's settings and players.
func (r *Room) nextWorldSettings() ecs.Settings {
	// Bots that have given up their seats are among the players until their round ends.
	riders := max(2, min(len(r.players), r.settings.MaxPlayers))
	settings, err := worldSettings(r.nextMode(), &r.settings, riders)
	if err != nil {
		panic(err) // CheckArena has passed, so the mode's arena is unsound for some number of riders.
	}
	return settings
}
