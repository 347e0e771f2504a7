package wire

import "strconv"

// Result is the record of a match. Nothing changes one once it is made.
type Result struct {
	Mode    string `json:"mode"`
	Scoring string `json:"scoring"`
	// Target is the round wins or the points that would take the match, and Rounds how many were started.
	Target uint32 `json:"target"`
	Rounds uint32 `json:"rounds"`
	Ending string `json:"ending"`
	// WinnerID is empty if nobody led alone. With teams it is the best player of WinnerTeam.
	WinnerID   string `json:"winnerId,omitempty"`
	WinnerTeam int    `json:"winnerTeam,omitempty"`
	// Players are all who rode in it, and Sides the teams if there were any. Both are best first.
	Players []PlayerResult `json:"players"`
	Sides   []Side         `json:"sides,omitempty"`
}

// The values of Result.Ending.
const (
	EndedByTarget   = "target"
	EndedByDraws    = "draws"    // Nobody won three rounds in a row.
	EndedByWalkover = "walkover" // No rival was left.
	EndedByServer   = "ended"    // A program that embeds the server ended it.
)

// PlayerResult is one player's line.
type PlayerResult struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Color string `json:"color"`
	Shape Shape  `json:"shape,omitempty"`
	Bot   bool   `json:"bot,omitempty"`
	Team  int    `json:"team,omitempty"`
	// Place counts from 1, and players who are level share one. With teams it is the team's.
	Place  int    `json:"place"`
	Points uint32 `json:"points"`
	Wins   uint32 `json:"wins"`
	Kills  uint32 `json:"kills"`
	// Left is set for a person who went before the match was decided. Those come last.
	Left bool `json:"left,omitempty"`
}

// Side is how one team stands in a match.
type Side struct {
	Team   int    `json:"team"`
	Place  int    `json:"place"`
	Points uint32 `json:"points"`
	Wins   uint32 `json:"wins"`
}

// Won reports whether a line is that of the winner, or of a player who won with its team.
func (r *Result) Won(line *PlayerResult) bool {
	return !line.Left && (line.ID == r.WinnerID || line.Team != 0 && line.Team == r.WinnerTeam)
}

func (r *Result) appendTeams(teams []int) []int {
	for i := range r.Players {
		teams = append(teams, r.Players[i].Team)
	}
	for _, line := range r.Sides {
		teams = append(teams, line.Team)
	}
	return append(teams, r.WinnerTeam)
}

// Standing is what one player's matches in a room add up to.
type Standing struct {
	// ID is empty while the player has no seat.
	ID    string `json:"id,omitempty"`
	Name  string `json:"name"`
	Color string `json:"color"`
	Bot   bool   `json:"bot,omitempty"`
	// Wins counts matches, not rounds.
	Points  uint32 `json:"points"`
	Wins    uint32 `json:"wins"`
	Matches uint32 `json:"matches"`
}

// Goal words what takes a match, such as "3 wins" or "35 points".
func Goal(scoring string, target uint32) string {
	unit := " win"
	if scoring == ByPoints {
		unit = " point"
	}
	if target != 1 {
		unit += "s"
	}
	return strconv.Itoa(int(target)) + unit
}
