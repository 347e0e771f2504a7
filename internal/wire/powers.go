package wire

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"tronio/systems"
)

// Traits is what rules have made of a living rider or a ghost. A classic rider has none.
type Traits struct {
	// Speed is its distance in a tick, or 0 if that is the settings' playerSpeed.
	Speed float32 `json:"speed,omitempty"`
	// Gap is set while it lays no wall. A dead rider that has it is a ghost, and moves.
	Gap    bool   `json:"gap,omitempty"`
	Powers Powers `json:"powers,omitempty"`
}

// Set makes the traits a copy of others, in their own storage.
func (t *Traits) Set(from Traits) {
	from.Powers = append(t.Powers[:0], from.Powers...)
	*t = from
}

// isZero reports whether there are none.
func (t *Traits) isZero() bool { return t.Speed == 0 && !t.Gap && len(t.Powers) == 0 }

// Powers is the replicated fields of a rider's components, by name. Those that are zero, and
// deadlines that have passed, are left out. In JSON it is an object.
type Powers []Power

// Power is a number, or for an ecs.KeyField the name of a kind of item.
type Power struct {
	Name   string
	Number float64
	Item   string
}

// Get returns the power of some name, or else a zero one.
func (p Powers) Get(name string) Power {
	for _, power := range p {
		if power.Name == name {
			return power
		}
	}
	return Power{}
}

// Tick returns the value of a power that is a deadline, or 0.
func (p Powers) Tick(name string) int64 { return int64(p.Get(name).Number) }

// MarshalJSON implements json.Marshaler. A catalog's names need no escaping.
func (p Powers) MarshalJSON() ([]byte, error) {
	text := append(make([]byte, 0, 24*len(p)), '{')
	for i, power := range p {
		if i > 0 {
			text = append(text, ',')
		}
		text = append(strconv.AppendQuote(text, power.Name), ':')
		if power.Item != "" {
			text = strconv.AppendQuote(text, power.Item)
		} else {
			text = strconv.AppendFloat(text, power.Number, 'f', -1, 64)
		}
	}
	return append(text, '}'), nil
}

// UnmarshalJSON implements json.Unmarshaler.
func (p *Powers) UnmarshalJSON(text []byte) error {
	var values map[string]any
	if err := json.Unmarshal(text, &values); err != nil {
		return err
	}
	*p = nil
	for _, name := range slices.Sorted(maps.Keys(values)) {
		power := Power{Name: name}
		power.Number, _ = values[name].(float64)
		power.Item, _ = values[name].(string)
		if len(values) > systems.MaxPowers || !systems.IsName(name) || power.Item != "" && !systems.IsName(power.Item) || !isPower(power.Number) {
			return errors.New("a rider's powers are out of range")
		}
		*p = append(*p, power)
	}
	return nil
}

func isPower(number float64) bool { return number >= -maxTick && number <= maxTick }

// put replaces the power of some name, in place. One that is zero is taken out.
func (p *Powers) put(power Power) {
	place, had := slices.BinarySearchFunc(*p, power.Name, func(p Power, name string) int { return strings.Compare(p.Name, name) })
	if had {
		*p = slices.Delete(*p, place, place+1)
	}
	if power.Number != 0 || power.Item != "" {
		*p = slices.Insert(*p, place, power)
	}
}
