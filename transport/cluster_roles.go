package transport

import (
	"context"
	"net/http"
	"net/url"

	"tronio/internal/cluster"
	"tronio/internal/net/outbox"
	"tronio/internal/room"
	"tronio/internal/wire"
)

// localNode is a server as the cluster sees it. It implements cluster.Local.
type localNode struct{ *Server }

func (n localNode) Listing(name string) *room.Listing {
	if r := n.rooms.find(name); r != nil {
		return r.listing.Load()
	}
	return nil
}

func (n localNode) Adopt(ctx context.Context, name string, saved []byte) error {
	if n.options.handingOver() {
		return cluster.ErrUnsettled
	}
	return n.rooms.adopt(ctx, name, saved)
}

func (n localNode) Create(r *http.Request) (code string, refusal *wire.Error) {
	settings, refusal := n.readSettings(r)
	if refusal != nil {
		return "", refusal
	}
	return n.createHere(r.Context(), settings)
}

func (n localNode) Load() (sockets int, busy bool) {
	return n.conns.count(), n.options.refusesNewcomers()
}

// runningRoom is a runner as the cluster sees it. It implements cluster.Running.
type runningRoom struct{ *runner }

func (r runningRoom) Describe() (room.Listing, cluster.Devices) {
	return *r.listing.Load(), *r.devices.Load()
}

func (r runningRoom) AskForCheckpoint() {
	r.checkpoints.isAskedFor.Store(true)
	r.nudge()
}

func (r runningRoom) Evict() { r.do(func() { r.evicted = true }) }

func (r runningRoom) Done() <-chan struct{} { return r.done }

func (r runningRoom) Parting() *room.Saving { return r.saving }

func (r runningRoom) SendAway() {
	for _, c := range r.conns {
		c.sendAway()
	}
}

// forwardedConn is a connection whose room is on another node. It implements cluster.Client.
type forwardedConn struct {
	conn    *conn
	payload outbox.Payload
}

func (f *forwardedConn) Caller() cluster.Caller {
	c := f.conn
	return cluster.Caller{
		Address: c.address, CodesThrottled: !c.server.rooms.mayGuess(c.address), OverLimit: c.server.conns.refusal(c) != nil, Watcher: c.isWatcher,
	}
}

func (f *forwardedConn) Query() url.Values { return f.conn.destination.query() }

func (f *forwardedConn) Redirect(url string) {
	f.conn.reply(&wire.Redirect{Type: wire.TypeRedirect, URL: url})
}

func (f *forwardedConn) Deliver(frame []byte, binary bool) {
	f.payload.Reset()
	if binary {
		f.payload.AddBinary(frame)
	} else {
		f.payload.AddText(frame)
	}
	// Waiting leaves a slow client's backlog with its room, which knows what to drop.
	f.conn.out.Send(&f.payload)
	f.conn.out.Wait()
}

func (f *forwardedConn) Ping(payload []byte) {
	_ = f.conn.ws.WritePing(payload) // It fails only once closed.
}

func (f *forwardedConn) Close(code uint16) { f.conn.close(&closing{closedMoved.reason, code}) }
