package transport

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"tronio/internal/lobby"
	"tronio/internal/room"
	"tronio/internal/wire"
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
	// AllowReconnect is asked likewise before a token or a device resumes a seat. For a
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

// Room is a handle on a room. Its methods are safe from any goroutine, at any time.
type Room struct{ runner *runner }

// ErrRoomClosed is returned for a room that has ended.
var ErrRoomClosed = errors.New("the room has closed")

// Name returns what the log and profiles call the room: its code, if it has one.
func (r *Room) Name() string { return r.runner.name }

// Code returns the room's code, or "" for a drop-in arena.
func (r *Room) Code() string { return r.runner.listing.Load().Code }

// Relayed reports whether the room is a relay room just now. The players of such a room run its game, so
// its scores and results are only what most of them report.
func (r *Room) Relayed() bool { return r.runner.relayed.Load() }

// Players returns the seats as they are now, bots included, in order of arrival. A
// room that has ended has none.
func (r *Room) Players() []Player {
	var members []wire.Member
	if !r.runner.do(func() { members = r.runner.room.Members() }) {
		return nil
	}
	return playersOf(members)
}

// Standings returns what the room's matches add up to so far, by points and then by wins. A room
// that has ended has none, so keep those of Results.
func (r *Room) Standings() []Standing {
	var lines []wire.Standing
	if !r.runner.do(func() { lines = r.runner.room.Standings() }) {
		return nil
	}
	return standingsOf(lines)
}

// Send sends {"type":"event","name":name,"data":data} to everyone in the room. With
// data encoded as by encoding/json, the two may take 4 KiB. The page shows data that
// is a string as a notice.
func (r *Room) Send(name string, data any) error {
	encoded, err := json.Marshal(data)
	if err != nil {
		return err
	}
	if size := len(name) + len(encoded); size > maxMessageBytes {
		return fmt.Errorf("the event has %d bytes, and may have %d", size, maxMessageBytes)
	}
	return r.do(func(state *room.Room) { state.Announce(&wire.Event{Type: wire.TypeEvent, Name: name, Data: encoded}) })
}

// EndMatch ends the match under way, with the scores as its result. A classic or
// snake room with a code goes to its lobby. Anywhere else it does nothing.
func (r *Room) EndMatch() error { return r.do((*room.Room).EndMatch) }

func (r *Room) do(f func(*room.Room)) error {
	if !r.runner.do(func() { f(r.runner.room) }) {
		return ErrRoomClosed
	}
	return nil
}

func playerOf(m wire.Member) Player {
	return Player{
		ID: m.ID, Name: m.Name, Color: m.Color, Bot: m.Bot, Connected: m.Connected,
		Wins: int(m.Wins), Kills: int(m.Kills), Points: int(m.Points), Team: m.Team, Seat: m.Seat,
	}
}

func playersOf(members []wire.Member) (players []Player) {
	for _, m := range members {
		players = append(players, playerOf(m))
	}
	return players
}
