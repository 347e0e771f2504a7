package ecs

import (
	"encoding/json"
	"hash/fnv"
)

// A save is its version (32 bits), some sections, and the FNV-1a (64 bits) of all that. A section
// is its name and its body, each after its length (32 bits). A reader passes over a section that
// it does not know, and a component's section describes its own fields. So no new rule needs a new
// version. The methods of coder give each layout, which may never change.
const saveVersion = 2

// These are the sections, in their order.
const (
	settingsSection  = "settings"  // The body is JSON.
	worldSection     = "world"     // coder.world has the layout.
	ridersSection    = "riders"    // Each rider has its slot, coder.rider, its Numbering, and its walls, removed ones too.
	teamsSection     = "teams"     // coder.writeTeams has the layout. The section is left out if it is empty.
	throttlesSection = "throttles" // coder.writeThrottles has the layout. The section is left out if it is empty.
	componentSection = "component" // Each component in use has a section: coder.declaration, then each rider's slot and Words.
	itemsSection     = "items"     // Each item is a coder.item, in order of ID.
)

// Numbering is how far a rider's walls are numbered.
type Numbering struct {
	// The world holds the walls from First up to Count. Deltas have carried those below Emitted.
	First, Emitted, Count int32
}

// Numbering returns how far the walls of the rider in a slot are numbered.
func (w *World) Numbering(slot Slot) Numbering {
	s := &w.slots[slot]
	return Numbering{s.walls.first, s.emitted, s.walls.count}
}

// StoredWall returns a wall as the world holds it: whole, whatever a tail or a hole has taken.
func (w *World) StoredWall(slot Slot, number int32) Wall { return *w.slots[slot].walls.at(number) }

// RandomState returns the state of the world's seeded stream, in the binary form of a rand.PCG.
func (w *World) RandomState() []byte {
	state, _ := w.random.MarshalBinary() // It never fails.
	return state
}

// LastItemID returns the ID of the item that was added last.
func (w *World) LastItemID() uint32 { return w.items.lastID }

// Save returns the world in the form that [Restore] reads. Call it between
// ticks. Of a delta that is not yet complete, only the new walls are saved.
func (w *World) Save() []byte {
	var out coder
	version := uint32(saveVersion)
	code32(&out, &version)
	section := func(name string, body []byte) {
		out.text(&name)
		out.sized(&body)
	}

	// It fails only for an option that is NaN, and Restore then refuses the save.
	settings, _ := json.Marshal(w.Settings)
	section(settingsSection, settings)
	w.writeSections(section)
	const usualItemBytes = 64
	items := coder{bytes: make([]byte, 0, usualItemBytes*w.ItemCount())}
	for _, item := range w.Items() {
		items.item(&item)
	}
	section(itemsSection, items.bytes)
	return append(out.bytes, checksum(out.bytes)...)
}

// Hash returns a digest of everything but the settings that decides the world's future.
func (w *World) Hash() uint64 {
	digest := fnv.New64a()
	w.writeSections(func(_ string, body []byte) { digest.Write(body) })
	sum := digest.Sum64()

	// Adding the items' digests up needs no order, and sorting them would take most of the time.
	var one coder
	for item := range w.EachItem {
		one.bytes = one.bytes[:0]
		one.item(&item)
		digest.Reset()
		digest.Write(one.bytes)
		sum += digest.Sum64()
	}
	return sum
}

func checksum(body []byte) []byte {
	digest := fnv.New64a()
	digest.Write(body)
	return digest.Sum(nil)
}

// writeSections calls section for each one between the settings and the items. A body is valid only during its call.
func (w *World) writeSections(section func(name string, body []byte)) {
	var c coder
	c.world(w)
	section(worldSection, c.bytes)

	c.bytes = c.bytes[:0]
	for r := range w.Riders() {
		code32(&c, &r.Slot)
		c.rider(r)
		numbering := w.Numbering(r.Slot)
		c.numbering(&numbering)
		for n := numbering.First; n != numbering.Count; n++ {
			c.wall(w.slots[r.Slot].walls.at(n))
		}
	}
	section(ridersSection, c.bytes)

	c.bytes = c.bytes[:0]
	c.writeTeams(w)
	if len(c.bytes) > 0 {
		section(teamsSection, c.bytes)
	}

	c.bytes = c.bytes[:0]
	c.writeThrottles(w)
	if len(c.bytes) > 0 {
		section(throttlesSection, c.bytes)
	}

	var row []Word
	for _, s := range w.stores {
		slots := s.appendSlots(nil)
		if len(slots) == 0 {
			continue // Whether a world has ever used a component is no part of its state.
		}
		c.bytes = c.bytes[:0]
		// The coder assigns to what it codes, and other worlds share the declaration.
		declared := *s.declaration()
		c.declaration(&declared)
		for _, slot := range slots {
			code32(&c, &slot)
			row, _ = s.read(slot, row[:0])
			for i := range row {
				code64(&c, &row[i])
			}
		}
		section(componentSection, c.bytes)
	}
}

func (c *coder) numbering(n *Numbering) {
	code32(c, &n.First)
	code32(c, &n.Emitted)
	code32(c, &n.Count)
	c.require(0 <= n.First && n.First <= n.Emitted && n.Emitted <= n.Count && n.Count <= maxWallNumber)
}

// writeThrottles writes a slot and a throttle for each rider that has one.
func (c *coder) writeThrottles(w *World) {
	for r := range w.Riders() {
		if r.Throttle != 0 {
			code32(c, &r.Slot)
			code8(c, &r.Throttle)
		}
	}
}

// writeTeams writes a slot and a team for each rider that has one.
func (c *coder) writeTeams(w *World) {
	for r := range w.Riders() {
		if team := uint32(w.TeamOf(r.Slot)); team != 0 {
			code32(c, &r.Slot)
			code32(c, &team)
		}
	}
}
