package wire

import (
	"math"
	"slices"

	"tronio/ecs"
	"tronio/systems"
)

// powers writes how some powers differ from others: a bit for each of the catalog's that does,
// and then each of those. It leaves out any that the catalog lacks.
func (w *writer) powers(catalog *systems.Catalog, to, from Powers, now int64) {
	var changed uint64
	for i, entry := range catalog.Powers {
		if to.Get(entry.Name) != from.Get(entry.Name) {
			changed |= 1 << i
		}
	}
	w.uint(changed)
	for i, entry := range catalog.Powers {
		if changed>>i&1 != 0 {
			w.power(catalog, entry.Type, to.Get(entry.Name), now)
		}
	}
}

// power writes one power's value, which is 0 for a power that the rider no longer has.
func (w *writer) power(catalog *systems.Catalog, t ecs.FieldType, p Power, now int64) {
	switch {
	case t == ecs.KeyField:
		w.uint(itemNumber(catalog, p.Item))
	case t == ecs.FloatField:
		w.uint32(math.Float32bits(float32(p.Number)))
	case t == ecs.DeadlineField && p.Number != 0:
		w.int(int64(p.Number) - now)
	default:
		w.int(int64(p.Number))
	}
}

// powers is the inverse of writer.powers. It changes a list in place.
func (r *reader) powers(catalog *systems.Catalog, powers Powers, now int64) Powers {
	changed := r.uint()
	for i, entry := range catalog.Powers {
		if changed>>i&1 != 0 {
			powers.put(r.power(catalog, entry, now))
		}
	}
	return powers
}

func (r *reader) power(catalog *systems.Catalog, entry systems.PowerEntry, now int64) Power {
	p := Power{Name: entry.Name}
	switch entry.Type {
	case ecs.KeyField:
		p.Item = itemName(catalog, r.uint())
	case ecs.FloatField:
		p.Number = float64(math.Float32frombits(r.uint32()))
	default:
		p.Number = float64(r.int())
	}
	if entry.Type == ecs.DeadlineField && p.Number != 0 {
		p.Number += float64(now)
	}
	if !isPower(p.Number) {
		r.fail()
		return Power{}
	}
	return p
}

// itemNumber returns a kind's place in a catalog, from 1, or 0 if it is not there.
func itemNumber(catalog *systems.Catalog, kind string) uint64 {
	return uint64(1 + slices.IndexFunc(catalog.Items, func(e systems.ItemEntry) bool { return e.Name == kind }))
}

func itemName(catalog *systems.Catalog, number uint64) string {
	if number == 0 || number > uint64(len(catalog.Items)) {
		return ""
	}
	return catalog.Items[number-1].Name
}

// effectNumber returns an effect's place in a catalog, from 1, or 0 if it is not there.
func effectNumber(catalog *systems.Catalog, kind string) uint64 {
	return uint64(1 + slices.IndexFunc(catalog.Effects, func(e systems.Effect) bool { return e.Name == kind }))
}

func effectName(catalog *systems.Catalog, number uint64) string {
	if number == 0 || number > uint64(len(catalog.Effects)) {
		return ""
	}
	return catalog.Effects[number-1].Name
}
