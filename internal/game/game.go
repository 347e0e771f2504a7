// Package game plays a room's matches: it takes players and their inputs, drives the bots, steps the
// world and keeps the score. It knows players by their IDs, and nothing of devices or connections.
package game

import (
	"tronio/ecs"
	"tronio/internal/wire"
	"tronio/systems"
)

// Game is what a room needs of its play. [Referee] runs one. In a relay room each client has a
// Referee, and the server only a [Ledger] of what they report.
//
// Riders and worlds come and go only between updates, so that every slot in a delta has its player.
// Call Begin, Stop and NextRound only then. Enter and Leave take effect then by themselves.
type Game interface {
	// Enter adds a player, who rides at once in endless play, and otherwise from the next round.
	Enter(player Player)
	Leave(ids ...string)
	// SetAbsent says whether a person is away. In a match, a bot rides for them meanwhile.
	SetAbsent(id string, absent bool)
	// Input takes a person's steering, action or request to respawn.
	Input(id string, request wire.Request)

	// Begin starts a match or endless play, with all who have entered as they now look.
	Begin(settings wire.RoomSettings, players []Player)
	// Stop clears the arena for the lobby.
	Stop(settings wire.RoomSettings)
	// NextRound must be called when Status.RoundIsDue.
	NextRound(settings wire.RoomSettings)
	// Conclude ends a match, with the scores as its result.
	Conclude()
	// Step runs one tick, and returns the delta if that completes one.
	Step() *ecs.Delta

	// Now returns the latest tick.
	Now() int64
	Status() Status
	Tally(id string) Tally
	// Describe adds how play stands to a room message that has the lobby's part.
	Describe(room *wire.Room)
	// Save returns all that Restore needs, or without the world just the scores.
	Save(withWorld bool) (Saved, map[string]SavedPlayer)
	// Restore makes a new game the one that was saved, with every person absent. The players have the
	// IDs that are the keys of saved, and result is for a save with no Scores. If it cannot read the
	// world it says why, and keeps the scores as from a checkpoint.
	Restore(s *Saved, players []Player, saved map[string]SavedPlayer, result *wire.Result) error
}

// Player is somebody who takes part, as everybody sees them.
type Player struct {
	ID, Name, Color string
	Shape           wire.Shape
	Bot             bool
	// Team counts from 1, and is 0 without teams.
	Team int
	// Account is the same for a player who leaves and comes back under another ID.
	Account string
	// Holds has the player's first rider wait at its spawn, in endless play.
	Holds bool
}

// Config describes a game.
type Config struct {
	Modes systems.Modes
	// Seed decides spawns and the bots' choices.
	Seed uint64
	// Tick is the one after which the game starts.
	Tick int64
	// Instrument, if set, is shown each new simulation, and may wrap its systems.
	Instrument func(*systems.Simulation)
	// Journal, if set, is told all that the game does to its worlds.
	Journal Journal
	// BotTimer, if set, limits the bots' thinking. Without one, play follows from Seed and the inputs alone.
	BotTimer BotTimer
	Observer Observer
}

// Observer is told of outcomes on the tick on which they happen.
type Observer interface {
	// Finished is the end of a life, in a crash or by winning the round.
	Finished(id string, finish Finish)
	// Benched is a person who has lost their rider for doing nothing.
	Benched(id string)
	// Decided gives a match's result, and the Account of each of its players.
	Decided(result *wire.Result, accounts []string)
	// Ended comes after Decided, once the last round's pause is over.
	Ended()
}

// Finish is how a life ended. Round is 0 in a mode with none.
type Finish struct {
	Round    uint32
	Won      bool
	KillerID string
}

// Status is where play has got to.
type Status struct {
	Tick  int64
	Phase string
	// Endless is set during play in a mode with no rounds, and InMatch during a match in rounds.
	Endless, InMatch bool
	Round            uint32
	// EndsTick is when the phase ends, or 0 if that is not known.
	EndsTick int64
	// These won the round in its pause, and the match after it.
	WinnerID   string
	WinnerTeam int
	// Target is the round wins or the points that take the match.
	Target uint32
	// Decided is set once the match has its result.
	Decided bool
	// RoundIsDue is set when the pause after a round ends within the coming update.
	RoundIsDue bool
}

// Tally is how one player stands.
type Tally struct {
	// Score has the points of the latest life, and Points those of the match.
	Score              ecs.Score
	Points, RoundKills uint32
	// Alive is set while the player's rider is. Autopilot is set while a bot rides for a person.
	Alive, Autopilot bool
	// Awaited is set if the player is about to get a rider, and Benched if it was taken for doing nothing.
	Awaited, Benched bool
}

// Describe puts it in a player's line of a room message.
func (t *Tally) Describe(m *wire.Member) {
	m.Wins = t.Score.Wins
	m.Kills = t.Score.Kills
	m.RoundKills = t.RoundKills
	m.Points = t.Points
	m.Autopilot = t.Autopilot
}
