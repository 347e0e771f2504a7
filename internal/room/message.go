package room

import (
	"tronio/internal/lobby"
	"tronio/internal/wire"
)

// Members returns the seats, bots included, in order of arrival.
func (r *Room) Members() []wire.Member {
	members := []wire.Member{}
	for _, p := range r.lobby.Players() {
		members = append(members, r.member(p))
	}
	return members
}

// Standings returns what the room's matches add up to.
func (r *Room) Standings() []wire.Standing { return r.lobby.AppendStandings(nil) }

func (r *Room) member(p *lobby.Player) wire.Member {
	m := r.lobby.Member(p)
	tally := r.game.Tally(p.ID)
	tally.Describe(&m)
	return m
}

// refreshMessage offers the feed the room message as it is now.
func (r *Room) refreshMessage() {
	if r.config.Kind == DropIn {
		return
	}
	r.draftLobby(&r.draft)
	r.game.Describe(&r.draft)
	r.feed.OfferRoom(&r.draft)
}

// draftLobby replaces a room message with the lobby's part of one, in the same storage.
func (r *Room) draftLobby(d *wire.Room) {
	status := r.game.Status()
	settings := r.lobby.Settings()
	*d = wire.Room{
		Type: wire.TypeRoom, Options: settings.Options,
		RoomState: wire.RoomState{
			Code: r.config.Code, RoomBasics: settings.RoomBasics, Quick: r.config.Kind == Quick, VotesNeeded: r.lobby.VotesNeeded(),
			EndsTick: r.lobby.StartsAt(), Decided: status.Phase == wire.PhaseRoundOver && !r.lobby.CanStart(),
		},
		Members:    d.Members[:0],
		Sides:      d.Sides[:0],
		Spectators: r.lobby.AppendSpectators(d.Spectators[:0]),
		Standings:  r.lobby.AppendStandings(d.Standings[:0]),
	}
	for _, p := range r.lobby.Players() {
		d.Members = append(d.Members, r.lobby.Member(p))
	}
	if status.Decided || !status.Playing() {
		d.Result = r.lobby.LastResult()
	}
	acting, awaited := r.lobby.Host()
	if acting != nil {
		d.HostID = acting.ID
	}
	if awaited != nil {
		d.OwnerID = awaited.ID
	}
}
