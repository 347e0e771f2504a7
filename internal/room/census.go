package room

import (
	"slices"

	"tronio/internal/lobby"
	"tronio/internal/wire"
)

// Census counts what is in a room.
type Census struct {
	// People have a seat, whether or not they are connected.
	People, Bots, Spectators, Walls int
	// Resyncs counts the snapshots ever served other than for a login.
	Resyncs int
}

// Census returns the present counts.
func (r *Room) Census() Census {
	census := Census{
		People: r.lobby.People(), Bots: len(r.lobby.Players()) - r.lobby.People(), Spectators: r.lobby.Spectators(), Resyncs: r.feed.Resyncs(),
	}
	if arena := r.arena(); arena != nil {
		census.Walls = arena.World.WallCount()
	}
	return census
}

// Listing is how a room looks from outside.
type Listing struct {
	wire.Summary
	// Listed is whether it belongs in the list of public rooms.
	Listed bool
	// Seats and Places are those that a newcomer could take, to play and to watch from.
	Seats, Places int
}

// Listing returns the room as it looks now.
func (r *Room) Listing() Listing {
	settings := r.lobby.Settings()
	l := Listing{
		Seats:  settings.MaxPlayers - r.lobby.People(),
		Places: lobby.MaxSpectators - r.lobby.Spectators(),
		Summary: wire.Summary{
			Code: r.config.Code, Mode: settings.Mode, Phase: r.game.Status().Phase,
			Players: r.lobby.People(), MaxPlayers: settings.MaxPlayers, Locked: settings.Locked, Result: r.lobby.LastResult(),
		},
	}
	if r.next == toLobby {
		l.Phase = wire.PhaseLobby // An empty room makes the move only when somebody comes.
	}
	host, _ := r.lobby.Host()
	if host != nil {
		l.Host = host.Name
	}
	receives := func(g *lobby.Guest) bool { return g.Connected && (!g.Spectator || g.Lead() == host) }
	l.Listed = settings.Public && !settings.Relay && !l.Locked && slices.ContainsFunc(r.lobby.Guests(), receives)
	return l
}
