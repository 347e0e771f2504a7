package ecs

// Components hold no pointer, slice, string or map: arche moves them as raw
// bytes, out of the garbage collector's sight.

// Slot is a rider's number in its world. The caller chooses it, and should keep
// it small: the world has tables indexed by slot.
type Slot int32

// Nobody stands in for a slot where there is none: it owns the border.
const Nobody Slot = -1

// Life says who a rider is and whether it is riding.
type Life struct {
	Slot  Slot
	Alive bool
	// WantsRespawn is set while a dead rider waits for RespawnAt.
	WantsRespawn bool
	// Airborne is set in a jump, when walls neither stop the rider nor come from it.
	Airborne bool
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
}

// Motion is how a rider moves. [Settings.Motion] makes one.
type Motion struct {
	Heading Heading
	Dashing bool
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
}

// Score is what a rider has earned. Only Points starts afresh with each life.
type Score struct{ Points, Best, Kills, Wins uint32 }

// Powers is a rider's moves and pickup. Each "Until" is the first tick on which
// something no longer holds, and each "Ready" the first on which it can be done again.
type Powers struct {
	JumpUntil, JumpReady int64
	DashUntil, DashReady int64
	Holds                ItemKind
	HoldsUntil           int64
	FireReady            int64
	SlideUntil           int64
}

// Body is the extent of a snake. It stays zero in other modes.
type Body struct {
	// Size is the length that the trail grows to.
	Size float32
	// Tail is the distance along the trail from the spawn to its end.
	Tail float64
}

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
	*Powers
	*Body
}

// Head returns the rider's position.
func (t *Trail) Head() Point { return t.Open.B }
