package v1

// These are version 1's structs. Saves and hashes have them little-endian, with no padding:
//
//	Header
//	for each rider, in slot order: Rider, then a Wall for each number from First up to Count
//	an Item for each, by ID

// Header is what a world has once.
type Header struct {
	Round
	Random                  [20]byte
	Riders, Items, LastItem uint32
}

// Round is the tick, the match and the edge.
type Round struct {
	Tick         int64
	Phase        uint8
	Decided      bool
	Round, Draws uint32
	Winner       int32
	Since, Until int64
	Safe, Warned float32
	FallsAt      int64
}

// Rider is all of a rider's components.
type Rider struct {
	Slot                          int32
	Alive, WantsRespawn, Airborne bool
	Age                           uint32
	RespawnAt                     int64
	Aim, MaxTurn, Heading         uint16
	Dashing                       bool
	Step                          [2]float32
	Length                        float32
	Open                          [4]float32
	Ridden                        float64
	Turned                        uint64
	Score                         [4]uint32
	Powers
	Size                  float32
	Tail                  float64
	First, Emitted, Count int32
}

// Powers is a rider's moves and pickup. Its ticks stay after they have passed.
type Powers struct {
	JumpUntil, JumpReady int64
	DashUntil, DashReady int64
	Holds                uint8
	HoldsUntil           int64
	FireReady            int64
	SlideUntil           int64
}

// Wall is a finished wall.
type Wall struct {
	Segment      [4]float32
	Ridden       float64
	Owner, Piece int32
}

// Item is fruit, a pickup, a shot or a charge.
type Item struct {
	ID           uint32
	Kind         uint8
	At, From     [2]float32
	Heading      uint16
	Owner        int32
	Since, Until int64
}

// ItemKinds has the name of each Item.Kind and Powers.Holds.
var ItemKinds = []string{"", "hammer", "anchor", "gun", "bomb", "fruit", "shot", "charge"}

// Those up to lastPickup can be held, and those up to lastLying lie on the floor.
const lastPickup, lastLying = 4, 5
