package wire

import (
	"math"

	"tronio/ecs"
)

// Checksum sums up what a client should have of an arena. Order does not matter.
type Checksum uint32

// AddRider adds a rider, with what stands of its open wall.
func (c *Checksum) AddRider(open ecs.Segment, heading ecs.Heading, alive bool, score uint32) {
	c.add(open, uint32(heading)|uint32(flags(alive))<<16, score)
}

// AddWall adds what stands of a finished wall.
func (c *Checksum) AddWall(number int32, wall ecs.Segment) { c.add(wall, uint32(number)) }

// AddItem adds an item.
func (c *Checksum) AddItem(id uint32, at ecs.Point) { c.add(ecs.Segment{A: at, B: at}, id) }

func (c *Checksum) add(s ecs.Segment, more ...uint32) {
	h := uint32(2166136261)
	mix := func(word uint32) {
		h = (h ^ word) * 16777619
		h ^= h >> 15
	}
	for _, v := range [...]float32{s.A.X, s.A.Y, s.B.X, s.B.Y} {
		mix(math.Float32bits(v))
	}
	for _, word := range more {
		mix(word)
	}
	*c += Checksum(h)
}
