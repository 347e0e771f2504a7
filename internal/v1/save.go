package v1

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"hash/fnv"
	"math"
)

// UpgradeSave takes what a version 1 save has between its version and its checksum, and returns
// the sections of version 2. The reader of those judges the values.
func UpgradeSave(saved []byte) (sections []byte, ok bool) {
	in := bytes.NewReader(saved)
	read := func(into any) bool { return binary.Read(in, binary.LittleEndian, into) == nil }
	var length uint32
	if !read(&length) || int64(length) > int64(in.Len()) {
		return nil, false
	}
	text := make([]byte, length)
	var speeds speeds
	var header Header
	if !read(text) || json.Unmarshal(text, &speeds) != nil || !read(&header) {
		return nil, false
	}
	settings, err := UpgradeSettings(text)
	if err != nil {
		return nil, false
	}

	var riders, items []byte
	components := newComponents()
	for range header.Riders {
		var r Rider
		if !read(&r) || r.Holds > lastPickup || r.Count < r.First || int64(r.Count)-int64(r.First) > int64(in.Len()/binary.Size(Wall{})) {
			return nil, false
		}
		walls := make([]Wall, r.Count-r.First)
		read(walls)
		riders = pack(riders,
			r.Slot, r.Alive, r.WantsRespawn, r.Airborne, false, r.Age, r.RespawnAt, r.Aim, r.MaxTurn, r.Heading, speeds.of(&r), r.Step, r.Length,
			r.Open, r.Ridden, r.Turned, r.Tail, r.Score, r.First, r.Emitted, r.Count, walls)
		components.add(&r)
	}
	for range header.Items {
		var i Item
		if !read(&i) || i.Kind == 0 || int(i.Kind) >= len(ItemKinds) {
			return nil, false
		}
		items = pack(items, i.ID, ItemKinds[i.Kind], i.At, i.Since, i.Until, i.Kind <= lastLying, i.From, i.Heading, i.Owner, [2]float32{})
	}

	world := pack(nil, header.Round, string(header.Random[:]), header.LastItem)
	sections = pack(nil, "settings", string(settings), "world", string(world), "riders", string(riders))
	for _, component := range components.all() {
		sections = pack(sections, "component", string(component))
	}
	return pack(sections, "items", string(items)), in.Len() == 0
}

// pack appends values as version 2 has them. A string comes after its length.
func pack(to []byte, values ...any) []byte {
	for _, value := range values {
		if text, ok := value.(string); ok {
			to = append(binary.LittleEndian.AppendUint32(to, uint32(len(text))), text...)
		} else {
			to, _ = binary.Append(to, binary.LittleEndian, value) // Every value here has a fixed size.
		}
	}
	return to
}

// speeds are the settings that a rider's speed followed from.
type speeds struct{ PlayerSpeed, DashFactor float32 }

func (s speeds) of(r *Rider) float32 {
	switch {
	case r.Length == 0: // It has yet to spawn.
		return 0
	case r.Dashing:
		return s.PlayerSpeed * s.DashFactor
	}
	return s.PlayerSpeed
}

// components are the sections of those that version 2 has in place of Powers and Size.
type components struct{ jump, dash, held, reload, slide, length []byte }

func newComponents() *components {
	declare := func(name string, namesAndTypes ...any) []byte {
		return pack(pack(nil, name, false, uint16(len(namesAndTypes)/2)), namesAndTypes...)
	}
	return &components{
		jump:   declare("jump", "Until", "deadline", "Ready", "deadline"),
		dash:   declare("dash", "Until", "deadline", "Ready", "deadline"),
		held:   declare("held", "Kind", "item", "Until", "deadline"),
		reload: declare("reload", "Ready", "deadline"),
		slide:  declare("slide", "Until", "deadline"),
		length: declare("length", "Size", "float"),
	}
}

func (c *components) all() [][]byte {
	return [][]byte{c.jump, c.dash, c.held, c.reload, c.slide, c.length}
}

func (c *components) add(r *Rider) {
	if r.JumpReady != 0 {
		c.jump = pack(c.jump, r.Slot, r.JumpUntil, r.JumpReady)
	}
	if r.DashReady != 0 {
		c.dash = pack(c.dash, r.Slot, r.DashUntil, r.DashReady)
	}
	if r.Holds != 0 {
		key := fnv.New32a()
		key.Write([]byte(ItemKinds[r.Holds]))
		c.held = pack(c.held, r.Slot, uint64(key.Sum32()), r.HoldsUntil)
	}
	if r.FireReady != 0 {
		c.reload = pack(c.reload, r.Slot, r.FireReady)
	}
	if r.SlideUntil != 0 {
		c.slide = pack(c.slide, r.Slot, r.SlideUntil)
	}
	if r.Size != 0 {
		c.length = pack(c.length, r.Slot, math.Float64bits(float64(r.Size)))
	}
}
