package lobby

import (
	"cmp"
	"slices"
	"time"

	"tronio/ecs"
	"tronio/internal/wire"
)

// hostPatience is how long the role waits for a host whose connection has gone.
const hostPatience = 10 * time.Second

// restartPace limits a host's starts and stops, each of which makes a world and perhaps a journal.
var restartPace = pace{burst: 10, every: 2 * ecs.TickRate}

// host is who runs a room. Both are nil in one that has no host, or no people.
type host struct {
	// owner has the role for as long as its seat is kept, and acting uses it meanwhile.
	owner, acting *Guest
	announced     bool // The room has had a host, so a change of host is announced.
}

func (h *host) forget(g *Guest) {
	if h.owner == g {
		h.owner = nil
	}
	if h.acting == g {
		h.acting = nil
	}
}

// Host returns the player who acts as host, and the one whom they only stand in for. Either may be nil.
func (l *Lobby) Host() (acting, awaited *Player) {
	if l.host.acting == nil {
		return nil, nil
	}
	if l.host.owner == l.host.acting {
		return l.host.acting.Lead(), nil
	}
	return l.host.acting.Lead(), l.host.owner.Lead()
}

// ElectHost lends the role of a host who stays away to the connected player who came first, gives it
// back, and passes it on for good once the host's seat has gone. Call it after Join and Resume, once
// that guest can be told of the change.
func (l *Lobby) ElectHost() {
	if l.config.Kind != Hosted {
		return
	}
	h := l.host
	switch {
	case h.owner != nil && h.owner.Connected:
		h.acting = h.owner
	case h.acting != nil && (h.acting.Connected || l.now.Sub(h.acting.droppedAt) < hostPatience):
	default:
		h.acting = cmp.Or(l.firstConnected(), h.owner, h.acting)
	}
	h.owner = cmp.Or(h.owner, h.acting)
	l.setHost(h)
}

func (l *Lobby) firstConnected() *Guest {
	if i := slices.IndexFunc(l.guests, func(g *Guest) bool { return g.Connected && !g.Spectator }); i >= 0 {
		return l.guests[i]
	}
	return nil
}

// setHost tells everybody of a change.
func (l *Lobby) setHost(next host) {
	before := l.host
	l.host = next
	l.host.announced = next.acting != nil
	switch {
	case next.acting == nil || !before.announced || next.acting == before.acting && next.owner == before.owner:
	case next.acting != next.owner:
		l.room.Announce(notice(wire.NoticeHost, "%s is the host until %s is back.", next.acting.Lead().Name, next.owner.Lead().Name))
	case next.owner == before.owner:
		l.room.Announce(notice(wire.NoticeHost, "%s is the host again.", next.acting.Lead().Name))
	default:
		l.room.Announce(notice(wire.NoticeHost, "%s is the host now.", next.acting.Lead().Name))
	}
}

func notHost() *wire.Error {
	return wire.Errorf(wire.NotHost, "Only the host can do that. Mark yourself ready to call for a start.")
}

func (l *Lobby) receiveFromHost(g *Guest, request *wire.Request) *wire.Error {
	if g != l.host.acting {
		return notHost()
	}
	switch request.Kind {
	case wire.KindStart:
		if refusal := l.startRefusal(); refusal != nil {
			return refusal
		}
		return l.restart(l.room.Begin)
	case wire.KindStop:
		return l.restart(l.room.Stop)
	case wire.KindConfigure:
		return l.configure(request.Change)
	case wire.KindKick:
		return l.kick(request)
	case wire.KindGiveHost:
		return l.giveHost(request.Target)
	case wire.KindResetStandings:
		return l.resetStandings()
	}
	return nil
}

func (l *Lobby) restart(move func()) *wire.Error {
	if !l.restarts.take(restartPace, l.room.Now()) {
		return wire.Errorf(wire.RateLimited, "Too many starts and stops at once. Wait a moment and try again.")
	}
	move()
	return nil
}

// standInRefusal keeps somebody who is host for a moment from doing what cannot be undone.
func (l *Lobby) standInRefusal() *wire.Error {
	if l.host.acting == l.host.owner {
		return nil
	}
	return notNow("You are only standing in for %s, who may yet come back.", l.host.owner.Lead().Name)
}

func (l *Lobby) giveHost(id string) *wire.Error {
	if refusal := l.standInRefusal(); refusal != nil {
		return refusal
	}
	switch p := l.find(id); {
	case p == nil:
		return hasLeft()
	case p.IsBot() || !p.Guest.Connected:
		return notNow("Only a person who is connected can be the host.")
	default:
		l.setHost(host{owner: p.Guest, acting: p.Guest})
		return nil
	}
}
