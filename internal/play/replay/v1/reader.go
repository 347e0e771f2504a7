package v1

import (
	"encoding/binary"
	"encoding/hex"
	"math"
	"strings"
	"unicode/utf8"

	"tronio/internal/wire"
)

func offset(from float32, steps int64) float32 {
	return float32(float64(from) + float64(float64(steps)/lattice))
}

// reader takes the values of a section. Once it has failed it has nothing left, and reads zeros.
type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) fail()      { *r = reader{failed: true} }
func (r *reader) more() bool { return len(r.rest) > 0 }

func (r *reader) take(n int) (bytes []byte) {
	if n > len(r.rest) {
		r.fail()
		return nil
	}
	bytes, r.rest = r.rest[:n], r.rest[n:]
	return bytes
}

func (r *reader) fixed(n int) uint32 {
	var word [4]byte
	copy(word[:], r.take(n))
	return binary.LittleEndian.Uint32(word[:])
}

func (r *reader) byte() byte     { return byte(r.fixed(1)) }
func (r *reader) uint16() uint16 { return uint16(r.fixed(2)) }
func (r *reader) uint32() uint32 { return r.fixed(4) }
func (r *reader) point() point   { return point{X: r.float(), Y: r.float()} }
func (r *reader) float() float32 { return r.coordinate(math.Float32frombits(r.uint32())) }

// uint reads a number of up to 53 bits, which leaves room to add to it.
func (r *reader) uint() uint64 {
	v, n := binary.Uvarint(r.rest)
	if n <= 0 || v >= 1<<53 {
		r.fail()
		return 0
	}
	r.rest = r.rest[n:]
	return v
}

func (r *reader) int() int64 { return unzigzag(r.uint()) }

// tick reads one as a difference from another.
func (r *reader) tick(from int64) int64 {
	if tick := from + r.int(); isTick(tick) {
		return tick
	}
	r.fail()
	return 0
}

func unzigzag(v uint64) int64 { return int64(v>>1) ^ -int64(v&1) }

// below reads a number that must be less than limit.
func (r *reader) below(limit int) int {
	if v := r.uint(); v < uint64(limit) {
		return int(v)
	}
	r.fail()
	return 0
}

// count reads a number of things that each take at least a byte.
func (r *reader) count() int { return r.below(len(r.rest)) }

func (r *reader) sized() []byte { return r.take(r.count()) }

func (r *reader) text() string { return strings.ToValidUTF8(string(r.sized()), string(utf8.RuneError)) }

func (r *reader) coordinate(v float32) float32 {
	if !isCoordinate(v) {
		r.fail()
		return 0
	}
	return v
}

// near reads a point, each coordinate as steps of the lattice from another, or else whole.
func (r *reader) near(from point) point {
	axis := func(from float32) float32 {
		if v := r.uint(); v&1 == 0 {
			return r.coordinate(offset(from, unzigzag(v>>1)))
		}
		return r.float()
	}
	return point{X: axis(from.X), Y: axis(from.Y)}
}

// walls appends runs of walls, in each of which they join up.
func (r *reader) walls(flat []float32, at point) []float32 {
	for run := r.count(); run > 0; run = r.count() {
		for at = r.near(at); run > 0 && !r.failed; run-- {
			wall := segment{A: at, B: r.near(at)}
			flat = appendWall(flat, wall)
			at = wall.B
		}
	}
	return flat
}

func (r *reader) numbers(list []int32) []int32 {
	for n, last := r.count(), int32(0); n > 0 && !r.failed; n-- {
		last += int32(r.int())
		list = append(list, last)
	}
	return list
}

// Bits of an item's first byte, above its kind.
const itemWhole, itemTimed, itemFlies = 16, 32, 64

func (r *reader) item(now int64) wire.Item {
	form := r.byte()
	item := wire.Item{Kind: nameOf(itemKinds, form&15), ID: uint32(r.uint())}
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
	return item
}

// nameOf returns "" for a number that has none.
func nameOf(names []string, number byte) string {
	if int(number) < len(names) {
		return names[number]
	}
	return ""
}

// uuidGroups are the lengths in bytes of the hyphenated parts of a UUID.
var uuidGroups = [...]int{4, 2, 2, 2, 6}

func (r *reader) id() string {
	if r.byte() != 0 {
		return r.text()
	}
	packed := r.take(16)
	if r.failed {
		return ""
	}
	return string(appendUUID(nil, packed))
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
