package wire

import "encoding/json"

// Modes of a room.
const (
	Classic = "classic"
	Party   = "party"
	Snake   = "snake"
)

// Phases of a room.
const (
	PhaseLobby     = "lobby"
	PhaseCountdown = "countdown"
	PhaseRound     = "round"
	PhaseRoundOver = "roundOver"
	PhaseMatchOver = "matchOver"
)

// RoomSettings is what a host decides.
type RoomSettings struct {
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

	// These switch the moves and pickups of party.
	Jump   bool `json:"jump"`
	Dash   bool `json:"dash"`
	Hammer bool `json:"hammer"`
	Anchor bool `json:"anchor"`
	Gun    bool `json:"gun"`
	Bomb   bool `json:"bomb"`
}

// RoomChange is some room settings, unchecked. A nil field stays as it is.
type RoomChange struct {
	Mode       *string `json:"mode"`
	MaxPlayers *int    `json:"maxPlayers"`
	Bots       *int    `json:"bots"`
	BotLevel   *string `json:"botLevel"`
	Rounds     *int    `json:"rounds"`
	ArenaSize  *int    `json:"arenaSize"`
	Public     *bool   `json:"public"`
	Locked     *bool   `json:"locked"`
	Jump       *bool   `json:"jump"`
	Dash       *bool   `json:"dash"`
	Hammer     *bool   `json:"hammer"`
	Anchor     *bool   `json:"anchor"`
	Gun        *bool   `json:"gun"`
	Bomb       *bool   `json:"bomb"`
}

// Room describes a room with a code to the people in it.
type Room struct {
	Type string `json:"type"`
	Tick int64  `json:"tick"`
	RoomState
	Members []Member `json:"members"`
}

// RoomState is the part of a Room that == can compare.
type RoomState struct {
	Code string `json:"code"`
	RoomSettings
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
