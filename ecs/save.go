package ecs

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"hash/fnv"
	"io"
)

// The saved form, little-endian with no padding:
//
//	version, and the length of the settings (32 bits each)
//	the Settings, as JSON
//	savedHeader
//	for each rider, in slot order: savedRider, then its Walls by number, removed ones too
//	the Items, by ID
//	FNV-1a (64 bits) of all the above
//
// Hash covers the part from savedHeader to the items. Saves, and the hashes in journals,
// outlast a release, so no struct in that part may change. New state goes after the items,
// and is left out while it is zero. A new setting needs nothing.
const saveVersion = 1

type savedHeader struct {
	Tick                    int64
	Match                   Match
	Edge                    Edge
	Random                  [20]byte // rand.PCG in its binary form
	Riders, Items, LastItem uint32
}

type savedRider struct {
	Life     Life
	Steering Steering
	Motion   Motion
	Trail    Trail
	Score    Score
	Powers   Powers
	Body     Body
	// Wall numbers.
	First, Emitted, Count int32
}

// Hash returns a digest of everything but the settings that decides the world's future.
func (w *World) Hash() uint64 {
	digest := fnv.New64a()
	w.writeState(digest)
	return digest.Sum64()
}

// Save returns the world in the form that [Restore] reads. Call it between
// ticks. Of a delta that is not yet complete, only the new walls are saved.
func (w *World) Save() []byte {
	settings, _ := json.Marshal(&w.Settings) // it fails only for a NaN in a setting that is off, and Restore then refuses the save
	out := bytes.NewBuffer(binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(nil, saveVersion), uint32(len(settings))))
	out.Write(settings)
	w.writeState(out)
	return append(out.Bytes(), checksum(out.Bytes())...)
}

func checksum(body []byte) []byte {
	digest := fnv.New64a()
	digest.Write(body)
	return digest.Sum(nil)
}

// writeState needs a writer that cannot fail.
func (w *World) writeState(out io.Writer) {
	header := savedHeader{
		Tick: w.Tick, Match: w.Match, Edge: w.Edge,
		Riders: uint32(len(w.riders)), Items: uint32(w.ItemCount()), LastItem: w.items.lastID,
	}
	random, _ := w.random.MarshalBinary() // never fails
	copy(header.Random[:], random)
	_ = binary.Write(out, binary.LittleEndian, &header)
	var walls []Wall
	for r := range w.Riders() {
		s := &w.slots[r.Slot]
		walls = walls[:0]
		for n := s.walls.first; n < s.walls.count; n++ {
			walls = append(walls, *s.walls.at(n))
		}
		_ = binary.Write(out, binary.LittleEndian, &savedRider{
			*r.Life, *r.Steering, *r.Motion, *r.Trail, *r.Score, *r.Powers, *r.Body, s.walls.first, s.emitted, s.walls.count,
		})
		_ = binary.Write(out, binary.LittleEndian, walls)
	}
	_ = binary.Write(out, binary.LittleEndian, w.Items())
}
