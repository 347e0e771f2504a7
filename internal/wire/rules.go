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

// RulesOf returns the rules of a simulation, for a client on JSON.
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
