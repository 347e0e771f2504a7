package wire

import (
	"encoding/json"
	"slices"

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

	// Sides are the teams of the match under way, best first.
	Sides      []Side      `json:"sides,omitempty"`
	Spectators []Spectator `json:"spectators,omitzero"`
	Standings  []Standing  `json:"standings,omitzero"`
	// Result is that of the last match, from when it is decided until the next starts.
	Result *Result `json:"result,omitempty"`
}

// wellFormed reports whether every team in the message is one that clients have a name for.
func (r *Room) wellFormed() bool {
	teams := []int{r.Teams, r.WinnerTeam}
	for i := range r.Members {
		teams = append(teams, r.Members[i].Team)
	}
	for _, side := range r.Sides {
		teams = append(teams, side.Team)
	}
	if r.Result != nil {
		teams = r.Result.appendTeams(teams)
	}
	return slices.Min(teams) >= 0 && slices.Max(teams) <= MaxTeams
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

	WinnerTeam int `json:"winnerTeam,omitempty"`
	// Target is the round wins or the points that take the match under way.
	Target uint32 `json:"target,omitempty"`
	// Decided is set in a roundOver that no round will follow.
	Decided bool `json:"decided,omitempty"`
	// Again is set in a roundOver that has no outcome: the world of the next round was lost, and that round is played again.
	Again bool `json:"again,omitempty"`
	// OwnerID is set while the host only stands in for that player.
	OwnerID string `json:"ownerId,omitempty"`
	// VotesNeeded is how many votes remove a player, in a room with no host.
	VotesNeeded int `json:"votesNeeded,omitempty"`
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

	Shape Shape `json:"shape,omitempty"`
	// Team counts from 1, and is 0 without teams.
	Team int `json:"team,omitempty"`
	// Points are those of this match.
	Points uint32 `json:"points,omitempty"`
	// Person is the same for all that one device is in this room, and means nothing elsewhere.
	Person string `json:"person,omitempty"`
	// Seat is above 0 for a player who shares another's screen.
	Seat int `json:"seat,omitempty"`
	// Idle is set for a person whom a start no longer waits for.
	Idle bool `json:"idle,omitempty"`
	// Votes is how many want this player removed.
	Votes int `json:"votes,omitempty"`
}

// Spectator is somebody who watches a room with a code.
type Spectator struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Person    string `json:"person"`
	Connected bool   `json:"connected"`
	// TV is set for a screen that shows the whole arena to the people around it.
	TV bool `json:"tv,omitempty"`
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
	// Result is that of the last match. The list of public rooms leaves it out.
	Result *Result `json:"result,omitempty"`
}

// Chat is one line from a player.
type Chat struct {
	Type  string `json:"type"`
	ID    string `json:"id"`
	Name  string `json:"name"`
	Color string `json:"color"`
	Text  string `json:"text"`
	// Person is as in Member. Number counts a room's lines from 1.
	Person string `json:"person"`
	Number int64  `json:"number"`
}

// ChatHistory is the latest lines that somebody who has come back has been there for.
type ChatHistory struct {
	Type  string `json:"type"`
	Lines []Chat `json:"lines"`
}

// Notice is news of a room, in words.
type Notice struct {
	Type string `json:"type"`
	Code string `json:"code"`
	Text string `json:"text"`
}

// Codes of a notice.
const (
	NoticeHost    = "host"    // Somebody else is host.
	NoticeFull    = "full"    // For the host: somebody found no seat.
	NoticeVote    = "vote"    // Somebody wants a player removed.
	NoticeRemoved = "removed" // The host or a vote has removed somebody.

	NoticeAnnouncement = "announcement" // The server's operator has written this.
)

// Event comes from a program that embeds the server.
type Event struct {
	Type string          `json:"type"`
	Name string          `json:"name"`
	Data json.RawMessage `json:"data"`
}
