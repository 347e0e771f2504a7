package wire

import (
	"slices"

	"tronio/ecs"
	"tronio/systems"
)

// ModeEntry describes a mode to people who are choosing one.
type ModeEntry struct {
	// The catalog has all of the mode's rules, on or off.
	*systems.Catalog
	Options []OptionEntry `json:"options"`
	// Default is set for the mode that a socket joins if it asks for none.
	Default bool `json:"default,omitempty"`
}

// OptionEntry is an option that a host can set.
type OptionEntry struct {
	ecs.Option
	// Rules names the rules that the option belongs to. A core option has none.
	Rules []string `json:"rules,omitempty"`
}

// DescribeModes returns the answer to GET /api/modes. It leaves out the two options that a room has
// as settings of its own.
func DescribeModes(modes systems.Modes) []ModeEntry {
	entries := make([]ModeEntry, len(modes))
	for i, mode := range modes {
		entries[i].Catalog = mode.FullCatalog()
		for _, option := range mode.Options() {
			if option.Name != ecs.ArenaSize.Name && option.Name != systems.RoundsToWin.Name {
				entries[i].Options = append(entries[i].Options, OptionEntry{option, rulesWith(mode, option.Name)})
			}
		}
	}
	return entries
}

func rulesWith(mode *systems.Mode, option string) (names []string) {
	for _, rule := range mode.Rules {
		if rule.Name == option || slices.ContainsFunc(rule.Options, func(o *ecs.Option) bool { return o.Name == option }) {
			names = append(names, rule.Name)
		}
	}
	return names
}
