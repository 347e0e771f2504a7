package transport

import (
	"context"

	"tronio/internal/lobby"
)

// Hooks let a program that embeds the server follow and steer its rooms, drop-in
// arenas included. Any may be nil.
//
// No hook runs on a room's own goroutine, so none can stall a game, and one that
// panics is logged and harms nothing. The hooks that return nothing are called one
// at a time for each room, in the order of events; those of different rooms run
// concurrently. If they fall 4,096 events behind, further events are dropped and
// logged, but RoomDisposed always comes.
//
// Only people cause the Player hooks, never bots or spectators.
type Hooks struct {
	// RoomCreated is a room's first call, and RoomDisposed its last.
	RoomCreated, RoomDisposed func(*Room)
	// PlayerJoined is called for a new seat, and PlayerReconnected when a token or a
	// device resumes one.
	PlayerJoined, PlayerReconnected func(*Room, Player)
	// PlayerLeft is called when a seat goes, and not when its socket merely drops.
	PlayerLeft func(*Room, Player, LeaveReason)
	// PlayerFinished is called when a life ends: in a crash, or by winning the round.
	PlayerFinished func(*Room, Player, Finish)
	// MatchEnded is called when a match has a result. One that the host stops has none.
	// If nobody is connected by then, it comes before the last seat goes.
	MatchEnded func(*Room, Results)

	// AllowLateJoin is asked before a login, or one more player on a screen, gets in during
	// a match. Only that request waits. An error refuses it, and the person is shown the
	// error's text. So does a panic, or no answer before ctx ends after three seconds, with
	// a general text. For a login, ctx also ends if its socket closes.
	AllowLateJoin func(ctx context.Context, room *Room, newcomer Newcomer) error
	// AllowReconnect is asked, as AllowLateJoin is, before a token or a device resumes a seat. For a
	// screen with several players it is asked about the first. A refusal leaves the seat as
	// it was, and a login that had no token for it goes on as a newcomer.
	AllowReconnect func(ctx context.Context, room *Room, player Player) error
}

// Player is a seat in a room, at one moment.
type Player struct {
	// ID is the same as in the messages to clients.
	ID string
	// Name is what a stranger typed. Show it only as text.
	Name string
	// Color is "#rrggbb". With teams it is the team's.
	Color          string
	Bot, Connected bool
	// Wins and Kills count from the start of the match, or else from joining.
	Wins, Kills int
	// Points are those of the match, for rivals outlived and for kills.
	Points int
	// Team counts from 1, and is 0 without teams.
	Team int
	// Seat is above 0 for a player who shares the screen of another.
	Seat int
}

// Newcomer is somebody who asks to come in.
type Newcomer struct {
	// Name is cleaned like any name. It is empty if one would be made up.
	Name      string
	Spectator bool
}

// LeaveReason says why a seat went.
type LeaveReason string

// The reasons for leaving.
const (
	LoggedOut LeaveReason = lobby.LoggedOut
	// TimedOut means that the socket dropped, and nobody resumed the seat.
	TimedOut   LeaveReason = lobby.TimedOut
	Kicked     LeaveReason = lobby.WasKicked
	RoomClosed LeaveReason = "closed"
)

// Finish is the end of one life.
type Finish struct {
	// Round counts from 1. It is 0 in a mode with no rounds.
	Round int
	// Won is set for the last rider alive in a round.
	Won   bool
	Score int
	// KillerID owns the wall that was hit. It is empty for the border, and for a win.
	KillerID string
}
