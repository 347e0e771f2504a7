package wire

import (
	"encoding/hex"
	"math"
	"slices"

	"tronio/ecs"
	"tronio/systems"
)

// Each value's writer stands next to its reader. Ticks are written as differences
// from now, the tick of the stream's latest update.

// walls writes a flat list of walls as runs, in each of which they join up.
func (w *writer) walls(flat []float32, at ecs.Point) {
	for len(flat) > 0 {
		run := 4
		for run < len(flat) && flat[run] == flat[run-2] && flat[run+1] == flat[run-1] {
			run += 4
		}
		w.uint(uint64(run / 4))
		w.near(SegmentOf(flat).A, at)
		for ; run > 0; run, flat = run-4, flat[4:] {
			wall := SegmentOf(flat)
			w.near(wall.B, wall.A)
			at = wall.B
		}
	}
	w.uint(0)
}

func (r *reader) walls(flat []float32, at ecs.Point) []float32 {
	for run := r.count(); run > 0; run = r.count() {
		for at = r.near(at); run > 0 && !r.failed; run-- {
			wall := ecs.Segment{A: at, B: r.near(at)}
			flat = AppendWall(flat, wall)
			at = wall.B
		}
	}
	return flat
}

func (w *writer) numbers(list []int32) {
	w.uint(uint64(len(list)))
	last := int32(0)
	for _, n := range list {
		w.int(int64(n - last))
		last = n
	}
}

func (r *reader) numbers(list []int32) []int32 {
	for n, last := r.count(), int32(0); n > 0 && !r.failed; n-- {
		last += int32(r.int())
		list = append(list, last)
	}
	return list
}

// An item's first number has these flags, and the number of its kind above them.
const itemWhole, itemTimed, itemFlies, itemSized, itemKindShift = 1, 2, 4, 8, 4

func (w *writer) item(catalog *systems.Catalog, item *Item, now int64) {
	fits := func(v float32) bool { return v >= 0 && v <= math.MaxUint16 && v == float32(uint16(v)) }
	form := flags(fits(item.X) && fits(item.Y), item.Tick != 0 || item.UntilTick != 0, item.FromX != 0 || item.FromY != 0, item.Size != 0)
	w.uint(itemNumber(catalog, item.Kind)<<itemKindShift | uint64(form))
	w.uint(uint64(item.ID))
	if form&itemWhole != 0 {
		w.uint16(uint16(item.X))
		w.uint16(uint16(item.Y))
	} else {
		w.point(ecs.Point{X: item.X, Y: item.Y})
	}
	if form&itemTimed != 0 {
		w.int(item.Tick - now)
		w.int(item.UntilTick - now)
	}
	if form&itemFlies != 0 {
		w.point(ecs.Point{X: item.FromX, Y: item.FromY})
	}
	if form&itemSized != 0 {
		w.float(item.FromSize)
		w.float(item.Size)
	}
}

func (r *reader) item(catalog *systems.Catalog, now int64) Item {
	form := r.uint()
	item := Item{Kind: itemName(catalog, form>>itemKindShift), ID: uint32(r.uint())}
	if form&itemWhole != 0 {
		item.X, item.Y = float32(r.uint16()), float32(r.uint16())
	} else {
		item.X, item.Y = r.float(), r.float()
	}
	if form&itemTimed != 0 {
		item.Tick, item.UntilTick = r.tick(now), r.tick(now)
	}
	if form&itemFlies != 0 {
		item.FromX, item.FromY = r.float(), r.float()
	}
	if form&itemSized != 0 {
		item.FromSize, item.Size = r.float(), r.float()
	}
	return item
}

// uuidGroups are the lengths in bytes of the hyphenated parts of a UUID.
var uuidGroups = [...]int{4, 2, 2, 2, 6}

// id writes a player's ID: a UUID as 0 and its 16 bytes, and anything else as 1 and text.
func (w *writer) id(id string) {
	start := len(w.bytes)
	w.byte(0)
	if len(id) == 36 {
		var digits, again [36]byte
		w.bytes, _ = hex.AppendDecode(w.bytes, slices.DeleteFunc(append(digits[:0], id...), func(c byte) bool { return c == '-' }))
		if packed := w.bytes[start+1:]; len(packed) == 16 && string(appendUUID(again[:0], packed)) == id {
			return
		}
	}
	w.bytes = append(w.bytes[:start], 1)
	w.text(id)
}

func (r *reader) id() string {
	if r.byte() != 0 {
		return r.text()
	}
	packed := r.take(16)
	if !r.failed {
		return string(appendUUID(nil, packed))
	}
	return ""
}

func appendUUID(text, packed []byte) []byte {
	for i, n := range uuidGroups {
		if i > 0 {
			text = append(text, '-')
		}
		text = hex.AppendEncode(text, packed[:n])
		packed = packed[n:]
	}
	return text
}

// stride writes a byte of flags and times, and the speed unless it is the usual one.
func (w *writer) stride(s stride) {
	w.byte(flags(s.gap, s.speed != 0) | s.speedAfter<<2 | s.gapAfter<<4)
	if s.speed != 0 {
		w.float(s.speed)
	}
}

func (r *reader) stride() stride {
	form := r.byte()
	s := stride{gap: form&1 != 0, speedAfter: form >> 2 & 3, gapAfter: form >> 4 & 3}
	if form&2 != 0 {
		s.speed = r.float()
	}
	if !isSpeed(s.speed) {
		r.fail()
		return stride{}
	}
	return s
}
