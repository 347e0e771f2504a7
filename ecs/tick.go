package ecs

// Inputs is what players and bots ask for on one tick. An input for a slot with
// no rider is ignored.
type Inputs struct {
	// Steers set where riders aim. Of several for one slot, the last wins.
	Steers []Steer
	// Respawns are the slots that ask for a new life, in any order.
	Respawns []Slot
	// Holds are the slots whose riders, which spawn on this tick, ask to wait until they are steered.
	Holds []Slot `json:",omitempty"`
	// Acts are presses of a button. Each is tried, in order.
	Acts []Act
	// StartMatch and EndMatch are for modes with rounds.
	StartMatch, EndMatch bool
}

// Reset empties the inputs and keeps their storage.
func (in *Inputs) Reset() {
	*in = Inputs{Steers: in.Steers[:0], Respawns: in.Respawns[:0], Holds: in.Holds[:0], Acts: in.Acts[:0]}
}

// Steer sets the steering of one rider.
type Steer struct {
	Slot Slot
	Steering
}

// Action is one of a player's buttons. Each has a key, a mouse button, a gamepad button and a dial,
// and does whatever the mode's rules make of it.
type Action uint8

// These are the buttons, named for their usual jobs.
const (
	Jump Action = iota + 1
	Dash
	Fire
	Heavy
)

// ActionNames has each button's name in messages.
var ActionNames = []string{Jump: "jump", Dash: "dash", Fire: "fire", Heavy: "heavy"}

// Act asks for an action by one rider.
type Act struct {
	Slot   Slot
	Action Action
	// Behind is how many ticks old the player's news of its rivals was, or 0 if that is not known.
	Behind uint8 `json:",omitempty"`
}

// Delta is what changed in the [TicksPerUpdate] ticks up to and including Tick.
type Delta struct {
	Tick int64
	// Spawns and Deaths are ordered by tick. A rider with both
	// spawned first, since the respawn delay outlasts a delta.
	Spawns []Spawn
	Deaths []Death
	// Riders lists every rider, living or dead, in slot order.
	Riders []RiderDelta
	// Walls holds the newly finished walls of all riders, in the order of Riders.
	Walls []Segment
	// Removed are the walls that holes took, which may be among Walls.
	Removed []WallRef
	// Items were added, and ItemsGone were removed. An item that is in both was added first.
	Items, ItemsGone []Item
	Effects          []Effect
}

// Reset empties the delta and keeps its storage.
func (d *Delta) Reset() {
	*d = Delta{
		Spawns: d.Spawns[:0], Deaths: d.Deaths[:0], Riders: d.Riders[:0], Walls: d.Walls[:0],
		Removed: d.Removed[:0], Items: d.Items[:0], ItemsGone: d.ItemsGone[:0], Effects: d.Effects[:0],
	}
}

// WallRef names a wall. A rider's walls are numbered from 0 in each life.
type WallRef struct {
	Slot   Slot
	Number int32
}

// Effect is a moment for clients to show. It changes nothing.
type Effect struct {
	Kind string
	Tick int64
	// Slot caused it, and may be Nobody.
	Slot   Slot
	At     Point
	Radius float32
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
	// Blast is set if it was no wall but an explosion, which Owner set off at Contact.
	Blast bool
}
