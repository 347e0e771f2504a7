package transport

import (
	"encoding/json"
	"errors"
	"fmt"

	"tronio/internal/room"
	"tronio/internal/wire"
)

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
