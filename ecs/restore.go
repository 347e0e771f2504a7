package ecs

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	v1 "tronio/internal/v1"
)

var errDamaged = errors.New("the saved world is damaged or cut short")

// Restore returns the world that [World.Save] saved, in this release or an earlier one, or an
// error if the bytes are not a whole and sound world.
func Restore(saved []byte) (*World, error) { return RestoreWithin(saved, Limits{}) }

// Limits bound the memory that a save can make its reader take. A zero field sets no limit.
type Limits struct {
	ArenaSize float32
	// Slots is one more than the highest slot.
	Slots Slot
	// TrailLength is the length of all trails together, with their gaps, in arena units.
	TrailLength float64
}

// RestoreWithin is [Restore] for a save from a stranger. It refuses a world that is past the limits.
func RestoreWithin(saved []byte, limits Limits) (*World, error) {
	const checksumBytes = 8
	body := saved[:max(0, len(saved)-checksumBytes)]
	in := coder{bytes: body, reading: true}
	var version uint32
	code32(&in, &version)
	switch {
	case in.failed || !bytes.Equal(checksum(body), saved[len(body):]):
		return nil, errDamaged
	case version == 1:
		var ok bool
		in.bytes, ok = v1.UpgradeSave(in.bytes)
		if !ok {
			return nil, errDamaged
		}
	case version != saveVersion:
		return nil, fmt.Errorf("the saved world has version %d, and this build reads up to version %d", version, saveVersion)
	}

	var settings Settings
	name, section := in.section()
	if name != settingsSection || json.Unmarshal(section.bytes, &settings) != nil {
		return nil, errDamaged
	}
	left := Limits{cmp.Or(limits.ArenaSize, math.MaxFloat32), cmp.Or(limits.Slots, maxSlots), cmp.Or(limits.TrailLength, math.Inf(1))}
	if settings.ArenaSize > left.ArenaSize {
		return nil, fmt.Errorf("the saved world's arena has the size %g, and may have %g", settings.ArenaSize, left.ArenaSize)
	}
	w, err := NewWorld(settings, 0)
	if err != nil {
		return nil, fmt.Errorf("in the saved world, %w", err)
	}
	has := map[string]bool{}
	for in.more() {
		name, section = in.section()
		has[name] = true
		w.readSection(name, section, &left)
		in.require(!section.failed)
	}
	if in.failed || !has[worldSection] || !has[ridersSection] || !has[itemsSection] {
		return nil, errDamaged
	}
	return w, nil
}

// section reads the name of the next section, and returns a coder that reads its body.
func (c *coder) section() (name string, body *coder) {
	body = &coder{reading: true}
	c.text(&name)
	c.sized(&body.bytes)
	return name, body
}

func (w *World) readSection(name string, in *coder, left *Limits) {
	switch name {
	case worldSection:
		in.world(w)
	case ridersSection:
		for in.more() {
			w.readRider(in, left)
		}
	case teamsSection:
		for in.more() {
			w.readTeam(in)
		}
	case throttlesSection:
		for in.more() {
			w.readThrottle(in)
		}
	case componentSection:
		w.readComponent(in)
	case itemsSection:
		for in.more() {
			w.readItem(in)
		}
	}
}

// readRider takes the length of the rider's trail from what is left of the limits.
func (w *World) readRider(in *coder, left *Limits) {
	var slot Slot
	code32(in, &slot)
	in.require(!in.failed && slot < left.Slots && w.AddRider(slot) == nil)
	if in.failed {
		return
	}
	r := w.Rider(slot)
	s := &w.slots[slot]
	in.rider(r)
	var numbering Numbering
	in.numbering(&numbering)
	in.require(int(numbering.Count-numbering.First) <= len(in.bytes)/wallBytes)
	if in.failed {
		return
	}

	walls := make([]Wall, numbering.Count-numbering.First)
	for i := range walls {
		in.wall(&walls[i])
		in.require(walls[i].Owner == slot || walls[i].Owner == Nobody)
	}
	left.TrailLength -= lengthOf(walls, r.Open)
	in.require(left.TrailLength >= 0 && chainsEnd(walls, numbering.First))
	if in.failed {
		return
	}

	s.walls.first = numbering.First
	s.walls.count = numbering.First
	s.emitted = numbering.Emitted
	for _, wall := range walls {
		*w.walls.add(&s.walls) = wall
		if wall.Owner == Nobody {
			s.walls.removed++
		}
	}
	w.indexTrail(r, walls, numbering.First)
}

func (w *World) readComponent(in *coder) {
	s := &restoredStore{rows: map[Slot][]Word{}}
	in.declaration(&s.declared)
	place, taken := w.findStore(s.declared.Name)
	in.require(!taken)
	w.stores = slices.Insert(w.stores, place, store(s))

	row := make([]Word, len(s.declared.Fields))
	for in.more() {
		var slot Slot
		code32(in, &slot)
		in.require(w.HasRider(slot))
		for i, field := range s.declared.Fields {
			code64(in, &row[i])
			in.require(!field.isFloat() || isDistance(row[i].Float()))
		}
		s.write(slot, row)
	}
}

func (w *World) readItem(in *coder) {
	var item Item
	in.item(&item)
	in.require(item.ID != 0 && !w.items.has(item.ID) && (item.Owner == Nobody || w.HasRider(item.Owner)))
	in.require(len(w.items.kinds) < maxKinds || w.items.kindNamed(item.Kind) != nil)
	if !in.failed {
		w.placeItem(item)
	}
}

// lengthOf returns the length of a trail, with the gaps between its walls.
func lengthOf(walls []Wall, open Segment) float64 {
	length := open.A.Distance(open.B)
	next := open.A
	for _, wall := range slices.Backward(walls) {
		length += wall.A.Distance(wall.B) + wall.B.Distance(next)
		next = wall.A
	}
	return length
}

// chainsEnd reports whether following Wall.Piece from any wall stays among them, and stops.
func chainsEnd(walls []Wall, first int32) bool {
	linked := make([]bool, len(walls))
	for _, wall := range walls {
		if wall.Piece == 0 {
			continue
		}
		if wall.Piece < first || int(wall.Piece-first) >= len(walls) || linked[wall.Piece-first] {
			return false
		}
		linked[wall.Piece-first] = true
	}
	// No two walls link to the same one, so only the walls in a ring are out of reach of a chain's start.
	reached := 0
	for i, wall := range walls {
		for more := !linked[i]; more; reached++ {
			more = wall.Piece != 0
			if more {
				wall = walls[wall.Piece-first]
			}
		}
	}
	return reached == len(walls)
}

func (w *World) readThrottle(in *coder) {
	var slot Slot
	code32(in, &slot)
	in.require(w.HasRider(slot))
	if !in.failed {
		code8(in, &w.Rider(slot).Throttle)
	}
}

func (w *World) readTeam(in *coder) {
	var slot Slot
	var team uint32
	code32(in, &slot)
	code32(in, &team)
	in.require(w.HasRider(slot) && uint32(Team(team)) == team)
	if !in.failed {
		w.SetTeam(slot, Team(team))
	}
}
