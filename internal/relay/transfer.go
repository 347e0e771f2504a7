package relay

import (
	"encoding/binary"
	"encoding/json"
	"slices"

	"tronio/internal/feed"
)

const (
	// settleGap is the least time from one state's being taken to the next.
	settleGap = 1 * seconds
	// donorPatience is how long a screen that has been asked for its state may send nothing.
	donorPatience = 3 * seconds / 2
	// longestTransfer is over twice what the largest state takes. It bounds the updates that are kept meanwhile.
	longestTransfer = 25 * seconds
)

// transfer is an opening in the making.
type transfer struct {
	Opening
	since int64
	// isForAll is set if nobody can go on without it.
	isForAll bool
	// check says which state most agree on. It is nil if the opening needs no state.
	check *check

	asked    []feed.ConnID
	donor    feed.ConnID // It is 0 while nobody is sending.
	heardAt  int64       // This is the tick on which the donor was asked, or last sent a piece.
	hasState bool
}

// openTransfer starts one from the latest tick.
func (h *Hub) openTransfer(begins bool) *transfer {
	s := start{h.Start(), h.channels}
	s.Seed = h.seed
	s.Begins = begins
	text, _ := json.Marshal(&s) // Its only floats are options, which are finite.
	h.transfer = &transfer{Opening: Opening{Start: text}, since: h.Now()}
	h.stream.admit()
	return h.transfer
}

// startEverybody gives all screens a new game from the ledger alone, after the next update.
func (h *Hub) startEverybody(begins bool) {
	h.seed = h.random.Uint64()
	// The ledger has had every order but the events and the end of the match.
	h.stream = streamWriter{orders: slices.DeleteFunc(h.stream.orders, func(o order) bool { return o.Event == nil })}
	if h.isConcluded {
		h.Conclude()
	}
	h.jury = jury{hasNews: true}
	h.wantsSettle = false
	h.feed.Restart()
	h.openTransfer(begins).isForAll = true
}

// Serve goes by the reports that have come, and brings into step those who are not. Call it after Broadcast.
func (h *Hub) Serve() {
	h.judge()
	if t := h.transfer; t != nil && t.check != nil {
		h.gatherState(t)
	}
	if t := h.transfer; t != nil && len(t.Updates) > 0 && (t.check == nil || t.hasState) {
		h.finishTransfer(t)
	}
	if h.transfer != nil || len(h.needy(false)) == 0 {
		return
	}

	switch {
	case !h.Status().Playing():
		h.openTransfer(false)
	case !h.anybodyHasState():
		h.startEverybody(false)
	default:
		h.wantsSettle = h.Now() >= h.settleAt
	}
}

func (h *Hub) anybodyHasState() bool {
	for screen := range h.screens {
		if h.feed.Live(screen.Conn) {
			return true
		}
	}
	return false
}

// needy returns the connections that need an opening. Unless all are wanted, it leaves out those who must wait their turn.
func (h *Hub) needy(all bool) []feed.ConnID {
	conns := h.feed.Waiting()
	for conn, c := range h.clients {
		if (c.differs || c.asks) && h.feed.Live(conn) {
			conns = append(conns, conn)
		}
	}
	return slices.DeleteFunc(conns, func(conn feed.ConnID) bool {
		c := h.clients[conn]
		return !all && c != nil && h.Now() < c.helpedAt+c.helpGap
	})
}

// gatherState asks the screens that agree for their state, one after another.
func (h *Hub) gatherState(t *transfer) {
	c := t.check
	switch {
	case t.hasState:
	case !h.Status().Playing() || len(c.votes) == 0 || len(h.needy(false)) == 0 || h.Now()-t.since >= longestTransfer:
		h.transfer = nil
	case !c.decided:
	case t.donor != 0 && h.isLive(t.donor) && h.Now()-t.heardAt < donorPatience:
	default:
		h.askNext(t)
	}
}

// isLive is the feed's Live for a connection that may have gone.
func (h *Hub) isLive(conn feed.ConnID) bool { return h.clients[conn] != nil && h.feed.Live(conn) }

// askNext asks the longest seated who has not been asked. If nobody is left, a later state is tried.
func (h *Hub) askNext(t *transfer) {
	c := t.check
	t.donor = 0
	t.State = nil
	for _, v := range c.votes {
		if v.isCast && v.claim == c.verdict && h.isLive(v.Conn) && !slices.Contains(t.asked, v.Conn) {
			t.donor = v.Conn
			t.heardAt = h.Now()
			t.asked = append(t.asked, v.Conn)
			h.feed.Reply(v.Conn, marked(MarkAsk, binary.AppendUvarint(nil, uint64(c.tick))))
			return
		}
	}
	if !c.isAwaited() || h.Now()-c.tick >= patience {
		h.transfer = nil
	}
}

// receiveState takes a piece from the donor. Anybody else's is late, or was never asked for.
func (h *Hub) receiveState(conn feed.ConnID, tick int64, piece []byte, isLast bool) {
	t := h.transfer
	if t == nil || t.donor != conn || t.check.tick != tick {
		return
	}
	t.heardAt = h.Now()
	t.State = append(t.State, piece...)
	isTooLarge := len(t.State) > MaxState
	if isLast || isTooLarge {
		t.donor = 0
		t.hasState = !isTooLarge && hashOf(t.State) == t.check.verdict.state
	}
}

func (h *Hub) finishTransfer(t *transfer) {
	h.transfer = nil
	to := h.needy(t.isForAll)
	if len(to) == 0 {
		return
	}
	slices.Sort(to)
	for _, conn := range to {
		h.jury.excuse(conn)
		c := h.clientOf(conn)
		if c.differs || c.asks || t.check != nil {
			c.noteHelp(h.Now())
		}
		c.differs = false
		c.asks = false
	}
	t.Lobby = h.lobby()
	h.feed.Start(to, t.frames())
}
