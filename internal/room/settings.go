package room

import (
	"fmt"
	"slices"
	"strings"

	"tronio/internal/bot"
	"tronio/internal/wire"
	"tronio/systems"
)

// MinArenaSize and MaxArenaSize bound the side of an arena that everybody sees whole.
const (
	MinArenaSize = 500
	MaxArenaSize = 4000
)

// Limits of a room with a code.
const maxSeats, maxRounds = 32, 9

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
	return most
}

// DefaultSettings returns those of a room that was asked for with none. It has the first of the modes.
func DefaultSettings(modes systems.Modes) wire.RoomSettings {
	usual := modes[0].Settings(systems.UsualRiders)
	basics := wire.RoomBasics{
		Mode:       modes[0].Name,
		MaxPlayers: 8,
		BotLevel:   bot.Normal.String(),
		Rounds:     int(usual.Get(systems.RoundsToWin)),
	}
	return wire.RoomSettings{RoomBasics: basics, Options: usualSwitches(modes, modes[0])}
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
	s.Mode = strings.ToLower(strings.TrimSpace(s.Mode))
	s.BotLevel = strings.ToLower(strings.TrimSpace(s.BotLevel))
	return s
}

func set[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}

func checkBasics(s *wire.RoomBasics) error {
	switch {
	case s.MaxPlayers < 2 || s.MaxPlayers > maxSeats:
		return fmt.Errorf("maxPlayers must be from 2 to %d, not %d", maxSeats, s.MaxPlayers)
	case s.Bots < 0 || s.Bots >= s.MaxPlayers:
		return fmt.Errorf("bots must be from 0 to %d with %d seats, not %d", s.MaxPlayers-1, s.MaxPlayers, s.Bots)
	case !slices.Contains(bot.LevelNames, s.BotLevel):
		return fmt.Errorf("botLevel must be one of %s, not %.20q", strings.Join(bot.LevelNames, ", "), s.BotLevel)
	case s.Rounds < 1 || s.Rounds > maxRounds:
		return fmt.Errorf("rounds must be from 1 to %d, not %d", maxRounds, s.Rounds)
	case s.ArenaSize != 0 && (s.ArenaSize < MinArenaSize || s.ArenaSize > MaxArenaSize):
		return fmt.Errorf("arenaSize must be from %d to %d, or 0 to follow the players, not %d", MinArenaSize, MaxArenaSize, s.ArenaSize)
	}
	return nil
}

// nextMode returns the mode of the room's settings, which its next world will have.
func (r *Room) nextMode() *systems.Mode { return r.config.Modes.Find(r.settings.Mode) }

func (r *Room) botLevel() bot.Level {
	return bot.Level(slices.Index(bot.LevelNames, r.settings.BotLevel))
}
