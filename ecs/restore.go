package ecs

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
)

// Bounds on what a save may hold, far from where any sum overflows.
const (
	maxTick       = 1 << 53
	maxWallNumber = math.MaxInt32 - 1<<24
	maxDistance   = 1 << 56
)

var errDamaged = errors.New("the saved world is damaged or cut short")

// Restore returns the world that [World.Save] saved, or an error if the bytes are not
// a whole and sound world.
func Restore(saved []byte) (*World, error) {
	const prefixBytes, checksumBytes = 8, 8
	body := saved[:max(0, len(saved)-checksumBytes)]
	if len(body) < prefixBytes || !bytes.Equal(checksum(body), saved[len(body):]) {
		return nil, errDamaged
	}
	if version := binary.LittleEndian.Uint32(body); version != saveVersion {
		return nil, fmt.Errorf("the saved world has version %d, and this build reads version %d", version, saveVersion)
	}
	var settings Settings
	length, rest := int64(binary.LittleEndian.Uint32(body[4:])), body[prefixBytes:]
	if length > int64(len(rest)) || json.Unmarshal(rest[:length], &settings) != nil {
		return nil, errDamaged
	}
	w, err := NewWorld(settings, 0)
	if err != nil {
		return nil, fmt.Errorf("in the saved world, %w", err)
	}
	if !w.readState(bytes.NewReader(rest[length:])) {
		return nil, errDamaged
	}
	return w, nil
}

func read(in *bytes.Reader, into any) bool { return binary.Read(in, binary.LittleEndian, into) == nil }

// inRange reports whether all of some numbers could be distances. NaN is none.
func inRange[Float float32 | float64](numbers ...Float) bool {
	for _, n := range numbers {
		if within := n > -maxDistance && n < maxDistance; !within {
			return false
		}
	}
	return true
}

func (s Segment) inRange() bool { return inRange(s.A.X, s.A.Y, s.B.X, s.B.Y) }

func (w *World) readState(in *bytes.Reader) (ok bool) {
	var header savedHeader
	if !read(in, &header) || header.Tick < 0 || header.Tick > maxTick || header.Match.Phase > MatchOver ||
		!inRange(header.Edge.Safe, header.Edge.Warned) || w.random.UnmarshalBinary(header.Random[:]) != nil {
		return false
	}
	w.Tick, w.Match, w.Edge, w.items.lastID = header.Tick, header.Match, header.Edge, header.LastItem
	for range header.Riders {
		if !w.readRider(in) {
			return false
		}
	}
	for range header.Items {
		var item Item
		if !read(in, &item) || item.Kind == NoItem || item.Kind > Charge || w.items.has(item.ID) ||
			!(Segment{item.From, item.At}).inRange() || item.Owner != Nobody && !w.HasRider(item.Owner) {
			return false
		}
		w.placeItem(item)
	}
	return in.Len() == 0
}

func (w *World) readRider(in *bytes.Reader) (ok bool) {
	var saved savedRider
	if !read(in, &saved) || !saved.sound() || int(saved.Count-saved.First) > in.Len()/binary.Size(Wall{}) {
		return false
	}
	walls := make([]Wall, saved.Count-saved.First)
	if !read(in, walls) || !chainsEnd(walls, saved.First) || w.AddRider(saved.Life.Slot) != nil {
		return false
	}
	r, s := w.Rider(saved.Life.Slot), &w.slots[saved.Life.Slot]
	*r.Life, *r.Steering, *r.Motion, *r.Trail = saved.Life, saved.Steering, saved.Motion, saved.Trail
	*r.Score, *r.Powers, *r.Body = saved.Score, saved.Powers, saved.Body
	s.walls.first, s.walls.count, s.emitted = saved.First, saved.First, saved.Emitted
	for _, wall := range walls {
		if wall.Owner != r.Slot && wall.Owner != Nobody || !wall.inRange() || !inRange(wall.Ridden) {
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

func (r *savedRider) sound() bool {
	return 0 <= r.First && r.First <= r.Emitted && r.Emitted <= r.Count && r.Count <= maxWallNumber && r.Powers.Holds <= Bomb &&
		r.Trail.Open.inRange() && inRange(r.Trail.Ridden, r.Body.Tail) && inRange(r.Motion.Step.X, r.Motion.Step.Y, r.Motion.Length, r.Body.Size)
}

// chainsEnd reports whether following Wall.Piece from any wall stays among them, and stops.
func chainsEnd(walls []Wall, first int32) bool {
	linked := make([]bool, len(walls))
	for _, wall := range walls {
		if wall.Piece == 0 {
			continue
		}
		if wall.Piece < first || int(wall.Piece-first) >= len(walls) || linked[wall.Piece-first] {
			return false
		}
		linked[wall.Piece-first] = true
	}
	// No two lead to one, so only those in a ring are out of reach of a chain's start.
	reached := 0
	for i, wall := range walls {
		for more := !linked[i]; more; reached++ {
			if more = wall.Piece != 0; more {
				wall = walls[wall.Piece-first]
			}
		}
	}
	return reached == len(walls)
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
