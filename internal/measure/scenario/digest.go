package scenario

import (
	"encoding/binary"
	"hash/crc64"
	"math"

	"tronio/ecs"
)

// Digest sums up all that a game has told its clients. A world's hash would not notice a wrong delta.
// The zero value is that of no deltas.
type Digest struct {
	sum   uint64
	bytes []byte
}

var digestTable = crc64.MakeTable(crc64.ECMA)

// Sum returns the digest of the deltas so far, and of a world's hash.
func (d *Digest) Sum(worldHash uint64) uint64 {
	return crc64.Update(d.sum, digestTable, binary.LittleEndian.AppendUint64(nil, worldHash))
}

// Add takes in the next delta. Each field is written out by hand, so that two builds agree for as
// long as their games do, however their structs are laid out.
func (d *Digest) Add(delta *ecs.Delta) {
	d.bytes = d.bytes[:0]
	d.numbers(delta.Tick)
	for _, r := range counted(d, delta.Riders) {
		d.numbers(int64(r.Slot), int64(r.Heading), flag(r.Alive), int64(r.Points), int64(r.NewWalls))
		d.floats(r.Head.X, r.Head.Y)
	}
	for _, wall := range counted(d, delta.Walls) {
		d.floats(wall.A.X, wall.A.Y, wall.B.X, wall.B.Y)
	}
	for _, spawn := range counted(d, delta.Spawns) {
		d.numbers(spawn.Tick, int64(spawn.Slot), int64(spawn.Heading))
		d.floats(spawn.At.X, spawn.At.Y)
	}
	for _, death := range counted(d, delta.Deaths) {
		d.numbers(death.Tick, int64(death.Slot), int64(death.Owner), flag(death.Blast))
		d.floats(death.Contact.X, death.Contact.Y)
	}
	for _, wall := range counted(d, delta.Removed) {
		d.numbers(int64(wall.Slot), int64(wall.Number))
	}
	for _, effect := range counted(d, delta.Effects) {
		d.text(effect.Kind)
		d.numbers(effect.Tick, int64(effect.Slot))
		d.floats(effect.At.X, effect.At.Y, effect.Radius)
	}
	d.items(delta.Items)
	d.items(delta.ItemsGone)
	d.sum = crc64.Update(d.sum, digestTable, d.bytes)
}

func (d *Digest) items(items []ecs.Item) {
	for _, item := range counted(d, items) {
		d.text(item.Kind)
		d.numbers(int64(item.ID), item.Since, item.Until, flag(item.Lies), int64(item.Heading), int64(item.Owner))
		d.floats(item.At.X, item.At.Y, item.From.X, item.From.Y, item.FromSize, item.Size)
	}
}

// counted writes the length of a list, so that its elements cannot pass for the next list's.
func counted[T any](d *Digest, list []T) []T {
	d.numbers(int64(len(list)))
	return list
}

func (d *Digest) numbers(numbers ...int64) {
	for _, n := range numbers {
		d.bytes = binary.AppendVarint(d.bytes, n)
	}
}

func (d *Digest) floats(floats ...float32) {
	for _, f := range floats {
		d.bytes = binary.LittleEndian.AppendUint32(d.bytes, math.Float32bits(f))
	}
}

func (d *Digest) text(text string) {
	d.numbers(int64(len(text)))
	d.bytes = append(d.bytes, text...)
}

func flag(isSet bool) int64 {
	if isSet {
		return 1
	}
	return 0
}
