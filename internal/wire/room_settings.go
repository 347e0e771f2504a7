package wire

import (
	"encoding/json"

	"tronio/ecs"
)

// RoomBasics is the settings that a room has in every mode.
type RoomBasics struct {
	Mode       string `json:"mode"`
	MaxPlayers int    `json:"maxPlayers"`
	Bots       int    `json:"bots"`
	BotLevel   string `json:"botLevel"`
	// Rounds is the number of round wins that take a match.
	Rounds int `json:"rounds"`
	// ArenaSize is 0 to follow the number of players.
	ArenaSize int  `json:"arenaSize"`
	Public    bool `json:"public"`
	Locked    bool `json:"locked"`
	// Teams is 0 for none. Like Scoring, it counts only in a mode with rounds.
	Teams   int    `json:"teams,omitempty"`
	Scoring string `json:"scoring,omitempty"`
	// Relay has the clients run the game, and the server only pass their inputs on.
	Relay bool `json:"relay,omitempty"`
}

// The values of RoomBasics.Scoring: what takes a match.
const (
	ByWins   = "wins"
	ByPoints = "points"
)

// RoomSettings is what a host decides. In JSON the Options stand beside the other fields.
type RoomSettings struct {
	RoomBasics
	// Options has every switch of the server's modes, and any other option of the room's own mode
	// that has been set.
	Options ecs.Values
}

// MarshalJSON implements json.Marshaler.
func (s RoomSettings) MarshalJSON() ([]byte, error) { return s.Options.MarshalBeside(s.RoomBasics) }

// UnmarshalJSON implements json.Unmarshaler.
func (s *RoomSettings) UnmarshalJSON(text []byte) error {
	s.Options, _ = ecs.ValuesBeside[RoomBasics](text)
	return json.Unmarshal(text, &s.RoomBasics)
}

// RoomChange is some room settings, unchecked. What it leaves out stays as it is.
type RoomChange struct {
	Mode       *string `json:"mode"`
	MaxPlayers *int    `json:"maxPlayers"`
	Bots       *int    `json:"bots"`
	BotLevel   *string `json:"botLevel"`
	Rounds     *int    `json:"rounds"`
	ArenaSize  *int    `json:"arenaSize"`
	Public     *bool   `json:"public"`
	Locked     *bool   `json:"locked"`
	Teams      *int    `json:"teams"`
	Scoring    *string `json:"scoring"`
	Relay      *bool   `json:"relay"`

	// Options are its other fields that are numbers or booleans, and Others the names of the rest.
	Options ecs.Values `json:"-"`
	Others  []string   `json:"-"`
	// Strict makes a name that is no setting or option an error.
	Strict bool `json:"-"`
}

// plainChange is RoomChange without its JSON methods.
type plainChange RoomChange

// MarshalJSON implements json.Marshaler.
func (c RoomChange) MarshalJSON() ([]byte, error) { return c.Options.MarshalBeside(plainChange(c)) }

// UnmarshalJSON implements json.Unmarshaler.
func (c *RoomChange) UnmarshalJSON(text []byte) error {
	c.Options, c.Others = ecs.ValuesBeside[RoomChange](text)
	return json.Unmarshal(text, (*plainChange)(c))
}
