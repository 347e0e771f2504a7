package transport

import (
	"cmp"
	"slices"

	"tronio/internal/room"
	"tronio/internal/wire"
)

// Results is the end of a match.
type Results struct {
	// Mode is the name of the mode. Scoring is what took the match: round "wins", or "points".
	Mode, Scoring string
	// WinnerID is empty if nobody led alone. With teams it is the best player of WinnerTeam,
	// which is 0 otherwise.
	WinnerID   string
	WinnerTeam int
	// Rounds is how many were started.
	Rounds int
	// Players are those seated when the match was decided, with the most wins first,
	// and then the most kills.
	Players []Player
	// Places are all who rode in the match, as the players saw them ranked.
	Places []Placing
	// Teams are best first, and there are none in a match without teams.
	Teams []Team
	// Standings are the room's, with this match counted.
	Standings []Standing
}

// Placing is where one player came in a match.
type Placing struct {
	Player
	// Place counts from 1, and players who are level share one. With teams it is the team's.
	Place int
	// Won is set for the winner, and for each player of the winning team who stayed.
	Won bool
	// Left is set for a person who went before the end. Those come last.
	Left bool
}

// Team is where one team came in a match.
type Team struct {
	// Number is as in Player.Team, and Wins counts rounds.
	Number, Place, Points, Wins int
}

// Standing is what one player's matches in a room add up to. It waits for a person who leaves.
type Standing struct {
	// PlayerID is empty while the player has no seat.
	PlayerID string
	// Name is what a stranger typed. Show it only as text.
	Name, Color string
	Bot         bool
	// Wins counts matches, not rounds.
	Points, Wins, Matches int
}

func resultsOf(ending *room.Event) Results {
	record := ending.Result
	results := Results{
		Mode: record.Mode, Scoring: record.Scoring, WinnerID: record.WinnerID, WinnerTeam: record.WinnerTeam, Rounds: int(record.Rounds),
		Players: playersOf(ending.Members), Standings: standingsOf(ending.Standings),
	}
	slices.SortStableFunc(results.Players, func(a, b Player) int { return cmp.Or(b.Wins-a.Wins, b.Kills-a.Kills) })

	for _, line := range record.Players {
		player := Player{
			ID: line.ID, Name: line.Name, Color: line.Color, Bot: line.Bot,
			Wins: int(line.Wins), Kills: int(line.Kills), Points: int(line.Points), Team: line.Team,
		}
		if i := slices.IndexFunc(ending.Members, func(m wire.Member) bool { return m.ID == line.ID }); i >= 0 {
			player.Connected = ending.Members[i].Connected
			player.Seat = ending.Members[i].Seat
		}
		results.Places = append(results.Places, Placing{Player: player, Place: line.Place, Won: record.Won(&line), Left: line.Left})
	}
	for _, side := range record.Sides {
		results.Teams = append(results.Teams, Team{Number: side.Team, Place: side.Place, Points: int(side.Points), Wins: int(side.Wins)})
	}
	return results
}

func standingsOf(lines []wire.Standing) (standings []Standing) {
	for _, line := range lines {
		standings = append(standings, Standing{
			PlayerID: line.ID, Name: line.Name, Color: line.Color, Bot: line.Bot,
			Points: int(line.Points), Wins: int(line.Wins), Matches: int(line.Matches),
		})
	}
	return standings
}
