package relay

import (
	"encoding/binary"

	"tronio/internal/feed"
	"tronio/internal/wire"
)

// A client that keeps needing the state waits longer each time, since another player has to send it.
const (
	firstHelpGap, longestHelpGap = 1 * seconds, 16 * seconds
	// forgiveAfter is how long it must have done without, for its next need to count as its first.
	forgiveAfter = 30 * seconds
)

// client is what a hub knows of one connection.
type client struct {
	// differs is set if its latest report was not the majority's, and asks if it has asked for the state.
	differs, asks bool
	// isPaused is set while it gets no updates, because it has stopped reporting.
	isPaused bool
	// helpedAt is the tick on which it last got another's state, and helpGap the time until it may again.
	helpedAt, helpGap int64

	claim []byte // These are the pieces of a claim that has yet to end.
}

func (h *Hub) clientOf(conn feed.ConnID) *client {
	if h.clients[conn] == nil {
		h.clients[conn] = &client{}
	}
	return h.clients[conn]
}

func (c *client) noteHelp(now int64) {
	if now-c.helpedAt >= forgiveAfter {
		c.helpGap = 0
	}
	c.helpedAt = now
	c.helpGap = min(max(2*c.helpGap, firstHelpGap), longestHelpGap)
}

// Forget notes that a connection has gone.
func (h *Hub) Forget(conn feed.ConnID) {
	h.jury.excuse(conn)
	delete(h.clients, conn)
}

// Heard notes a sign of life from a connection. If its updates were paused, it gets the state.
func (h *Hub) Heard(conn feed.ConnID) {
	if c := h.clients[conn]; c != nil && c.isPaused {
		c.isPaused = false
		h.feed.Drained(conn)
	}
}

// Resync has a connection get the state that most agree on.
func (h *Hub) Resync(conn feed.ConnID) {
	if h.feed.Live(conn) {
		h.clientOf(conn).asks = true
	}
}

// Receive takes a parcel from a connection, or says what is wrong with it.
func (h *Hub) Receive(conn feed.ConnID, parcel string) *wire.Error {
	if parcel == "" {
		return badParcel()
	}
	kind := parcel[0] &^ morePieces
	isLast := parcel[0]&morePieces == 0
	tick, body, isSound := wire.CutUint([]byte(parcel[1:]))
	switch {
	case !isSound:
		return badParcel()
	case kind == claimParcel:
		return h.receiveClaim(conn, int64(tick), body, isLast)
	case kind == stateParcel:
		h.receiveState(conn, int64(tick), body, isLast)
	case kind == newsParcel:
		h.jury.hasNews = h.jury.hasNews || int64(tick) > h.jury.latestAt
	case kind == lostParcel && h.feed.Live(conn):
		h.jury.excuse(conn)
		h.feed.Stall(conn)
		h.feed.Drained(conn)
		h.clientOf(conn).noteHelp(h.Now())
	case kind != lostParcel:
		return badParcel()
	}
	return nil
}

func (h *Hub) receiveClaim(conn feed.ConnID, tick int64, piece []byte, isLast bool) *wire.Error {
	const hashBytes = 8
	c := h.clientOf(conn)
	c.claim = append(c.claim, piece...)
	whole := c.claim
	c.claim = nil
	switch {
	case len(whole) > maxClaim:
		return wire.Errorf(wire.BadMessage, "a report must be at most %d bytes", maxClaim)
	case !isLast:
		c.claim = whole
	case len(whole) < hashBytes:
		return badParcel()
	default:
		h.jury.cast(conn, tick, Hash(binary.LittleEndian.Uint64(whole)), whole[hashBytes:])
	}
	return nil
}

func badParcel() *wire.Error {
	return wire.Errorf(wire.BadMessage, "a parcel must be a report, a state that was asked for, news or a loss")
}
