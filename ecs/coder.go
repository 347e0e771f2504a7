package ecs

import (
	"encoding/binary"
	"math"
)

// These bound the numbers in a save, far below where any sum overflows.
const (
	maxTick       = 1 << 53
	maxWallNumber = math.MaxInt32 - 1<<24
	maxDistance   = 1 << 56
)

// coder writes values to bytes or reads them back, little-endian with no padding. One method for
// each struct serves both ways, so a save and its reader cannot come to differ.
type coder struct {
	bytes   []byte // These are the bytes written so far, or the bytes left to read.
	reading bool
	failed  bool // The coder has read past the end, or a number that no world has.
}

func (c *coder) take(n int) []byte {
	if n > len(c.bytes) {
		c.failed = true
		return make([]byte, 8)
	}
	taken := c.bytes[:n]
	c.bytes = c.bytes[n:]
	return taken
}

func code8[T ~uint8](c *coder, v *T) {
	if c.reading {
		*v = T(c.take(1)[0])
	} else {
		c.bytes = append(c.bytes, byte(*v))
	}
}

func code16[T ~uint16](c *coder, v *T) {
	if c.reading {
		*v = T(binary.LittleEndian.Uint16(c.take(2)))
	} else {
		c.bytes = binary.LittleEndian.AppendUint16(c.bytes, uint16(*v))
	}
}

func code32[T ~int32 | ~uint32](c *coder, v *T) {
	if c.reading {
		*v = T(binary.LittleEndian.Uint32(c.take(4)))
	} else {
		c.bytes = binary.LittleEndian.AppendUint32(c.bytes, uint32(*v))
	}
}

func code64[T ~int64 | ~uint64](c *coder, v *T) {
	if c.reading {
		*v = T(binary.LittleEndian.Uint64(c.take(8)))
	} else {
		c.bytes = binary.LittleEndian.AppendUint64(c.bytes, uint64(*v))
	}
}

func (c *coder) bool(v *bool) {
	var b uint8
	if *v {
		b = 1
	}
	code8(c, &b)
	*v = b != 0
}

// bools codes two booleans in one byte. While the second is false, the byte is the same as coder.bool's.
func (c *coder) bools(first, second *bool) {
	var b uint8
	if *first {
		b |= 1
	}
	if *second {
		b |= 2
	}
	code8(c, &b)
	*first = b&1 != 0
	*second = b&2 != 0
}

// require fails unless something holds of what has been read.
func (c *coder) require(holds bool) { c.failed = c.failed || !holds }

// isDistance is false for NaN.
func isDistance(v float64) bool { return v > -maxDistance && v < maxDistance }

func (c *coder) float32(v *float32) {
	bits := math.Float32bits(*v)
	code32(c, &bits)
	*v = math.Float32frombits(bits)
	c.require(isDistance(float64(*v)))
}

func (c *coder) float64(v *float64) {
	bits := math.Float64bits(*v)
	code64(c, &bits)
	*v = math.Float64frombits(bits)
	c.require(isDistance(*v))
}

// sized codes some bytes after their length.
func (c *coder) sized(v *[]byte) {
	length := uint32(len(*v))
	code32(c, &length)
	switch {
	case !c.reading:
		c.bytes = append(c.bytes, *v...)
	case int64(length) > int64(len(c.bytes)):
		c.failed = true
	default:
		*v = c.take(int(length))
	}
}

func (c *coder) text(v *string) {
	if !c.reading {
		c.bytes = append(binary.LittleEndian.AppendUint32(c.bytes, uint32(len(*v))), *v...)
		return
	}
	var bytes []byte
	c.sized(&bytes)
	*v = string(bytes)
}

// more reports whether there is something left to read.
func (c *coder) more() bool { return len(c.bytes) > 0 && !c.failed }

func (c *coder) point(p *Point) {
	c.float32(&p.X)
	c.float32(&p.Y)
}

func (c *coder) segment(s *Segment) {
	c.point(&s.A)
	c.point(&s.B)
}

func (c *coder) world(w *World) {
	code64(c, &w.Tick)
	c.require(w.Tick >= 0 && w.Tick <= maxTick)

	m := &w.Match
	code8(c, &m.Phase)
	c.require(m.Phase <= MatchOver)
	c.bool(&m.Decided)
	code32(c, &m.Round)
	code32(c, &m.Draws)
	code32(c, &m.Winner)
	code64(c, &m.Since)
	code64(c, &m.Until)

	c.float32(&w.Edge.Safe)
	c.float32(&w.Edge.Warned)
	code64(c, &w.Edge.FallsAt)

	random := w.RandomState()
	c.sized(&random)
	c.require(!c.reading || w.random.UnmarshalBinary(random) == nil)
	code32(c, &w.items.lastID)
}

// rider codes a rider's core components, but for its slot and its throttle.
func (c *coder) rider(r *Rider) {
	c.bool(&r.Alive)
	c.bool(&r.WantsRespawn)
	c.bools(&r.Airborne, &r.Waits)
	c.bools(&r.InGap, &r.Ghost)
	c.require(!r.Alive || !r.Ghost)
	code32(c, &r.Age)
	code64(c, &r.RespawnAt)

	code16(c, &r.Aim)
	code16(c, &r.MaxTurn)

	code16(c, &r.Heading)
	c.float32(&r.Speed)
	c.point(&r.Step)
	c.float32(&r.Length)

	c.segment(&r.Open)
	c.float64(&r.Ridden)
	code64(c, &r.Turned)
	c.float64(&r.Tail)

	code32(c, &r.Points)
	code32(c, &r.Best)
	code32(c, &r.Kills)
	code32(c, &r.Wins)
}

// wallBytes is the size of what coder.wall writes.
const wallBytes = 32

func (c *coder) wall(wall *Wall) {
	c.segment(&wall.Segment)
	c.float64(&wall.Ridden)
	code32(c, &wall.Owner)
	code32(c, &wall.Piece)
}

func (c *coder) item(item *Item) {
	code32(c, &item.ID)
	c.text(&item.Kind)
	c.point(&item.At)
	code64(c, &item.Since)
	code64(c, &item.Until)
	c.bool(&item.Lies)
	c.point(&item.From)
	code16(c, &item.Heading)
	code32(c, &item.Owner)
	c.float32(&item.FromSize)
	c.float32(&item.Size)
}

// declaration codes what a reader needs of a component without having its Go type.
func (c *coder) declaration(d *Declaration) {
	c.text(&d.Name)
	c.bool(&d.Lasting)
	count := uint16(len(d.Fields))
	code16(c, &count)
	for i := 0; i < int(count) && !c.failed; i++ {
		if c.reading {
			d.Fields = append(d.Fields, Field{})
		}
		c.text(&d.Fields[i].Name)
		c.text((*string)(&d.Fields[i].Type))
	}
}
