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
//	for each rider, in slot order: savedRider, then its Walls by number, removed ones too
//	the Items, by ID
//	FNV-1a (64 bits) of all the above
const saveVersion = 1

type savedHeader struct {
	Version                 uint32
	Settings                Settings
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

// Hash returns a digest of everything that decides the world's future.
func (w *World) Hash() uint64 {
	digest := fnv.New64a()
	w.write(digest)
	return digest.Sum64()
}

// Save returns the world in the form that [Restore] reads. Call it between
// ticks. Of a delta that is not yet complete, only the new walls are saved.
func (w *World) Save() []byte {
	var out bytes.Buffer
	digest := fnv.New64a()
	w.write(io.MultiWriter(&out, digest))
	return digest.Sum(out.Bytes())
}

// write needs a writer that cannot fail.
func (w *World) write(out io.Writer) {
	header := savedHeader{
		Version: saveVersion, Settings: w.Settings, Tick: w.Tick, Match: w.Match, Edge: w.Edge,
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
	for range header.Items {
		var item Item
		if binary.Read(in, binary.LittleEndian, &item) != nil {
			return nil, errDamaged
		}
		w.placeItem(item)
	}
	if w.items.lastID = header.LastItem; in.Len() > 0 || w.random.UnmarshalBinary(header.Random[:]) != nil {
		return nil, errDamaged
	}
	return w, nil
}

func (w *World) readRider(in *bytes.Reader) (ok bool) {
	var saved savedRider
	if binary.Read(in, binary.LittleEndian, &saved) != nil || saved.First < 0 || saved.First > saved.Emitted || saved.Emitted > saved.Count ||
		int(saved.Count-saved.First) > in.Len()/binary.Size(Wall{}) || w.AddRider(saved.Life.Slot) != nil {
		return false
	}
	walls := make([]Wall, saved.Count-saved.First)
	if binary.Read(in, binary.LittleEndian, walls) != nil {
		return false
	}
	r, s := w.Rider(saved.Life.Slot), &w.slots[saved.Life.Slot]
	*r.Life, *r.Steering, *r.Motion, *r.Trail = saved.Life, saved.Steering, saved.Motion, saved.Trail
	*r.Score, *r.Powers, *r.Body = saved.Score, saved.Powers, saved.Body
	s.walls.first, s.walls.count, s.emitted = saved.First, saved.First, saved.Emitted
	for _, wall := range walls {
		if wall.Owner != r.Slot && wall.Owner != Nobody || wall.Piece != 0 && (wall.Piece < saved.First || wall.Piece >= saved.Count) {
			return false
		}
		if *w.walls.add(&s.walls) = wall; wall.Owner == Nobody {
			w.walls.count--
		}
	}
	if r.Alive || saved.Count > 0 { // or it has yet to spawn
		w.indexTrail(r, append(walls, Wall{Segment: r.Open}), saved.First)
	}
	return true
}

// indexTrail lays walls in the grid as if the rider had gone along each in turn, and
// straight from one to the next where they do not join. The last is the open one.
func (w *World) indexTrail(r *Rider, walls []Wall, first int32) {
	// The distances count back from the head, so that they go on from there as Ridden does.
	s := stretch{Segment: Segment{B: walls[0].A}, to: r.Ridden}
	end := s.B
	for _, wall := range walls {
		s.to, end = s.to-end.Distance(wall.A)-wall.A.Distance(wall.B), wall.B
	}
	w.grid.enter(r.Slot, w.grid.cellOf(s.B), stretch{Segment: Segment{s.B, s.B}, wall: first, from: s.to})
	for i, wall := range walls {
		for _, to := range [2]Point{wall.A, wall.B} {
			s = stretch{Segment: Segment{s.B, to}, wall: first + int32(i), from: s.to, to: s.to + s.B.Distance(to)}
			w.grid.extend(r.Slot, s)
		}
	}
}
