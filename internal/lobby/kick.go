package lobby

import "tronio/internal/wire"

// kick is the host's removal of a player, a bot or a spectator.
func (l *Lobby) kick(request *wire.Request) *wire.Error {
	p := l.find(request.Target)
	switch {
	case p == nil:
		return hasLeft()
	case p.IsBot():
		return l.kickBot(p)
	case p.Seat > 0 && (!request.BlocksAddress || p.Guest == l.host.acting):
		l.removePlayers(WasKicked, p) // The others at that screen have done nothing wrong.
	case p.Guest == l.host.acting:
		return notNow("You cannot kick yourself. Leave the room instead.")
	case p.Guest == l.host.owner || p.Guest.sharesDevice(l.host.owner) && l.host.owner != l.host.acting:
		return l.standInRefusal()
	default:
		if request.BlocksAddress {
			l.persons.blocked = appendBan(l.persons.blocked, p.Guest.address)
		}
		l.ban(p.Guest)
	}
	l.room.Announce(notice(wire.NoticeRemoved, "The host removed %s.", p.Name))
	return nil
}

func (l *Lobby) kickBot(p *Player) *wire.Error {
	bots := len(l.players) - l.People()
	asked := l.settings.Bots
	l.settings.Bots = min(asked, bots-1)
	for l.botsWanted() >= bots && l.settings.Bots > 0 {
		l.settings.Bots-- // With teams, a bot goes from each.
	}
	if l.botsWanted() >= bots {
		l.settings.Bots = asked
		return notNow("That bot evens out the teams. It goes when they are level without it.")
	}
	l.removePlayers(WasKicked, p)
	return nil
}

// ban removes a guest for good, with the other tabs of its device. A host who removes another of
// their own tabs bans only that tab's token.
func (l *Lobby) ban(target *Guest) {
	goes := only(target)
	if l.host.acting == nil || !target.sharesDevice(l.host.acting) {
		l.persons.banned = appendBan(l.persons.banned, target.person.Key)
		goes = func(g *Guest) bool { return g == target || g.sharesDevice(target) }
	}
	for _, g := range l.guests {
		if goes(g) {
			l.persons.bannedTokens = appendBan(l.persons.bannedTokens, g.Token)
			l.room.Dismiss(g, l.kickedError())
		}
	}
	l.removeGuests(WasKicked, goes)
}

// Expel removes a guest for the server's operator. The room does not keep them out afterwards.
func (l *Lobby) Expel(g *Guest, why *wire.Error) {
	l.room.Dismiss(g, why)
	l.removeGuests(WasKicked, only(g))
	if l.config.Kind != DropIn {
		l.room.Announce(notice(wire.NoticeRemoved, "The server's operator removed %s.", g.Lead().Name))
	}
}

func (l *Lobby) kickedError() *wire.Error {
	if l.config.Kind == Quick {
		return wire.Errorf(wire.Kicked, "The other players voted you out of this room. Join another, or create your own.")
	}
	return wire.Errorf(wire.Kicked, "The host removed you from this room. Join another, or create your own.")
}
