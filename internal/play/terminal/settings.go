package terminal

import (
	"fmt"
	"slices"

	"tronio/ecs"
	"tronio/internal/wire"
	"tronio/systems"
)

// The most that the lobby gives to its list of rules and options.
const settingsColumns, settingsRows = 60, 3

// chosenMode returns the mode that the host has chosen, or nil if the server has not described it.
func (s *scene) chosenMode() *wire.ModeEntry {
	for i := range s.modes {
		if s.room != nil && s.modes[i].Name == s.room.Mode {
			return &s.modes[i]
		}
	}
	return nil
}

// comingGame returns the catalog of the game that is on, or between matches that of the next one.
// The arena still has the last one's then, so that is all there is if the next is not known.
func (s *scene) comingGame() (catalog *systems.Catalog, known bool) {
	mode := s.chosenMode()
	if mode == nil || !s.betweenMatches() {
		return &s.catalog, s.room == nil || s.room.Mode == s.catalog.Name
	}
	isOff := func(rule string) bool { return hasSwitch(mode, rule) && s.room.Options[rule].Number == 0 }
	game := *mode.Catalog
	game.Rules = slices.DeleteFunc(slices.Clone(game.Rules), func(rule systems.RuleEntry) bool { return isOff(rule.Name) })
	game.Items = slices.DeleteFunc(slices.Clone(game.Items), func(item systems.ItemEntry) bool { return isOff(item.Name) })
	return &game, true
}

func hasSwitch(mode *wire.ModeEntry, rule string) bool {
	return slices.ContainsFunc(mode.Options, func(option wire.OptionEntry) bool {
		return option.Name == rule && option.Type == ecs.SwitchOption
	})
}

// settingsLines lists, after a blank line, the rules that the host has on and the options that the host has changed.
func settingsLines(s *scene, columns int) []line {
	mode := s.chosenMode()
	if mode == nil {
		return nil
	}
	var list line
	game, _ := s.comingGame()
	for _, rule := range game.Rules {
		if hasSwitch(mode, rule.Name) {
			list = append(list, span{sentence(rule.Label), parseColor(rule.Color)})
		}
	}
	for _, option := range mode.Options {
		value, isSet := s.room.Options[option.Name]
		if isSet && mode.Rule(option.Name) == nil && value.Number != option.Default {
			list = append(list, span{fmt.Sprintf("%s=%g", sentence(option.Name), value.Number), white})
		}
	}
	if len(list) == 0 {
		return nil
	}

	lines := []line{nil, nil}
	for i, entry := range list {
		last := &lines[len(lines)-1]
		switch {
		case len(*last) == 0:
			*last = line{entry}
		case last.width()+len("  ")+(line{entry}).width() <= columns:
			*last = append(*last, span{"  ", dim}, entry)
		case len(lines) > settingsRows:
			return append(lines, say(fmt.Sprintf("and %d more", len(list)-i), dim))
		default:
			lines = append(lines, line{entry})
		}
	}
	return lines
}
