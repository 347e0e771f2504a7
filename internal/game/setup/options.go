package setup

import (
	"fmt"
	"maps"
	"slices"

	"tronio/ecs"
	"tronio/internal/wire"
	"tronio/systems"
)

// A room's options are every switch of every mode, and the numbers of its own mode that have been
// set. So a switch that a host has turned stays turned through a change of mode.

// basicNames are the fields of wire.RoomBasics, for the error that lists names.
var basicNames = []string{"mode", "maxPlayers", "bots", "botLevel", "rounds", "public", "locked", "teams", "scoring", "relay"}

// UsualSwitches returns the default of every switch. Where modes differ, the given one decides.
func UsualSwitches(modes systems.Modes, first *systems.Mode) ecs.Values {
	switches := ecs.Values{}
	for _, mode := range slices.Concat(systems.Modes{first}, modes) {
		for _, option := range mode.Options() {
			if _, known := switches[option.Name]; !known && option.Type == ecs.SwitchOption {
				switches[option.Name] = ecs.Value{Number: option.Default, IsSwitch: true}
			}
		}
	}
	return switches
}

// carryOptions returns a copy of a room's options for a mode. A number that was tuned for one mode
// may make no sense in another, so those stay behind. The mode before may be nil.
func carryOptions(modes systems.Modes, options ecs.Values, before, mode *systems.Mode) ecs.Values {
	carried := UsualSwitches(modes, mode)
	if before == nil || before == mode {
		maps.Copy(carried, options)
		return carried
	}
	for name, usual := range UsualSwitches(modes, before) {
		if value, ok := options[name]; ok && value != usual {
			carried[name] = value
		}
	}
	return carried
}

// changeOptions writes into s.Options, which nothing else may share.
func changeOptions(modes systems.Modes, s *wire.RoomSettings, change *wire.RoomChange) error {
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(change.Options)), change.Others) {
		if !change.Strict && !modes.HasOption(name) {
			continue // The protocol ignores fields that it does not know.
		}
		option, err := modes.Option(name, basicNames...)
		if err != nil {
			return err
		}
		if err := changeOption(modes.Find(s.Mode), s, option, change.Options, name); err != nil {
			return err
		}
	}
	return nil
}

func changeOption(mode *systems.Mode, s *wire.RoomSettings, option *ecs.Option, given ecs.Values, typed string) error {
	own := mode.Option(option.Name)
	if own != nil {
		option = own // Two modes may each have an option of one name.
	}
	value, isValue := given[typed]
	isSwitch := option.Type == ecs.SwitchOption
	switch {
	case isSwitch && !isValue:
		return fmt.Errorf("%s must be true or false", option.Name)
	case !isSwitch && (!isValue || value.IsSwitch):
		return fmt.Errorf("%s must be a number, with no quotes", option.Name)
	case mode.Fixes(option):
		return fixedError(mode, option)
	case !isSwitch && own == nil:
		return fmt.Errorf("%s is no option of the mode %s", option.Name, mode.Name)
	}
	if err := option.Check(value.Number); err != nil {
		return err
	}

	switch option {
	case systems.RoundsToWin:
		s.Rounds = int(value.Number)
	case ecs.ArenaSize:
		s.ArenaSize = int(value.Number)
	default:
		s.Options[option.Name] = ecs.Value{Number: value.Number, IsSwitch: isSwitch}
	}
	return nil
}
