package lobby

import (
	"slices"

	"tronio/ecs"
	"tronio/internal/wire"
)

// voteTicks is how long a vote to remove somebody counts.
const voteTicks = 60 * ecs.TickRate

// votePace limits a person's votes, since everybody is told of each.
var votePace = pace{burst: 3, every: 20 * ecs.TickRate}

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

// ballot is a guest's vote to remove another.
type ballot struct {
	against *Guest
	until   int64 // This is a tick.
}

// vote casts a guest's ballot, in place of its last, and removes somebody whom enough want gone.
func (l *Lobby) vote(voter *Player, request *wire.Request) *wire.Error {
	g := voter.Guest
	p := l.find(request.Target)
	switch {
	case l.config.Kind != Quick:
		return notNow("This room has a host. Ask them to remove somebody.")
	case p == nil:
		return hasLeft()
	case p.IsBot() || p.Guest == g || p.Guest.sharesDevice(g):
		return notNow("You can vote only against another person.")
	case !g.person.votes.take(votePace, l.room.Now()):
		return wire.Errorf(wire.RateLimited, "Too many votes at once. Wait a moment and try again.")
	}

	g.ballot = ballot{p.Guest, l.room.Now() + voteTicks}
	votes := l.votesAgainst(p.Guest)
	needed := l.VotesNeeded()
	if votes < needed {
		l.room.Announce(notice(wire.NoticeVote, "%s wants %s removed: %d of %d votes.", voter.Name, p.Name, votes, needed))
		return nil
	}
	l.ban(p.Guest)
	l.room.Announce(notice(wire.NoticeRemoved, "%s was voted out.", p.Name))
	return nil
}

func (l *Lobby) votesAgainst(target *Guest) int {
	if l.config.Kind != Quick {
		return 0
	}
	now := l.room.Now()
	return l.countVoters(func(g *Guest) bool { return g.ballot.against == target && g.ballot.until > now })
}

// VotesNeeded returns how many remove somebody: most of the others, and two at least. It is 0 in a
// room that has no votes.
func (l *Lobby) VotesNeeded() int {
	if l.config.Kind != Quick {
		return 0
	}
	others := l.countVoters(func(*Guest) bool { return true }) - 1
	return max(2, others/2+1)
}

// countVoters counts connected guests with seats, and the tabs of one device once.
func (l *Lobby) countVoters(counts func(*Guest) bool) (voters int) {
	votes := func(g *Guest) bool { return g.Connected && !g.Spectator && counts(g) }
	for i, g := range l.guests {
		if votes(g) && !slices.ContainsFunc(l.guests[:i], func(earlier *Guest) bool { return votes(earlier) && earlier.sharesDevice(g) }) {
			voters++
		}
	}
	return voters
}
