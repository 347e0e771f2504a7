package wire

import (
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"tronio/ecs"
	"tronio/systems"
)

// Rules is all that a client needs to know of a game. In JSON it is one flat object.
type Rules struct {
	ecs.Settings
	About
}

// About is what Rules has beside the world's settings.
type About struct {
	Protocol int `json:"protocol"`
	TickRate int `json:"tickRate"`
	// Binary is the version of the binary codec in use from here on, or 0 for JSON.
	Binary  int             `json:"binary,omitempty"`
	Catalog systems.Catalog `json:"catalog,omitzero"`
}

// RulesOf returns those of a simulation, for a client on JSON.
func RulesOf(sim *systems.Simulation) Rules {
	return Rules{sim.World.Settings, About{Protocol: Protocol, TickRate: ecs.TickRate, Catalog: *sim.Catalog()}}
}

// MarshalJSON implements json.Marshaler.
func (r Rules) MarshalJSON() ([]byte, error) {
	settings, err := json.Marshal(r.Settings)
	if err != nil {
		return nil, err
	}
	about, err := json.Marshal(r.About)
	if err != nil {
		return nil, err
	}
	return slices.Concat(settings[:len(settings)-len("}")], []byte(","), about[len("{"):]), nil
}

// UnmarshalJSON implements json.Unmarshaler. It refuses a catalog that is not sound.
func (r *Rules) UnmarshalJSON(text []byte) error {
	*r = Rules{}
	if err := cmp.Or(json.Unmarshal(text, &r.Settings), json.Unmarshal(text, &r.About)); err != nil {
		return err
	}
	maps.DeleteFunc(r.Options, func(name string, _ ecs.Value) bool {
		return name == "protocol" || name == "tickRate" || name == "binary"
	})
	if len(r.Options) == 0 {
		r.Options = nil
	}
	if reflect.ValueOf(r.Catalog).IsZero() {
		return nil
	}
	return r.Catalog.Check()
}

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
	// Rules are those that it belongs to. A core option has none.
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
