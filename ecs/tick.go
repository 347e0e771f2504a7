package ecs

// Inputs is what players and bots ask for on one tick. An input for a slot with
// no rider is ignored.
type Inputs struct {
	// Steers set where riders aim. Of several for one slot, the last wins.
	Steers []Steer
	// Respawns are the slots that ask for a new life, in any order.
	Respawns []Slot
	// StartMatch and EndMatch are for modes with rounds.
	StartMatch, EndMatch bool
}

// Reset empties the inputs and keeps their storage.
func (in *Inputs) Reset() { *in = Inputs{Steers: in.Steers[:0], Respawns: in.Respawns[:0]} }

// Steer sets the steering of one rider.
type Steer struct {
	Slot Slot
	Steering
}

// Delta is what changed in the [TicksPerUpdate] ticks up to and including Tick.
type Delta struct {
	Tick int64
	// Spawns and Deaths are ordered by tick, then by slot. A rider with both
	// spawned first, since the respawn delay outlasts a delta.
	Spawns []Spawn
	Deaths []Death
	// Riders lists every rider, living or dead, in slot order.
	Riders []RiderDelta
	// Walls holds the newly finished walls of all riders, in the order of Riders.
	Walls []Segment
}

// RiderDelta is one rider at the end of a delta.
type RiderDelta struct {
	Slot    Slot
	Head    Point
	Heading Heading
	Alive   bool
	Points  uint32
	// NewWalls is how many of Delta.Walls are this rider's.
	NewWalls int32
}

// Spawn is the start of a life. It replaces the rider's trail.
type Spawn struct {
	Tick    int64
	Slot    Slot
	At      Point
	Heading Heading
}

// Death is the end of a life.
type Death struct {
	Tick int64
	Slot Slot
	Hit
}

// Hit is a rider's touch on something solid.
type Hit struct {
	// Owner is the slot whose wall was touched, or Nobody for the border.
	Owner Slot
	// Contact is the point of the wall or border nearest to the rider.
	Contact Point
}
