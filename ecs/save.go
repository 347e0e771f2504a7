package ecs

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
)

// The saved form, little-endian with no padding:
//
//	savedHeader
//	for each rider, in slot order: savedRider, then its Walls, oldest first
//	FNV-1a (64 bits) of all the above
const saveVersion = 1

type savedHeader struct {
	Version  uint32
	Settings Settings
	Tick     int64
	Match    Match
	Edge     Edge
	Random   [20]byte // rand.PCG in its binary form
	Riders   uint32
}

type savedRider struct {
	Life     Life
	Steering Steering
	Heading  Heading
	Trail    Trail
	Score    Score
	Walls    uint32
	Emitted  uint32
}

// Hash returns a digest of everything that decides the world's future.
func (w *World) Hash() uint64 {
	digest := fnv.New64a()
	w.write(digest)
	return digest.Sum64()
}

// Save returns the world in the form that [Restore] reads. Call it between
// ticks. Spawns and deaths of a delta that is not yet complete are not saved.
func (w *World) Save() []byte {
	var out bytes.Buffer
	digest := fnv.New64a()
	w.write(io.MultiWriter(&out, digest))
	return digest.Sum(out.Bytes())
}

// write needs a writer that cannot fail.
func (w *World) write(out io.Writer) {
	header := savedHeader{Version: saveVersion, Settings: w.Settings, Tick: w.Tick, Match: w.Match, Edge: w.Edge, Riders: uint32(len(w.riders))}
	random, _ := w.random.MarshalBinary() // never fails
	copy(header.Random[:], random)
	_ = binary.Write(out, binary.LittleEndian, &header)
	var walls []Wall
	for r := range w.Riders() {
		walls = walls[:0]
		for wall := range w.Walls(r.Slot) {
			walls = append(walls, wall)
		}
		_ = binary.Write(out, binary.LittleEndian, &savedRider{
			*r.Life, *r.Steering, r.Heading, *r.Trail, *r.Score, uint32(len(walls)), uint32(w.slots[r.Slot].emitted),
		})
		_ = binary.Write(out, binary.LittleEndian, walls)
	}
}

var errDamaged = errors.New("the saved world is damaged or cut short")

// Restore returns the world that [World.Save] saved.
func Restore(saved []byte) (*World, error) {
	digest := fnv.New64a()
	body := saved[:max(0, len(saved)-digest.Size())]
	digest.Write(body)
	if len(body) < 4 || !bytes.Equal(digest.Sum(nil), saved[len(body):]) {
		return nil, errDamaged
	}
	if version := binary.LittleEndian.Uint32(body); version != saveVersion {
		return nil, fmt.Errorf("the saved world has version %d, and this build reads version %d", version, saveVersion)
	}
	in := bytes.NewReader(body)
	var header savedHeader
	if binary.Read(in, binary.LittleEndian, &header) != nil {
		return nil, errDamaged
	}
	w, err := NewWorld(header.Settings, 0)
	if err != nil {
		return nil, fmt.Errorf("in the saved world, %w", err)
	}
	w.Tick, w.Match, w.Edge = header.Tick, header.Match, header.Edge
	for range header.Riders {
		if !w.readRider(in) {
			return nil, errDamaged
		}
	}
	if in.Len() > 0 || w.random.UnmarshalBinary(header.Random[:]) != nil {
		return nil, errDamaged
	}
	return w, nil
}

func (w *World) readRider(in *bytes.Reader) (ok bool) {
	var saved savedRider
	if binary.Read(in, binary.LittleEndian, &saved) != nil || saved.Emitted > saved.Walls ||
		int64(saved.Walls) > int64(in.Len()/binary.Size(Wall{})) || w.AddRider(saved.Life.Slot) != nil {
		return false
	}
	walls := make([]Wall, saved.Walls, saved.Walls+1)
	if binary.Read(in, binary.LittleEndian, walls) != nil {
		return false
	}
	slot := saved.Life.Slot
	r := w.Rider(slot)
	*r.Life, *r.Steering, *r.Trail, *r.Score = saved.Life, saved.Steering, saved.Trail, saved.Score
	*r.Motion = w.Settings.Motion(saved.Heading)
	w.slots[slot].emitted = int32(saved.Emitted)
	if !r.Alive && len(walls) == 0 {
		return true // it has yet to spawn
	}

	// Lay the trail in the grid again, wall by wall, with the open one last.
	walls = append(walls, Wall{Segment: r.Open, Ridden: r.Ridden, Owner: slot, Heading: r.Heading})
	w.grid.begin(slot, walls[0].A)
	var s stretch
	for n, wall := range walls {
		if wall.Owner != slot {
			return false
		}
		turn := uint64(walls[max(n-1, 0)].Heading.Gap(wall.Heading))
		s = stretch{Segment: wall.Segment, wall: int32(n), from: s.to, to: wall.Ridden, turned: s.turned + turn}
		w.grid.extend(slot, s)
		if n < len(walls)-1 {
			*w.walls.add(&w.slots[slot].walls) = wall
		}
	}
	return true
}
