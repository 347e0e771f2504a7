package room

import (
	"cmp"
	"maps"
	"slices"

	"tronio/internal/wire"
)

// Members returns the seats, bots included, in order of arrival.
func (r *Room) Members() []wire.Member {
	members := make([]wire.Member, len(r.players))
	for i, p := range r.players {
		members[i] = r.member(p)
	}
	return members
}

func (r *Room) member(p *player) wire.Member {
	score := r.score(p)
	bot := p.role == computer
	return wire.Member{
		ID: p.id, Name: p.name, Color: p.color, Bot: bot, Ready: p.ready || bot, Connected: p.viewer != nil || bot,
		Wins: score.Wins, Kills: score.Kills, RoundKills: score.Kills - p.killsBefore, Autopilot: r.onAutopilot(p),
	}
}

// refreshRoomMessage brings r.lastBroadcast.room up to date, and reports whether it changed.
// Comparing, where flags would be cheaper, means that no change can be forgotten.
func (r *Room) refreshRoomMessage() bool {
	state := wire.RoomState{
		Code: r.config.Code, RoomBasics: r.settings.RoomBasics, Quick: r.config.Kind == Quick,
		Phase: r.phase(), Round: r.world.Match.Round, WinnerID: r.flow.winnerID,
		EndsTick: cmp.Or(r.world.Match.Until, r.lobby.startsAt()),
	}
	if r.lobby.host != nil {
		state.HostID = r.lobby.host.id
	}
	message := &r.lastBroadcast.room
	message.Tick = r.world.Tick
	sameMembers := slices.EqualFunc(r.players, message.Members, func(p *player, m wire.Member) bool { return r.member(p) == m })
	if sameMembers && state == message.RoomState && maps.Equal(r.settings.Options, message.Options) {
		return false
	}
	*message = wire.Room{Type: wire.TypeRoom, Tick: r.world.Tick, RoomState: state, Options: r.settings.Options, Members: r.Members()}
	return true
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
	census := r.Census()
	l := Listing{Seats: census.Seats, Places: census.Places, Summary: wire.Summary{
		Code: r.config.Code, Mode: r.settings.Mode, Phase: r.phase(),
		Players: census.People, MaxPlayers: r.settings.MaxPlayers, Locked: r.settings.Locked,
	}}
	if r.flow.next == toLobby {
		l.Phase = wire.PhaseLobby // an empty room makes the move only when somebody comes
	}
	if r.lobby.host != nil {
		l.Host = r.lobby.host.name
	}
	l.Listed = r.settings.Public && !l.Locked && len(r.viewers) > r.spectators
	return l
}
