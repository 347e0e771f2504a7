package room

import (
	"cmp"
	"maps"
	"slices"

	"tronio/internal/lobby"
	"tronio/internal/wire"
)

// messageBuffers has the latest room message, and the storage in which the next is drafted.
type messageBuffers struct {
	sent  *wire.Room
	draft wire.Room
}

// Members returns the seats, bots included, in order of arrival.
func (r *Room) Members() []wire.Member { return r.appendMembers([]wire.Member{}) }

// Standings returns what the room's matches add up to.
func (r *Room) Standings() []wire.Standing { return r.lobby.AppendStandings(nil) }

func (r *Room) appendMembers(members []wire.Member) []wire.Member {
	for _, p := range r.lobby.Players() {
		members = append(members, r.member(p))
	}
	return members
}

func (r *Room) member(p *lobby.Player) wire.Member {
	tally := r.game.Tally(p.ID)
	m := r.lobby.Member(p)
	m.Wins = tally.Score.Wins
	m.Kills = tally.Score.Kills
	m.RoundKills = tally.RoundKills
	m.Points = tally.Points
	m.Autopilot = tally.Autopilot
	return m
}

// refreshMessage gives the feed a new room message if anything in it has changed.
// Comparing, where flags would be cheaper, means that no change can be forgotten.
func (r *Room) refreshMessage() {
	if r.config.Kind == DropIn {
		return
	}
	d := r.draftMessage()
	if sent := r.message.sent; sent != nil && sameMessage(sent, d) {
		sent.Tick = d.Tick
		return
	}
	sent := *d
	sent.Members = append([]wire.Member{}, d.Members...)
	sent.Sides = slices.Clone(d.Sides)
	sent.Spectators = append([]wire.Spectator{}, d.Spectators...)
	sent.Standings = append([]wire.Standing{}, d.Standings...)
	r.message.sent = &sent
	r.feed.SetRoom(&sent)
}

func (r *Room) draftMessage() *wire.Room {
	status := r.game.Status()
	settings := r.lobby.Settings()
	d := &r.message.draft
	*d = wire.Room{
		Type: wire.TypeRoom, Tick: status.Tick, Options: settings.Options,
		RoomState: wire.RoomState{
			Code: r.config.Code, RoomBasics: settings.RoomBasics, Quick: r.config.Kind == Quick, VotesNeeded: r.lobby.VotesNeeded(),
			Phase: status.Phase, Round: status.Round, EndsTick: cmp.Or(status.EndsTick, r.lobby.StartsAt()),
			WinnerID: status.WinnerID, WinnerTeam: status.WinnerTeam, Target: status.Target,
			Decided: status.Phase == wire.PhaseRoundOver && (status.Decided || !r.lobby.CanStart()),
		},
		Members:    r.appendMembers(d.Members[:0]),
		Sides:      r.game.Sides(d.Sides[:0]),
		Spectators: r.lobby.AppendSpectators(d.Spectators[:0]),
		Standings:  r.lobby.AppendStandings(d.Standings[:0]),
	}
	if status.Decided || !status.InMatch && !status.Endless {
		d.Result = r.lobby.LastResult()
	}
	acting, awaited := r.lobby.Host()
	if acting != nil {
		d.HostID = acting.ID
	}
	if awaited != nil {
		d.OwnerID = awaited.ID
	}
	return d
}

// sameMessage reports whether two differ in no more than their ticks.
func sameMessage(a, b *wire.Room) bool {
	return a.RoomState == b.RoomState && a.Result == b.Result && maps.Equal(a.Options, b.Options) &&
		slices.Equal(a.Members, b.Members) && slices.Equal(a.Sides, b.Sides) &&
		slices.Equal(a.Spectators, b.Spectators) && slices.Equal(a.Standings, b.Standings)
}
