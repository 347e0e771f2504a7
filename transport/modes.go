package transport

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"tronio/ecs"
	"tronio/internal/game/setup"
	"tronio/internal/wire"
	"tronio/systems"
	"tronio/systems/builtin"
)

// floorPerSeat is the area that a large arena has for each seat, in square units.
const floorPerSeat = 600 * 600

func resolveModes(c *Config) (systems.Modes, error) {
	modes, err := builtin.Modes().With(c.Modes, c.Options)
	if err == nil {
		return modes, nil
	}
	field := "Modes"
	if _, isOption := errors.AsType[*systems.OptionError](err); isOption {
		field = "Options"
	}
	return nil, &ConfigError{field, "is refused: " + err.Error()}
}

// checkRooms makes sure that the server can open a room of each mode, and each of its drop-in arenas.
func (o *options) checkRooms() error {
	for _, mode := range o.modes {
		_, err := setup.Apply(o.modes, setup.Default(o.modes), &wire.RoomChange{Mode: &mode.Name})
		if err == nil && !mode.InRounds() {
			err = setup.CheckArena(mode, new(o.arena(mode)))
		}
		if err != nil {
			return fmt.Errorf("in a room of %s, %w", mode.Name, err)
		}
	}
	return nil
}

// usualSide returns the side of a mode's drop-in arenas.
func usualSide(mode *systems.Mode) int { return int(mode.Settings(systems.UsualRiders).ArenaSize) }

// grows reports whether a mode's drop-in arenas grow with their crowd. They do if they can, unless the
// operator has said otherwise or has chosen a size. A program's mode with a size of its own keeps that.
func (o *options) grows(mode *systems.Mode) bool {
	if mode.Option(systems.Growth.Name) == nil || o.sizeGiven && mode.Name == o.Mode {
		return false
	}
	if value, given := o.givenOption(systems.Growth.Name); given {
		return value != 0
	}
	_, sized := o.givenOption(ecs.ArenaSize.Name)
	return !sized && usualSide(mode) == usualSide(systems.Classic)
}

// givenOption returns the value that Config.Options has for an option, however it is spelled there.
func (o *options) givenOption(name string) (value float64, given bool) {
	for typed, value := range o.Options {
		if option, err := o.modes.Option(typed); err == nil && option.Name == name {
			return value, true
		}
	}
	return 0, false
}

// quickModes returns those that a quick match can have: the usual one, and every other with rounds.
func (o *options) quickModes() systems.Modes {
	return slices.DeleteFunc(slices.Clone(o.modes), func(mode *systems.Mode) bool { return mode != o.modes[0] && !mode.InRounds() })
}

// defaultsOf returns the settings that a room of a mode starts with. setup.Default goes by the first mode of a list.
func (o *options) defaultsOf(mode *systems.Mode) wire.RoomSettings {
	return setup.Default(slices.Concat(systems.Modes{mode}, o.modes))
}

// quickMatch returns the settings of a quick match.
func (o *options) quickMatch(mode *systems.Mode) wire.RoomSettings {
	s := o.defaultsOf(mode)
	s.Bots = s.MaxPlayers - 1
	return s
}

// arena returns the settings of a drop-in arena.
func (o *options) arena(mode *systems.Mode) wire.RoomSettings {
	s := o.defaultsOf(mode)
	s.Bots = o.Bots
	s.ArenaSize = max(setup.MinArenaSize, min(usualSide(mode), setup.MaxArenaSize))
	if mode.Name == o.Mode {
		s.ArenaSize = o.ArenaSize
	}

	area := int64(s.ArenaSize) * int64(s.ArenaSize)
	usualSeats := min(setup.MaxSeats, int(8*area/1e6))
	if o.grows(mode) {
		s.Options[systems.Growth.Name] = ecs.Switch(true)
		usualSeats = setup.MaxSeats
	}
	switch {
	case setup.Culled(s.ArenaSize):
		s.MaxPlayers = cmp.Or(o.MaxPlayers, min(setup.DropInLimits(mode, s.ArenaSize).Players, int(area/floorPerSeat)))
	case setup.Culled(o.ArenaSize):
		// The numbers that were given are for the other mode's large arena.
		s.MaxPlayers = usualSeats
		s.Bots = min(s.Bots, 3)
	default:
		s.MaxPlayers = cmp.Or(o.MaxPlayers, usualSeats)
	}
	s.MaxPlayers = mode.RoomFor(s.MaxPlayers)
	s.Bots = mode.RoomFor(s.Bots+1) - 1
	return s
}
