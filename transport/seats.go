package transport

import (
	"context"
	"net/netip"
	"sync/atomic"

	"tronio/internal/measure/stopwatch"
	"tronio/internal/net/budget"
	"tronio/internal/wire"
)

// seatQueue keeps a connection's requests for more players in order while one of them waits.
type seatQueue struct {
	waiting atomic.Int32
	last    chan struct{} // This is closed once the latest of those has been answered.
}

// requestSeat adds a player to a connection that is logged in, on the same terms as a login. A request
// that must wait does so on its own goroutine, since the screen's other players are still steering.
func (c *conn) requestSeat(request wire.Request) {
	r := c.room
	playerID := c.playerID
	answer := func() {
		if refusal := r.addSeat(c, playerID, request); refusal != nil {
			c.reply(refusal)
		}
	}

	queue := &c.seatQueue
	waiting := queue.waiting.Load()
	switch {
	case waiting >= wire.MaxLocalSeats:
		c.reply(wire.Errorf(wire.RateLimited, "Too many players are joining at once. Wait a moment and try again."))
	case !r.options.budget.Work.Spend(c.address, budget.Login):
		c.reply(tooMuchWork())
	case waiting == 0 && !r.newcomersWait():
		answer()
	default:
		previous := queue.last
		answered := make(chan struct{})
		queue.last = answered
		queue.waiting.Add(1)
		go func() {
			stopwatch.Login.Apply()
			defer close(answered)
			defer queue.waiting.Add(-1)
			defer c.surviveFault()
			if previous != nil {
				<-previous
			}
			answer()
		}()
	}
}

// newcomersWait reports whether a new seat would wait just now, for the governor or for a hook.
func (r *runner) newcomersWait() bool {
	mayBeLate := r.listing.Load().Phase != wire.PhaseLobby
	return r.options.governor.Undecided() || mayBeLate && r.options.Hooks.AllowLateJoin != nil
}

// addSeat gives one more seat to a connection, if it still has the login of a player.
func (r *runner) addSeat(c *conn, playerID string, request wire.Request) *wire.Error {
	if refusal := r.options.refuseIfBusy(); refusal != nil {
		return refusal
	}
	return r.vetted(context.Background(), request, func(mayEnter func() bool) *wire.Error {
		var refusal *wire.Error
		r.do(func() {
			if r.room.PlayerID(c.id) != playerID || c.closing.Load() != nil {
				return
			}
			refusal = r.room.SeatRefusal(c.id, request)
			if refusal == nil && !r.lease.Valid() {
				refusal = unavailable()
			}
			if refusal == nil && mayEnter() {
				refusal = r.countSeat(c.address, func() (string, *wire.Error) { return r.room.AddSeat(c.id, request) })
				r.publish()
			}
		})
		return refusal
	})
}

// countSeat has take make a seat, and counts that against an address until it has gone.
func (r *runner) countSeat(address netip.Prefix, take func() (playerID string, refusal *wire.Error)) *wire.Error {
	seats := r.options.budget.Seats
	if !seats.Take(address) {
		return tooManySeats()
	}
	playerID, refusal := take()
	if refusal != nil {
		seats.Return(address)
		return refusal
	}
	r.seatHolders[playerID] = address
	return nil
}

// freeSeat stops counting a player's seat. One that came with a room from another node was never counted.
func (r *runner) freeSeat(playerID string) {
	if address, counted := r.seatHolders[playerID]; counted {
		r.options.budget.Seats.Return(address)
		delete(r.seatHolders, playerID)
	}
}

func tooManySeats() *wire.Error {
	return wire.Errorf(wire.ServerFull, "Too many seats are taken from your address. Try again in a minute.")
}
