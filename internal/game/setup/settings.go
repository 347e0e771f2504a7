// Package setup checks what a host or an operator asks of a room, and turns it into the settings of a world.
package setup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tronio/ecs"
	"tronio/internal/game/bot"
	"tronio/internal/wire"
	"tronio/systems"
	"tronio/systems/builtin"
)

// MinArenaSize and MaxArenaSize bound the side of an arena that everybody sees whole.
const (
	MinArenaSize = 500
	MaxArenaSize = 4000
)

// Limits of a room with a code.
const (
	MaxSeats  = 32
	MaxRounds = 9
)

// MostSeats returns how many a room with a code can have in a mode.
func MostSeats(mode *systems.Mode) int { return mode.RoomFor(MaxSeats) }

// Culled reports whether an arena is so large that each viewer sees only part of it.
// Only a drop-in arena of a mode that is Large may be.
func Culled(arenaSize int) bool { return arenaSize > MaxArenaSize }

// Limits are the most that a drop-in arena may have.
type Limits struct{ Size, Players, Bots int }

// DropInLimits returns those of an arena of a mode and size.
func DropInLimits(mode *systems.Mode, arenaSize int) Limits {
	// In an arena that everybody sees whole, every update lists every rider.
	most := Limits{Size: MaxArenaSize, Players: 256, Bots: 31}
	if mode.Large {
		most.Size = 64_000
	}
	if mode.Large && Culled(arenaSize) {
		most.Players = 10_000
		most.Bots = 10_000
	}
	// A bot leaves for each person after the first, so they and the people never add up to more.
	most.Players = mode.RoomFor(most.Players)
	most.Bots = mode.RoomFor(most.Bots+1) - 1
	return most
}

// Default returns those of a room that was asked for with none. It has the first of the modes.
func Default(modes systems.Modes) wire.RoomSettings {
	usual := modes[0].Settings(systems.UsualRiders)
	basics := wire.RoomBasics{
		Mode:       modes[0].Name,
		MaxPlayers: modes[0].RoomFor(systems.UsualRiders),
		BotLevel:   bot.Normal.String(),
		Rounds:     int(usual.Get(systems.RoundsToWin)),
		Scoring:    wire.ByWins,
	}
	return wire.RoomSettings{RoomBasics: basics, Options: UsualSwitches(modes, modes[0])}
}

// Apply returns settings with a change made, or an error that names the field and
// says what it may be.
func Apply(modes systems.Modes, s wire.RoomSettings, change *wire.RoomChange) (wire.RoomSettings, error) {
	before := modes.Find(s.Mode)
	s.RoomBasics = changeBasics(s.RoomBasics, change)
	mode := modes.Find(s.Mode)
	if mode == nil {
		return s, fmt.Errorf("mode must be %v, not %.20q", modes, s.Mode)
	}

	if s.Relay && !slices.Contains(builtin.Modes(), mode) {
		return s, fmt.Errorf("relay must be off in the mode %s, whose rules or defaults only this server has", mode.Name)
	}
	if err := fitToMode(&s.RoomBasics, mode, change); err != nil {
		return s, err
	}
	s.Options = carryOptions(modes, s.Options, before, mode)
	if err := changeOptions(modes, &s, change); err != nil {
		return s, err
	}
	if err := checkBasics(&s.RoomBasics); err != nil {
		return s, err
	}
	return s, CheckArena(mode, &s)
}

func changeBasics(s wire.RoomBasics, change *wire.RoomChange) wire.RoomBasics {
	set(&s.Mode, change.Mode)
	set(&s.MaxPlayers, change.MaxPlayers)
	s.Bots = min(s.Bots, s.MaxPlayers-1) // Fewer seats leave room for fewer bots.
	set(&s.Bots, change.Bots)
	set(&s.BotLevel, change.BotLevel)
	set(&s.Rounds, change.Rounds)
	set(&s.ArenaSize, change.ArenaSize)
	set(&s.Public, change.Public)
	set(&s.Locked, change.Locked)
	set(&s.Teams, change.Teams)
	set(&s.Scoring, change.Scoring)
	set(&s.Relay, change.Relay)
	s.Scoring = cmp.Or(strings.ToLower(strings.TrimSpace(s.Scoring)), wire.ByWins)
	s.Mode = strings.ToLower(strings.TrimSpace(s.Mode))
	s.BotLevel = strings.ToLower(strings.TrimSpace(s.BotLevel))
	return s
}

// fitToMode lowers what a room had to what its mode allows. What the change itself asks for is refused instead.
func fitToMode(s *wire.RoomBasics, mode *systems.Mode, change *wire.RoomChange) error {
	if most := mode.RoomFor(s.MaxPlayers); most < s.MaxPlayers {
		if change.MaxPlayers != nil {
			return fmt.Errorf("maxPlayers must be from 2 to %d in the mode %s, not %d", MostSeats(mode), mode.Name, s.MaxPlayers)
		}
		s.MaxPlayers = most
		if change.Bots == nil {
			s.Bots = min(s.Bots, most-1)
		}
		if change.Teams == nil {
			s.Teams = min(s.Teams, most)
		}
	}
	if s.ArenaSize != 0 && mode.Fixes(ecs.ArenaSize) {
		if change.ArenaSize != nil {
			return fixedError(mode, ecs.ArenaSize)
		}
		s.ArenaSize = 0
	}
	return nil
}

func fixedError(mode *systems.Mode, option *ecs.Option) error {
	return fmt.Errorf("%s cannot be set in the mode %s, which has an arena of its own", option.Name, mode.Name)
}

func set[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}

func checkBasics(s *wire.RoomBasics) error {
	switch {
	case s.MaxPlayers < 2 || s.MaxPlayers > MaxSeats:
		return fmt.Errorf("maxPlayers must be from 2 to %d, not %d", MaxSeats, s.MaxPlayers)
	case s.Bots < 0 || s.Bots >= s.MaxPlayers:
		return fmt.Errorf("bots must be from 0 to %d with %d seats, not %d", s.MaxPlayers-1, s.MaxPlayers, s.Bots)
	case !slices.Contains(bot.LevelNames, s.BotLevel):
		return fmt.Errorf("botLevel must be one of %s, not %.20q", strings.Join(bot.LevelNames, ", "), s.BotLevel)
	case s.Rounds < 1 || s.Rounds > MaxRounds:
		return fmt.Errorf("rounds must be from 1 to %d, not %d", MaxRounds, s.Rounds)
	case s.Teams < 0 || s.Teams == 1 || s.Teams > wire.MaxTeams:
		return fmt.Errorf("teams must be 0 for none, or from 2 to %d, not %d", wire.MaxTeams, s.Teams)
	case s.Teams > s.MaxPlayers:
		return fmt.Errorf("teams must be at most %d with %d seats, not %d", s.MaxPlayers, s.MaxPlayers, s.Teams)
	case s.Scoring != wire.ByWins && s.Scoring != wire.ByPoints:
		return fmt.Errorf("scoring must be wins or points, not %.20q", s.Scoring)
	case s.ArenaSize != 0 && (s.ArenaSize < MinArenaSize || s.ArenaSize > MaxArenaSize):
		return fmt.Errorf("arenaSize must be from %d to %d, or 0 to follow the players, not %d", MinArenaSize, MaxArenaSize, s.ArenaSize)
	}
	return nil
}

// BotLevel returns that of checked settings.
func BotLevel(s *wire.RoomSettings) bot.Level {
	return bot.Level(slices.Index(bot.LevelNames, s.BotLevel))
}

// Teams returns how many teams checked settings have. A mode with no rounds has none.
func Teams(modes systems.Modes, s *wire.RoomSettings) int {
	if !modes.Find(s.Mode).InRounds() {
		return 0
	}
	return s.Teams
}
