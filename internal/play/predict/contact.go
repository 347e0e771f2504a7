package predict

import (
	"slices"

	"tronio/ecs"
	"tronio/internal/play/replica"
	"tronio/systems"
)

// batchWalls is how many walls of a trail share one bounding box. Most boxes are near
// nobody, so most walls are looked at once in a frame, however many riders there are.
const batchWalls = 32

// contacts finds where foreseen riders meet the border or a wall that the server has
// confirmed. A wall that another rider is only expected to lay stops nobody: that rider
// may have turned, and a player who is wrongly held still has to steer blind.
//
// Its slices are indexed by the future's slots, and reused from frame to frame.
type contacts struct {
	reach []box        // The box around a path, grown by the rider's radius.
	near  [][]obstacle // The walls that cross that box.
	first []int        // The index in a path of its first contact, or the path's length.
}

// obstacle is a wall that a rider may touch.
type obstacle struct {
	ecs.Segment
	owner *replica.Rider
	index int // Its place in owner.Walls. The open wall and later ones come after the last.
}

// holdAtContacts makes each rider wait on the step at which it would crash. Only the
// server ends a life, so if the rider has escaped, the next update lets it go on.
func (f *future) holdAtContacts(arena *replica.Replica) {
	if f.rules.Catalog.OnFoot {
		return // Nobody on foot crashes.
	}
	c := &f.contacts
	c.find(arena, len(f.riders), func(slot int) box {
		around := noBox
		for _, s := range f.paths[slot] {
			around.add(s.head)
		}
		return around.grown(f.rules.PlayerSize)
	})

	c.first = c.first[:0]
	for slot := range f.riders {
		c.first = append(c.first, f.firstContact(slot, arena))
	}

	for slot, first := range c.first {
		path := f.paths[slot]
		for i := first + 1; i < len(path); i++ {
			held := path[first]
			held.tick = path[i].tick
			path[i] = held
		}
	}
}

// find sets c.near to the walls that cross a box for each of some riders.
func (c *contacts) find(arena *replica.Replica, riders int, reachOf func(slot int) box) {
	c.reach = c.reach[:0]
	for slot := range riders {
		c.reach = append(c.reach, reachOf(slot))
		if slot == len(c.near) {
			c.near = append(c.near, nil)
		}
		c.near[slot] = c.near[slot][:0]
	}

	for _, owner := range arena.Riders {
		for start := 0; start < len(owner.Walls); start += batchWalls {
			c.offer(owner, start, owner.Walls[start:min(start+batchWalls, len(owner.Walls))])
		}
		if owner.Open.A != owner.Open.B {
			c.offer(owner, len(owner.Walls), []replica.Wall{{Segment: owner.Open}})
		}
	}
}

// offer lists some walls, which begin at an index in their trail, for the riders near them.
func (c *contacts) offer(owner *replica.Rider, start int, walls []replica.Wall) {
	all := noBox
	for i := range walls {
		all.add(walls[i].A)
		all.add(walls[i].B)
	}
	for slot, reach := range c.reach {
		if !reach.meets(ecs.Segment{A: all.low, B: all.high}) {
			continue
		}
		for i, wall := range walls {
			if reach.meets(wall.Segment) {
				c.near[slot] = append(c.near[slot], obstacle{wall.Segment, owner, start + i})
			}
		}
	}
}

func (f *future) firstContact(slot int, arena *replica.Replica) int {
	rider := f.riders[slot]
	path := f.paths[slot]
	if rider.Ghost() {
		return len(path)
	}
	near := &f.contacts.near[slot]
	*near = slices.DeleteFunc(*near, func(wall obstacle) bool { return arena.Mates(wall.owner.ID, rider.ID) })
	passesUntil := f.passesWallsUntil(rider)
	for i := 1; i < len(path); i++ {
		before, now := path[i-1], path[i]
		if now.head == before.head {
			continue // Nobody crashes outside a round.
		}
		if f.touchesBorder(now, arena.Edge) {
			return i
		}
		if now.airborne {
			continue
		}
		if now.tick > passesUntil && f.touchesWall(rider, before, now, *near) {
			return i
		}
		// In a tight circle, a rider meets the wall that it has laid since the update.
		if now.laysWall && !now.leapt {
			*near = append(*near, obstacle{ecs.Segment{A: before.head, B: now.head}, rider, len(rider.Walls) + i})
		}
	}
	return len(path)
}

// passesWallsUntil returns the last tick on which a rider's pickup takes it through walls, or 0.
func (f *future) passesWallsUntil(rider *replica.Rider) int64 {
	held := f.rules.Catalog.Rule(rider.Powers.Get(systems.HoldsPower).Item)
	if held == nil || held.Pickup == nil || !held.Pickup.PassesWalls {
		return 0
	}
	return rider.Powers.Tick(systems.HoldsUntilPower)
}

func (f *future) touchesBorder(s step, edge ecs.Edge) bool {
	fallen := edge.Safe
	if s.tick >= edge.FallsAt {
		fallen = edge.Warned
	}
	size := f.rules.ArenaSize
	return min(s.head.X, s.head.Y, size-s.head.X, size-s.head.Y) < fallen+f.rules.PlayerSize
}

func (f *future) touchesWall(rider *replica.Rider, before, now step, near []obstacle) bool {
	radius := f.rules.PlayerSize
	around := box{now.head, now.head}.grown(radius)
	for _, wall := range near {
		if !around.meets(wall.Segment) {
			continue
		}
		// A rider is always on the wall that it has just laid. That is harmless until it has left it.
		if wall.owner == rider && !before.airborne && touches(before.head, wall.Segment, radius) {
			continue
		}
		if left, stands := f.standing(wall, now.tick); stands && touches(now.head, left, radius) {
			return true
		}
	}
	return false
}

// standing returns what a trail's tail will have left of a wall on a tick.
func (f *future) standing(wall obstacle, tick int64) (left ecs.Segment, stands bool) {
	slot := slices.Index(f.riders, wall.owner)
	if slot < 0 || tick < f.paths[slot][0].tick || wall.index > len(wall.owner.Walls) {
		return wall.Segment, true
	}
	eaten := stepAt(f.paths[slot], float64(tick)).tail
	for i := 0; i < wall.index && eaten > 0; i++ {
		eaten -= wall.owner.Walls[i].A.Distance(wall.owner.Walls[i].B)
	}
	if eaten <= 0 {
		return wall.Segment, true
	}
	whole := ecs.Wall{Segment: wall.Segment, Ridden: wall.A.Distance(wall.B)}
	return ecs.Segment{A: whole.At(min(eaten, whole.Ridden)), B: wall.B}, eaten < whole.Ridden
}

func touches(head ecs.Point, wall ecs.Segment, radius float32) bool {
	return wall.Distance(ecs.Segment{A: head, B: head}) < float64(radius)
}
