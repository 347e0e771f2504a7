package transport

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"tronio/internal/cluster"
	"tronio/internal/measure/stopwatch"
	"tronio/internal/net/budget"
	"tronio/internal/room"
	"tronio/internal/wire"
)

// A login waits so long for a room whose node does not answer: until its lease has lapsed.
const failoverWait, failoverPoll = 2 * cluster.LeaseTTL, 100 * time.Millisecond

var (
	// errRetry stands in for a refusal while a room is between nodes.
	errRetry = unavailable()
	// errGone stands in for a refusal to a connection that has closed.
	errGone = unavailable()
)

// entrant is one login on its way to a room.
type entrant struct {
	conn  *conn
	rooms *directory
	// sent is the login as it came, which is what another node gets. login is what a room gets.
	sent, login wire.Request
	// vetoed are the rooms in which AllowReconnect has refused it the seat of its device.
	vetoed []*runner
}

// answerLogin acts on a login from a connection that has none. The context ends with the connection.
func (c *conn) answerLogin(ctx context.Context, request wire.Request) {
	e := &entrant{conn: c, rooms: c.server.rooms, sent: request, login: c.identify(request)}
	c.device.Store(new(e.login.Device))
	c.loginAt = time.Now()
	refusal := e.enter(ctx)
	c.socket.SetBatched(c.room != nil) // A room on another node cannot poll before its tick.
	if refusal != nil {
		c.reply(refusal)
	}

	switch {
	case c.room != nil || c.forward.Load() != nil: // The node that it is forwarded to has the same limit.
		c.loginDue.Store(0)
		c.caller.OverLimit = false
		c.server.conns.seated(c)
	case refusal != nil && (refusal.Code == wire.Banned || c.isWatcher):
		c.close(closedDismissed)
	case refusal != nil && refusal.Code == wire.Busy:
		c.close(closedBusy)
	case c.connectionRefusal() != nil:
		c.close(closedFull)
	}
}

// enter seats the connection here or forwards it, or says why it cannot.
func (e *entrant) enter(ctx context.Context) *wire.Error {
	c := e.conn
	if c.isWatcher {
		return e.persist(ctx, e.watch)
	}
	if refusal := c.server.options.refuseAccess(ctx, c.address, e.login.Device, e.sent.Password); refusal != nil {
		return refusal
	}
	return e.persist(ctx, e.try)
}

// persist repeats an attempt while its room is between nodes.
func (e *entrant) persist(ctx context.Context, attempt func(context.Context) *wire.Error) *wire.Error {
	deadline := time.Now().Add(failoverWait)
	for {
		refusal := attempt(ctx)
		if refusal != errRetry || time.Now().After(deadline) {
			return refusal
		}
		time.Sleep(failoverPoll)
		if e.conn.closing.Load() != nil {
			return errGone
		}
	}
}

// try looks for a seat that the login has already, which no limit applies to, and only then for a new one.
func (e *entrant) try(ctx context.Context) *wire.Error {
	if done, refusal := e.returnByToken(ctx); done {
		return refusal
	}
	if done, refusal := e.returnByDevice(ctx); done {
		return refusal
	}
	refusal := e.enterAsNewcomer(ctx)
	if refusal == nil || e.login.Device == "" || !ownSeatOvercomes(refusal) {
		return refusal
	}
	if done, failure := e.displace(ctx); done {
		return failure
	}
	if refusal.Code == wire.ServerFull && e.makeWay() {
		return e.enterAsNewcomer(ctx)
	}
	return refusal
}

// returnByToken resumes the seat of the login's token. A token that holds a seat is proof enough, so the
// throttle on codes never costs one. Only a room's own node can tell, so another forwards it whatever it is.
func (e *entrant) returnByToken(ctx context.Context) (done bool, refusal *wire.Error) {
	to := e.conn.destination
	name, _, _ := strings.Cut(e.login.Token, ".")
	switch found, err := e.rooms.locate(ctx, name); {
	case errors.Is(err, cluster.ErrUnsettled):
		return true, errRetry
	case err != nil:
		return true, refusalFor(err)
	case found.local != nil && to.includes(name, found.local.kind):
		return e.resumeIn(ctx, found.local, e.login)
	case found.local == nil && found.exists() && to.includes(name, found.remote.Kind):
		return true, e.follow(ctx, found.remote)
	}
	return false, nil
}

func (e *entrant) resumeIn(ctx context.Context, r *runner, login wire.Request) (done bool, refusal *wire.Error) {
	resumed, refusal := r.resume(ctx, e.conn, login)
	if resumed {
		e.conn.room = r
	}
	return resumed || refusal != nil, refusal
}

func (e *entrant) enterAsNewcomer(ctx context.Context) *wire.Error {
	c := e.conn
	if refusal := c.connectionRefusal(); refusal != nil {
		return refusal
	}
	switch {
	case !c.server.options.budget.Work.Spend(c.address, budget.Login):
		return tooMuchWork()
	case c.destination.kind != room.Hosted:
		return e.dropIn(ctx)
	case c.caller.CodesThrottled:
		return guessedTooOften()
	}
	return e.enterByCode(ctx)
}

func (e *entrant) enterByCode(ctx context.Context) *wire.Error {
	c := e.conn
	found, refusal := e.rooms.lookUp(ctx, c.address, c.destination.code)
	if refusal != nil {
		return refusal
	}
	if found.local == nil {
		return e.follow(ctx, found.remote)
	}
	// Looking for the room may have brought it here from a node that has died, with a seat of this device.
	if done, refusal := e.returnHere(ctx, e.login); done {
		return refusal
	}
	if refusal := c.server.options.refuseNewcomer(c.address, e.login); refusal != nil {
		return refusal
	}
	return e.join(ctx, found.local)
}

func (e *entrant) join(ctx context.Context, r *runner) *wire.Error {
	refusal := r.join(ctx, e.conn, e.login)
	if refusal == nil {
		e.conn.room = r
	}
	return refusal
}

// follow forwards the login to a room's node. One that has been forwarded already is sent
// back to try again instead, so that it cannot go round in circles.
func (e *entrant) follow(ctx context.Context, remote cluster.Room) *wire.Error {
	if e.conn.fromPeer {
		e.conn.close(closedMoved)
	} else if !e.forward(ctx, remote.Node, e.sent.Redirects) {
		return errRetry
	}
	return nil
}

// forward passes the login to another node, or may point the client there, and reports whether it could.
func (e *entrant) forward(ctx context.Context, nodeID string, mayRedirect bool) bool {
	login := e.sent
	login.Redirects = mayRedirect

	stopwatch.Forward.Apply() // The goroutine that passes frames back inherits this.
	defer stopwatch.Login.Apply()
	forward, done := e.rooms.placement.Forward(ctx, nodeID, &forwardedConn{conn: e.conn}, login)
	e.conn.forward.Store(forward)
	return done
}

// dropIn finds a drop-in arena or a quick match.
func (e *entrant) dropIn(ctx context.Context) *wire.Error {
	c := e.conn
	to := c.destination
	if modes := c.server.options.modes.DropIn(); to.kind == room.DropIn && modes.Find(to.mode) == nil {
		return wire.Errorf(wire.RoomNotFound, "There is no drop-in mode %.20q. Ask for %v.", to.mode, modes)
	}
	if modes := c.server.options.quickModes(); to.kind == room.Quick && modes.Find(to.mode) == nil {
		return wire.Errorf(wire.RoomNotFound, "There is no quick match in the mode %.20q. Ask for %v.", to.mode, modes)
	}
	if !c.fromPeer {
		// Any node will do, so nobody is pointed at another's page for this.
		if node := e.rooms.betterNode(to, e.login.Spectate); node != "" && e.forward(ctx, node, false) {
			return nil
		}
	}
	// This is asked first, so that no arena is opened for somebody who will be refused.
	if refusal := c.server.options.refuseNewcomer(c.address, e.login); refusal != nil {
		return refusal
	}

	// Another login may take the last seat first, or the room may end. Either way the
	// directory has changed by the next try, so this does not spin.
	var votedOutOf []*runner
	for c.closing.Load() == nil {
		r, refusal := e.rooms.vacant(ctx, c.address, to, e.login.Spectate, votedOutOf)
		if refusal != nil {
			return refusal
		}
		refusal = e.join(ctx, r)
		if refusal == nil || !slices.Contains([]string{wire.RoomFull, wire.RoomNotFound, wire.Kicked}, refusal.Code) {
			return refusal
		}
		if refusal.Code == wire.Kicked {
			votedOutOf = append(votedOutOf, r)
		}
	}
	return errGone
}
