package wire

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"

	"tronio/ecs"
	"tronio/internal/order"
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

// PowerCodec moves powers between a rider's components and messages. The zero value needs its
// Catalog and Components.
type PowerCodec struct {
	Catalog    *systems.Catalog
	Components []*ecs.Declaration

	row []ecs.Word
}

// Has reports whether one of the codec's components has the power of some name.
func (c *PowerCodec) Has(power string) bool {
	for _, component := range c.Components {
		for _, field := range component.Fields {
			if field.Power == power {
				return true
			}
		}
	}
	return false
}

// Number returns one power of a rider, or 0.
func (c *PowerCodec) Number(power string, w *ecs.World, r *ecs.Rider) float64 {
	for _, component := range c.Components {
		for i, field := range component.Fields {
			if field.Power != power {
				continue
			}
			var has bool
			c.row, has = component.Read(w, r, c.row[:0])
			if has {
				return c.powerOf(field, c.row[i], w.Tick).Number
			}
		}
	}
	return 0
}

// Describe appends the powers of a living rider or a ghost.
func (c *PowerCodec) Describe(powers Powers, w *ecs.World, r *ecs.Rider) Powers {
	for _, component := range c.Components {
		var has bool
		c.row, has = component.Read(w, r, c.row[:0])
		if !has || component.RunOut(c.row, w.Tick) {
			continue
		}
		for i, field := range component.Fields {
			if field.Power == "" {
				continue
			}
			if power := c.powerOf(field, c.row[i], w.Tick); power.Number != 0 || power.Item != "" {
				powers = append(powers, power)
			}
		}
	}
	order.Sort(powers, func(a, b Power) int { return cmp.Compare(a.Name, b.Name) })
	return powers
}

// powerOf returns a zero value for one that messages leave out, or cannot carry.
func (c *PowerCodec) powerOf(field ecs.Field, word ecs.Word, now int64) Power {
	power := Power{Name: field.Power}
	switch field.Type {
	case ecs.KeyField:
		for _, item := range c.Catalog.Items {
			if ecs.KeyOf(item.Name) == ecs.Key(word) {
				power.Item = item.Name
			}
		}
	case ecs.FloatField:
		power.Number = float64(float32(word.Float()))
	case ecs.DeadlineField:
		if word.Int() > now {
			power.Number = float64(word.Int())
		}
	default:
		power.Number = float64(word.Int())
	}
	if !isPower(power.Number) {
		power.Number = 0
	}
	return power
}

// Restore gives a rider the components that some powers show it to have. Fields that are not
// replicated are zero.
func (c *PowerCodec) Restore(powers Powers, w *ecs.World, r *ecs.Rider) {
	for _, component := range c.Components {
		c.row = c.row[:0]
		has := false
		for _, field := range component.Fields {
			power := powers.Get(field.Power)
			has = has || power.Name != ""
			c.row = append(c.row, wordOf(field, power))
		}
		if has {
			component.Write(w, r, c.row)
		}
	}
}

func wordOf(field ecs.Field, power Power) ecs.Word {
	switch {
	case power.Item != "":
		return ecs.Word(ecs.KeyOf(power.Item))
	case field.Type == ecs.FloatField:
		return ecs.FloatWord(power.Number)
	}
	return ecs.Word(int64(power.Number))
}
