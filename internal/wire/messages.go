// Package wire defines what clients and the server say to each other, as plain
// structs. The protocol pages in docs describe the same messages for client authors.
package wire

import "tronio/ecs"

// Protocol is the version announced in gameSettings.
const Protocol = 1

// Message is a pointer to one of the server's messages below.
type Message = any

// Types of the server's messages.
const (
	TypeLogin    = "login"
	TypeSettings = "gameSettings"
	TypeSpawn    = "gamePlayerSpawn"
	TypeDead     = "gamePlayerDead"
	TypeUpdate   = "gameUpdate"
	TypeItems    = "gameItems"
	TypePong     = "pong"
	TypeError    = "error"
	TypeRoom     = "room"
	TypeChat     = "chat"
	TypeEvent    = "event"
	TypeSeat     = "seat"
	TypeNotice   = "notice"

	TypeChatHistory = "chatHistory"
	TypeLeaderboard = "leaderboard"
	TypeMoved       = "moved"
	TypeResuming    = "resuming"
	TypeRedirect    = "redirect"
	TypeDatagrams   = "datagrams"
	TypeHighScore   = "highScore"
	TypeHashes      = "hashes"
)

// States of a player.
const (
	Alive    = "alive"
	Dead     = "dead"
	Watching = "watching" // The player has no rider.
)

// Brief is a player and where its rider is.
type Brief struct {
	ID    string  `json:"id"`
	Name  string  `json:"name"`
	Color string  `json:"color"`
	X     float32 `json:"x"`
	Y     float32 `json:"y"`
	Angle float32 `json:"angle"`
	State string  `json:"state"`
	Score uint32  `json:"score"`
}

// Full is a player with its whole trail.
type Full struct {
	Brief
	Bot   bool   `json:"bot,omitempty"`
	Shape Shape  `json:"shape,omitempty"`
	Best  uint32 `json:"best"`
	Kills uint32 `json:"kills"`
	// Walls is x1, y1, x2, y2 for each finished wall. It is never nil.
	Walls []float32 `json:"walls"`
	OpenX float32   `json:"openX"`
	OpenY float32   `json:"openY"`
	// FirstWall and Missing give the walls their numbers.
	FirstWall int32   `json:"firstWall,omitempty"`
	Missing   []int32 `json:"missing,omitempty"`
	Traits
}

// Login tells a client who it is.
type Login struct {
	Type   string `json:"type"`
	Player Full   `json:"player"`
	// Token resumes the seat. Spectators have none.
	Token string `json:"token,omitempty"`
}

// Seat tells a client of one more player that it steers.
type Seat struct {
	Type string `json:"type"`
	// Seat counts from 1. The login's own player has seat 0.
	Seat   int  `json:"seat"`
	Player Full `json:"player"`
}

// Settings starts a snapshot.
type Settings struct {
	Type  string `json:"type"`
	Rules Rules  `json:"gameSettings"`
}

// Spawn introduces a rider, and replaces its trail.
type Spawn struct {
	Type   string `json:"type"`
	Tick   int64  `json:"tick"`
	Player Full   `json:"player"`
	// Sync is set unless this is a new life.
	Sync bool `json:"sync,omitempty"`
}

// Death reports a crash.
type Death struct {
	Type   string `json:"type"`
	Tick   int64  `json:"tick"`
	Player Brief  `json:"player"`
	// KillerID owns the wall. It is empty for the border.
	KillerID string  `json:"killerId,omitempty"`
	ContactX float32 `json:"contactX"`
	ContactY float32 `json:"contactY"`
	Blast    bool    `json:"blast,omitempty"`
	Best     uint32  `json:"best"`
	Kills    uint32  `json:"kills"`

	track *track // A Decoder keeps the victim's track here, to fill in Player.
}

// Update lists every rider in view.
type Update struct {
	Type string `json:"type"`
	// Time is Tick in milliseconds.
	Time float64 `json:"time"`
	Tick int64   `json:"tick"`
	// Edge is set once the floor has started to go.
	Edge      *ecs.Edge `json:"edge,omitempty"`
	Items     []Item    `json:"items,omitempty"`
	ItemsGone []uint32  `json:"itemsGone,omitempty"`
	Effects   []Effect  `json:"effects,omitempty"`
	// View is set in a large arena when it changes. Items outside it are gone.
	View *Rect `json:"view,omitempty"`
	// Checksum is set now and then, and covers this update.
	Checksum Checksum `json:"checksum,omitempty"`
	// Players stays last, so that a codec can put it together from parts.
	Players []*Moving `json:"players"`

	// Partial says that other updates of this tick share these Players.
	Partial bool `json:"-"`
}

// Moving is one rider in an update.
type Moving struct {
	Brief
	// NewSegments is like Full.Walls, for the walls finished since the last update.
	NewSegments []float32 `json:"newSegments"`
	Removed     []int32   `json:"removed,omitempty"`
	// OpenX and OpenY are set if the open wall does not start where the last one ends.
	OpenX *float32 `json:"openX,omitempty"`
	OpenY *float32 `json:"openY,omitempty"`
	Tail  *Tail    `json:"tail,omitempty"`
	Traits
	// Behind is how many ticks old this is. Only a client sets it, when a datagram is lost.
	Behind int64 `json:"behind,omitempty"`

	// JSON is where package wirejson keeps this rider's text for Partial updates. Empty it
	// on any change.
	JSON  []byte `json:"-"`
	track *track // An Encoder sets this.
}

// Pong answers a ping.
type Pong struct {
	Type string  `json:"type"`
	Time float64 `json:"time"`
	Tick int64   `json:"tick"`
	// Early is the fewest ticks to spare among the inputs with a tick since the
	// last pong: negative if one was late, nil if there were none.
	Early *int64 `json:"early,omitempty"`
}

// Datagrams says how to reach the server's UDP port. It has Answer for a WebRTC offer,
// and otherwise the rest.
type Datagrams struct {
	Type   string `json:"type"`
	Answer string `json:"answer,omitempty"`
	// Host is empty if it is that of the WebSocket.
	Host   string `json:"host,omitempty"`
	Port   int    `json:"port,omitempty"`
	Secret string `json:"secret,omitempty"`
}
