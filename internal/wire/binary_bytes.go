package wire

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"tronio/ecs"
)

// lattice is how many positions there are to a unit.
const lattice = 256

// writer appends the format's plain values.
type writer struct{ bytes []byte }

func (w *writer) byte(v byte)     { w.bytes = append(w.bytes, v) }
func (w *writer) uint(v uint64)   { w.bytes = binary.AppendUvarint(w.bytes, v) }
func (w *writer) int(v int64)     { w.bytes = binary.AppendVarint(w.bytes, v) }
func (w *writer) uint16(v uint16) { w.bytes = binary.LittleEndian.AppendUint16(w.bytes, v) }
func (w *writer) uint32(v uint32) { w.bytes = binary.LittleEndian.AppendUint32(w.bytes, v) }
func (w *writer) float(v float32) { w.uint32(math.Float32bits(v)) }

func (w *writer) point(p ecs.Point) {
	w.float(p.X)
	w.float(p.Y)
}

func (w *writer) text(s string) {
	w.uint(uint64(len(s)))
	w.bytes = append(w.bytes, s...)
}

func (w *writer) float64(v float64) {
	w.bytes = binary.LittleEndian.AppendUint64(w.bytes, math.Float64bits(v))
}

// near writes a point as lattice steps from another, where that is exact.
func (w *writer) near(p, from ecs.Point) {
	for _, axis := range [2][2]float32{{p.X, from.X}, {p.Y, from.Y}} {
		if steps := int64((float64(axis[0]) - float64(axis[1])) * lattice); offset(axis[1], steps) == axis[0] {
			w.uint(zigzag(steps) << 1)
		} else {
			w.uint(1)
			w.float(axis[0])
		}
	}
}

func offset(from float32, steps int64) float32 {
	return float32(float64(from) + float64(float64(steps)/lattice))
}

// open starts a section, and returns what close needs to end it.
func (w *writer) open(kind byte) (body int) {
	w.bytes = append(w.bytes, kind, 0)
	return len(w.bytes)
}

func (w *writer) close(body int) {
	var length [binary.MaxVarintLen64]byte
	n := binary.PutUvarint(length[:], uint64(len(w.bytes)-body))
	w.bytes = slices.Replace(w.bytes, body-1, body, length[:n]...)
}

// reader is the inverse of writer. Once it has failed it has nothing left, and reads zeros.
type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) fail() {
	r.rest = nil
	r.failed = true
}

func (r *reader) more() bool { return len(r.rest) > 0 }

func (r *reader) take(n int) (bytes []byte) {
	if n > len(r.rest) {
		r.fail()
		return nil
	}
	bytes = r.rest[:n]
	r.rest = r.rest[n:]
	return bytes
}

func (r *reader) fixed(n int) uint32 {
	var word [4]byte
	copy(word[:], r.take(n))
	return binary.LittleEndian.Uint32(word[:])
}

func (r *reader) byte() byte       { return byte(r.fixed(1)) }
func (r *reader) uint16() uint16   { return uint16(r.fixed(2)) }
func (r *reader) uint32() uint32   { return r.fixed(4) }
func (r *reader) point() ecs.Point { return ecs.Point{X: r.float(), Y: r.float()} }
func (r *reader) float() float32   { return r.coordinate(math.Float32frombits(r.uint32())) }

func (r *reader) float64() float64 {
	low, high := r.uint32(), r.uint32()
	v := math.Float64frombits(uint64(high)<<32 | uint64(low))
	if !areCoordinates(float32(v)) {
		r.fail()
		return 0
	}
	return v
}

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

// tick reads a tick that was written as its difference from another.
func (r *reader) tick(from int64) int64 {
	if tick := from + r.int(); isTick(tick) {
		return tick
	}
	r.fail()
	return 0
}

// zigzag maps 0, -1, 1, -2 … to 0, 1, 2, 3 …, so that a number near zero makes a short varint.
func zigzag(v int64) uint64 { return uint64(v<<1 ^ v>>63) }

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
	if !areCoordinates(v) {
		r.fail()
		return 0
	}
	return v
}

func (r *reader) near(from ecs.Point) ecs.Point {
	axis := func(from float32) float32 {
		if v := r.uint(); v&1 == 0 {
			return r.coordinate(offset(from, unzigzag(v>>1)))
		}
		return r.float()
	}
	return ecs.Point{X: axis(from.X), Y: axis(from.Y)}
}

// CutUint returns the varint that some bytes start with and the rest, or false if there is none.
func CutUint(data []byte) (v uint64, rest []byte, ok bool) {
	r := reader{rest: data}
	v = r.uint()
	return v, r.rest, !r.failed
}

// AppendSized appends some bytes after their length, for the formats that carry frames.
func AppendSized(to, body []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(body))), body...)
}

// CutSized is the inverse of AppendSized. If it reports false, nothing is left.
func CutSized(data []byte) (body, rest []byte, ok bool) {
	r := reader{rest: data}
	body = r.sized()
	return body, r.rest, !r.failed
}

// flags packs up to eight conditions into a byte, the first into its lowest bit.
func flags(conditions ...bool) (packed byte) {
	for i, holds := range conditions {
		if holds {
			packed |= 1 << i
		}
	}
	return packed
}
