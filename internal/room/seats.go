package room

import (
	"crypto/subtle"
	"slices"
	"time"

	"tronio/ecs"
	"tronio/internal/bot"
	"tronio/internal/wire"
)

const (
	// MaxSpectators is the number of people who can watch one room.
	MaxSpectators = 64
	// How long a seat outlasts a connection that drops.
	dropInGrace, roomGrace = 10 * time.Second, 45 * time.Second
)

// player is a person's seat, a bot, or a spectator.
type player struct {
	id, name, color string
	token           string // empty for bots and spectators
	role            role

	wantsRider  bool      // syncRiders makes it so
	slot        ecs.Slot  // ecs.Nobody while it has no rider
	bot         *bot.Bot  // set while one steers the rider
	benched     ecs.Score // its score while it has no rider
	killsBefore uint32    // this round
	lastActive  int64     // tick of its latest input or death
	idle        bool      // its rider was taken for that reason

	lastSent riderBuffers

	viewer    *viewer // nil while disconnected
	droppedAt time.Time
	ready     bool
	chat      allowance
}

type role uint8

const (
	person role = iota
	computer
	spectator
)

// Refusal says why a login would not get a new seat or place, or is nil if it would.
func (r *Room) Refusal(login wire.Request) *wire.Error {
	switch free := r.Census(); {
	case slices.Contains(r.lobby.kicked, login.Token):
		return kickedError()
	case r.settings.Locked && free.People > 0:
		return wire.Errorf(wire.RoomLocked, "This room is locked. Ask the host to unlock it.")
	case login.Spectate && free.Places == 0:
		return wire.Errorf(wire.RoomFull, "No more people can watch this room. Try again later.")
	case !login.Spectate && free.Seats == 0:
		return wire.Errorf(wire.RoomFull, "This room is full. Ask the host for more seats, or try again later.")
	}
	return nil
}

// Join gives a connection a seat or a place to watch from, or returns its Refusal.
// The answer is sent after the next update.
func (r *Room) Join(conn ConnID, login wire.Request) *wire.Error {
	if refusal := r.Refusal(login); refusal != nil {
		return refusal
	}
	p := &player{id: r.config.NewID(), name: r.nameFor(login.Name), color: r.pickColor(), slot: ecs.Nobody, role: spectator}
	if !login.Spectate {
		p.role = person
		p.token = r.config.NewToken()
		p.wantsRider = r.flow.endless
		r.players = append(r.players, p)
	}
	r.addViewer(conn, p, login)
	r.electHost()
	r.observe(Joined, p, Event{})
	return nil
}

// Holder returns the seat that a token belongs to.
func (r *Room) Holder(token string) (wire.Member, bool) {
	if p := r.holder(token); p != nil {
		return r.member(p), true
	}
	return wire.Member{}, false
}

func (r *Room) holder(token string) *player {
	for _, p := range r.players {
		if p.role == person && subtle.ConstantTimeCompare([]byte(p.token), []byte(token)) == 1 {
			return p
		}
	}
	return nil
}

// Resume gives a connection the seat of a login's token, as it is, and
// reports whether there is one. An older connection to the seat is sent away.
func (r *Room) Resume(conn ConnID, login wire.Request) bool {
	p := r.holder(login.Token)
	if p == nil {
		return false
	}
	r.dismiss(p, wire.Errorf(wire.Replaced, "This seat was resumed in another tab or on another connection."))
	r.addViewer(conn, p, login)
	if p.bot != nil {
		r.release(p)
	}
	if p == r.lobby.host {
		r.lobby.hostDue = time.Time{}
	}
	r.electHost()
	r.observe(Reconnected, p, Event{})
	return true
}

// Drop notes that a connection has gone without logging out. Its seat is kept for
// a while. Its rider goes straight on, or in a match is ridden by a bot.
func (r *Room) Drop(conn ConnID, now time.Time) {
	if v := r.byConn[conn]; v != nil {
		r.removeViewer(v)
		v.player.droppedAt = now
		r.release(v.player)
		r.electHost()
	}
}

// Expect is Drop for a connection whose forwarding node has gone, and whose person will be
// back at once. A host stays host meanwhile.
func (r *Room) Expect(conn ConnID, now time.Time) {
	if v := r.byConn[conn]; v != nil && v.player == r.lobby.host {
		r.lobby.hostDue = now.Add(hostGrace)
	}
	r.Drop(conn, now)
}

// release takes all hands off a player's steering.
func (r *Room) release(p *player) {
	p.bot = nil
	if p.slot != ecs.Nobody {
		r.inputs.cancel(func(slot ecs.Slot) bool { return slot == p.slot })
		r.inputs.steer(r.world.Tick+1, p.slot, ecs.Steering{Aim: r.world.Rider(p.slot).Heading})
	}
}

// dismiss ends a player's connection, if it has one, and says why.
func (r *Room) dismiss(p *player, why *wire.Error) {
	if v := p.viewer; v != nil {
		r.tell(v.conn, why, Farewell)
		r.removeViewer(v)
	}
}

func (r *Room) expireSeats(now time.Time) {
	grace := roomGrace
	if r.config.Kind == DropIn {
		grace = dropInGrace
	}
	r.removePlayers(TimedOut, func(p *player) bool {
		return p.role == person && p.viewer == nil && now.Sub(p.droppedAt) >= grace
	})
}

func (r *Room) removePlayer(p *player, reason string) {
	r.removePlayers(reason, func(other *player) bool { return other == p })
}

// removePlayers takes the seats of some players, in time that does not grow with their number.
func (r *Room) removePlayers(reason string, goes func(*player) bool) {
	var gone []*player
	peopleGone := 0
	for _, p := range r.players {
		if !goes(p) {
			continue
		}
		gone = append(gone, p)
		if p.role == person {
			peopleGone++
		}
	}
	if len(gone) == 0 {
		return
	}

	emptied := peopleGone > 0 && peopleGone == r.people()
	if r.settle() && emptied {
		r.reportResult() // With nobody left, the match will not be played to its end.
	}
	r.players = slices.DeleteFunc(r.players, goes)
	r.electHost()
	for _, p := range gone {
		p.wantsRider = false
		r.observe(Left, p, Event{Reason: reason})
	}
	if emptied {
		// Whoever comes next finds an open lobby, not a stranger's match.
		r.settings.Locked = false
		if !r.flow.endless {
			r.flow.next = toLobby
		}
	}
}
