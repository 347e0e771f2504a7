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
