package wire

import (
	"encoding/json"

	"tronio/ecs"
)

// Phases of a room.
const (
	PhaseLobby     = "lobby"
	PhaseCountdown = "countdown"
	PhaseRound     = "round"
	PhaseRoundOver = "roundOver"
	PhaseMatchOver = "matchOver"
)

// Room describes a room with a code to the people in it.
type Room struct {
	Type string `json:"type"`
	Tick int64  `json:"tick"`
	RoomState
	// Options are those of RoomSettings, and stand beside the other fields in JSON.
	Options ecs.Values `json:"-"`
	Members []Member   `json:"members"`
}

// plainRoom is Room without its JSON methods.
type plainRoom Room

// MarshalJSON implements json.Marshaler.
func (r Room) MarshalJSON() ([]byte, error) { return r.Options.MarshalBeside(plainRoom(r)) }

// UnmarshalJSON implements json.Unmarshaler.
func (r *Room) UnmarshalJSON(text []byte) error {
	r.Options, _ = ecs.ValuesBeside[Room](text)
	return json.Unmarshal(text, (*plainRoom)(r))
}

// RoomState is the part of a Room that == can compare.
type RoomState struct {
	Code string `json:"code"`
	RoomBasics
	Quick    bool   `json:"quick"`
	HostID   string `json:"hostId"`
	Phase    string `json:"phase"`
	Round    uint32 `json:"round"`
	EndsTick int64  `json:"endsTick,omitempty"`
	WinnerID string `json:"winnerId,omitempty"`
}

// Member is one seat.
type Member struct {
	ID         string `json:"id"`
	Name       string `json:"name"`
	Color      string `json:"color"`
	Bot        bool   `json:"bot"`
	Ready      bool   `json:"ready"`
	Connected  bool   `json:"connected"`
	Wins       uint32 `json:"wins"`
	Kills      uint32 `json:"kills"`
	RoundKills uint32 `json:"roundKills"`
	// Autopilot is set while a bot rides for a missing person.
	Autopilot bool `json:"autopilot"`
}

// Summary describes a room to people who are not in it.
type Summary struct {
	Code       string `json:"code"`
	Mode       string `json:"mode"`
	Phase      string `json:"phase"`
	Host       string `json:"host"`
	Players    int    `json:"players"`
	MaxPlayers int    `json:"maxPlayers"`
	Locked     bool   `json:"locked"`
}

// Chat is one line from a player.
type Chat struct {
	Type  string `json:"type"`
	ID    string `json:"id"`
	Name  string `json:"name"`
	Color string `json:"color"`
	Text  string `json:"text"`
}

// Event comes from a program that embeds the server.
type Event struct {
	Type string          `json:"type"`
	Name string          `json:"name"`
	Data json.RawMessage `json:"data"`
}
