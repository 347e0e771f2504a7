package wire

import (
	"cmp"

	"tronio/ecs"
	"tronio/internal/order"
	"tronio/systems"
)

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
		if !component.Replicated {
			continue // Reading costs time for each field, and a rule may keep a long history on the server.
		}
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
