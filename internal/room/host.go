package room

import (
	"maps"
	"slices"

	"tronio/ecs"
	"tronio/internal/wire"
)

// maxKicked is how many kicked tokens a room remembers.
const maxKicked = 256

func (r *Room) receiveFromHost(p *player, request wire.Request) *wire.Error {
	if p != r.lobby.host {
		return wire.Errorf(wire.NotHost, "Only the host can do that. Mark yourself ready to call for a start.")
	}
	switch request.Kind {
	case wire.KindStart:
		if r.playing() && r.flow.next != toLobby {
			return wire.Errorf(wire.NotNow, "The game has started already.")
		}
		if !r.canStart() {
			return wire.Errorf(wire.NotNow, "A match needs two riders. Invite a friend or add a bot.")
		}
		return r.askForRestart(begin)
	case wire.KindStop:
		return r.askForRestart(toLobby)
	case wire.KindConfigure:
		return r.configure(request.Change)
	case wire.KindKick:
		return r.kick(request.Target)
	}
	return nil
}

// restartPace limits a host's starts and stops, each of which makes a world and perhaps a journal.
var restartPace = pace{burst: 10, every: 2 * ecs.TickRate}

func (r *Room) askForRestart(next move) *wire.Error {
	if !r.lobby.restarts.covers(restartPace, r.world.Tick) {
		return wire.Errorf(wire.RateLimited, "Too many starts and stops at once. Wait a moment and try again.")
	}
	r.lobby.restarts.spend(restartPace, r.world.Tick)
	r.flow.next = next
	return nil
}

func (r *Room) configure(change *wire.RoomChange) *wire.Error {
	settings, err := Apply(r.config.Modes, r.settings, change)
	if err != nil {
		return wire.Errorf(wire.BadSetting, "%v.", err)
	}
	if people := r.people(); settings.MaxPlayers < people {
		return wire.Errorf(wire.BadSetting, "maxPlayers cannot be %d while %d people have seats. Kick someone first.", settings.MaxPlayers, people)
	}
	if changesPlay(r.settings, settings) && r.playing() && r.flow.next != toLobby {
		return wire.Errorf(wire.NotNow, "Go back to the lobby to change that.")
	}
	r.settings = settings
	return nil
}

// changesPlay reports whether two settings differ in more than who may come in.
func changesPlay(before, after wire.RoomSettings) bool {
	before.Public = after.Public
	before.Locked = after.Locked
	return before.RoomBasics != after.RoomBasics || !maps.Equal(before.Options, after.Options)
}

func (r *Room) kick(id string) *wire.Error {
	i := slices.IndexFunc(r.players, func(p *player) bool { return p.id == id })
	if i < 0 {
		return wire.Errorf(wire.NotNow, "That player has left already.")
	}
	p := r.players[i]
	switch {
	case p == r.lobby.host:
		return wire.Errorf(wire.NotNow, "You cannot kick yourself. Leave the room instead.")
	case p.role == computer:
		r.settings.Bots = min(r.settings.Bots, len(r.players)-r.people()-1)
	default:
		r.lobby.kicked = append(r.lobby.kicked[max(0, len(r.lobby.kicked)+1-maxKicked):], p.token)
		r.dismiss(p, kickedError())
	}
	r.removePlayer(p, WasKicked)
	return nil
}

func kickedError() *wire.Error {
	return wire.Errorf(wire.Kicked, "The host removed you from this room. Join another, or create your own.")
}
