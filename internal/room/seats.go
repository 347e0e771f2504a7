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
	// seatGrace is how long a seat outlasts a connection that drops.
	seatGrace = 10 * time.Second

	noSlot ecs.Slot = -1
)

// player is a person's seat, a bot, or a spectator.
type player struct {
	id, name, color string
	token           string // empty for bots and spectators
	role            role

	wantsRider bool      // syncRiders makes it so
	slot       ecs.Slot  // noSlot while it has no rider
	bot        *bot.Bot  // set while a bot has a rider
	benched    ecs.Score // kept from a rider that was removed for idling
	lastActive int64     // tick of its latest input or death

	viewer    *viewer // nil while disconnected
	droppedAt time.Time
}

type role uint8

const (
	person role = iota
	computer
	spectator
)

// Join gives a connection a seat, or a place to watch from. It reports false if
// there is none left. The answer is sent after the next update.
func (r *Room) Join(conn ConnID, login wire.Request) bool {
	if free := r.Census(); login.Spectate && free.Places == 0 || !login.Spectate && free.Seats == 0 {
		return false
	}
	p := &player{id: r.config.NewID(), name: r.cleanName(login.Name), color: r.pickColor(), slot: noSlot, role: spectator}
	if !login.Spectate {
		p.role, p.token, p.wantsRider = person, r.config.NewToken(), true
		r.players = append(r.players, p)
	}
	r.addViewer(conn, p)
	return true
}

// Resume gives a connection the seat that a token belongs to, as it is, and
// reports whether there is one. An older connection to the seat is sent away.
func (r *Room) Resume(conn ConnID, token string) bool {
	for _, p := range r.players {
		if p.role != person || subtle.ConstantTimeCompare([]byte(p.token), []byte(token)) == 0 {
			continue
		}
		if old := p.viewer; old != nil {
			r.tell(old.conn, wire.Errorf(wire.Replaced, "this seat was resumed from another connection"), Farewell)
			r.removeViewer(old)
		}
		r.addViewer(conn, p)
		return true
	}
	return false
}

// Drop notes that a connection has gone without logging out. Its seat is kept
// for a while, and its rider goes straight on.
func (r *Room) Drop(conn ConnID, now time.Time) {
	v := r.byConn[conn]
	if v == nil {
		return
	}
	r.removeViewer(v)
	v.player.droppedAt = now
	if slot := v.player.slot; slot != noSlot {
		r.inputs.cancel(slot)
		r.inputs.steer(r.world.Tick+1, slot, ecs.Steering{Aim: r.world.Rider(slot).Heading})
	}
}

func (r *Room) expireSeats(now time.Time) {
	for _, p := range slices.Backward(r.players) {
		if p.role == person && p.viewer == nil && now.Sub(p.droppedAt) >= seatGrace {
			r.removePlayer(p)
		}
	}
}

func (r *Room) removePlayer(p *player) {
	p.wantsRider = false
	r.players = slices.DeleteFunc(r.players, func(q *player) bool { return q == p })
}
