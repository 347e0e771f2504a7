package room

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"tronio/ecs"
	"tronio/internal/bot"
	"tronio/internal/wire"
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
func DropInLimits(mode string, arenaSize int) Limits {
	// In an arena that everybody sees whole, every update lists every rider.
	most := Limits{Size: MaxArenaSize, Players: 256, Bots: 31}
	if mode == wire.Snake {
		if most.Size = 64_000; Culled(arenaSize) {
			most.Players, most.Bots = 10_000, 10_000
		}
	}
	return most
}

// DefaultSettings returns those of a room that was asked for with none.
func DefaultSettings() wire.RoomSettings {
	return wire.RoomSettings{
		Mode: wire.Party, MaxPlayers: 8, BotLevel: bot.Normal.String(), Rounds: 3,
		Jump: true, Dash: true, Hammer: true, Anchor: true, Gun: true, Bomb: true,
	}
}

// Apply returns settings with a change made, or an error that names the field and
// says what it may be.
func Apply(s wire.RoomSettings, change *wire.RoomChange) (wire.RoomSettings, error) {
	set(&s.Mode, change.Mode)
	set(&s.MaxPlayers, change.MaxPlayers)
	s.Bots = min(s.Bots, s.MaxPlayers-1) // fewer seats leave room for fewer bots
	set(&s.Bots, change.Bots)
	set(&s.BotLevel, change.BotLevel)
	set(&s.Rounds, change.Rounds)
	set(&s.ArenaSize, change.ArenaSize)
	set(&s.Public, change.Public)
	set(&s.Locked, change.Locked)
	set(&s.Jump, change.Jump)
	set(&s.Dash, change.Dash)
	set(&s.Hammer, change.Hammer)
	set(&s.Anchor, change.Anchor)
	set(&s.Gun, change.Gun)
	set(&s.Bomb, change.Bomb)
	s.Mode, s.BotLevel = strings.ToLower(strings.TrimSpace(s.Mode)), strings.ToLower(strings.TrimSpace(s.BotLevel))

	var err error
	switch {
	case !isMode(s.Mode):
		err = fmt.Errorf("mode must be party, classic or snake, not %.20q", s.Mode)
	case s.MaxPlayers < 2 || s.MaxPlayers > maxSeats:
		err = fmt.Errorf("maxPlayers must be from 2 to %d, not %d", maxSeats, s.MaxPlayers)
	case s.Bots < 0 || s.Bots >= s.MaxPlayers:
		err = fmt.Errorf("bots must be from 0 to %d with %d seats, not %d", s.MaxPlayers-1, s.MaxPlayers, s.Bots)
	case !slices.Contains(bot.LevelNames, s.BotLevel):
		err = fmt.Errorf("botLevel must be one of %s, not %.20q", strings.Join(bot.LevelNames, ", "), s.BotLevel)
	case s.Rounds < 1 || s.Rounds > maxRounds:
		err = fmt.Errorf("rounds must be from 1 to %d, not %d", maxRounds, s.Rounds)
	case s.ArenaSize != 0 && (s.ArenaSize < MinArenaSize || s.ArenaSize > MaxArenaSize):
		err = fmt.Errorf("arenaSize must be from %d to %d, or 0 to follow the players, not %d", MinArenaSize, MaxArenaSize, s.ArenaSize)
	}
	return s, err
}

func isMode(name string) bool {
	return name == wire.Classic || name == wire.Party || name == wire.Snake
}

func set[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}

// rules returns the rules for the room's settings and players.
func (r *Room) rules() ecs.Settings {
	s, rules := &r.settings, ecs.Classic()
	switch s.Mode {
	case wire.Party:
		// Bots that have given up their seats are among the players until their round ends.
		rules = ecs.Party(max(2, min(len(r.players), s.MaxPlayers)))
		rules.RoundsToWin = uint32(s.Rounds)
		rules.Hammer, rules.Anchor, rules.Gun, rules.Bomb = s.Hammer, s.Anchor, s.Gun, s.Bomb
		if !s.Jump {
			rules.JumpTicks, rules.JumpCooldown = 0, 0
		}
		if !s.Dash {
			rules.DashTicks, rules.DashCooldown, rules.DashFactor = 0, 0, 0
		}
	case wire.Snake:
		rules = ecs.Snake()
		fallthrough
	default:
		// People drop in at any time, so the seats decide. The mode's own size is for eight.
		rules.ArenaSize = float32(math.Ceil(float64(rules.ArenaSize)/100*math.Sqrt(float64(max(8, s.MaxPlayers))/8))) * 100
	}
	if r.settings.ArenaSize != 0 {
		rules.ArenaSize = float32(r.settings.ArenaSize)
	}
	return rules
}

func (r *Room) botLevel() bot.Level {
	return bot.Level(slices.Index(bot.LevelNames, r.settings.BotLevel))
}
