package ecs

// These are the components that every rider has, and the component of a wall. Rules declare more with
// NewComponent. Components hold no pointer, slice, string or map: arche moves them as raw
// bytes, out of the garbage collector's sight.

// Slot is a rider's number in its world. The caller chooses it, and should keep
// it small: the world has tables indexed by slot.
type Slot int32

// Nobody stands in for a slot where there is none: it owns the border.
const Nobody Slot = -1

// Life says who a rider is and whether it is riding.
type Life struct {
	// Slot is Nobody in the entity of a slot that is free.
	Slot  Slot
	Alive bool
	// WantsRespawn is set while a dead rider waits for RespawnAt.
	WantsRespawn bool
	// Airborne is set while walls neither stop the rider nor come from it.
	Airborne bool
	// InGap is set while no wall comes from the rider, though walls still stop it.
	InGap bool
	// Waits is set while a rider that is alive stands at its spawn, and takes no part in play.
	Waits bool
	// Ghost is set while a dead rider drifts on. See [World.Haunt].
	Ghost bool
	// Age is the number of ticks ridden in the latest life.
	Age uint32
	// RespawnAt is the first tick on which a dead rider may spawn.
	RespawnAt int64
}

// Steering is where a rider's player wants to go.
type Steering struct {
	// Aim is the heading to turn toward.
	Aim Heading
	// MaxTurn limits the turn in a tick, in heading steps. 0 means no limit.
	MaxTurn uint16
	// Throttle is how fast a rider on foot wants to go, from 0 to FullThrottle. A cycle ignores it.
	Throttle uint8
}

// FullThrottle is a run.
const FullThrottle = 255

// Motion is how a rider moves. [Settings.Motion] makes one.
type Motion struct {
	Heading Heading
	// Speed is the distance in a tick, before rounding.
	Speed float32
	// Step is the move of one tick, and Length its length after rounding.
	Step   Point
	Length float32
}

// Trail is the growing end of a rider's trail.
type Trail struct {
	// Open is the wall being extended. Its end, Open.B, is the rider's head. It
	// has no length before the first step of a life, after the last, and in the air.
	Open Segment
	// Ridden is the distance along the trail from the spawn to the head.
	Ridden float64
	// Turned is the sum of all turns of this life, left and right alike, in
	// heading steps.
	Turned uint64
	// Tail is the distance along the trail from the spawn to its end. It stays 0 unless a rule
	// shortens the trail.
	Tail float64
}

// Score is what a rider has earned. Only Points starts afresh with each life.
type Score struct{ Points, Best, Kills, Wins uint32 }

// Wall is one finished segment of a trail. It never has zero length.
type Wall struct {
	Segment
	// Ridden is the distance along the trail from the spawn to B.
	Ridden float64
	// Owner is Nobody for a wall that has been removed, and for a spare.
	Owner Slot
	// Piece links, by number, the walls that holes have left of one that a rider laid.
	// 0 ends the chain. The grid finds a piece by way of that first wall.
	Piece int32
}

// Rider points at the components of one rider entity.
type Rider struct {
	*Life
	*Steering
	*Motion
	*Trail
	*Score
}

// LaysWall reports whether the rider's steps leave a wall.
func (l *Life) LaysWall() bool { return !l.Airborne && !l.InGap }

// Head returns the rider's position.
func (t *Trail) Head() Point { return t.Open.B }
