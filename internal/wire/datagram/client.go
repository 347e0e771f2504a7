package datagram

import (
	"encoding/binary"
	"iter"
	"math"

	"tronio/internal/wire"
)

const (
	// repeatEvery is the least time between packets that only repeat inputs, and ackEvery between
	// packets that only acknowledge. Both are in milliseconds.
	repeatEvery, ackEvery = 15, 25
	// grace is the milliseconds for which an update waits for the rest of its packets.
	grace = 5
	// maxWaiting bounds the bytes that wait in a lane. No server gets near it.
	maxWaiting = 16 << 20
)

// Client is the client's end. Make one for each login.
type Client struct {
	link      link
	merger    merger
	unmarshal wire.Unmarshal

	pong      []byte
	arrivedAt float64 // The first lane last grew at this time.
	unsent    bool    // Send has taken a request since the last flush.
	sentAt    float64
	down      bool // The first lane last grew by a datagram, and not by the WebSocket.
}

// Status says which way packets go.
type Status struct {
	// Down and Up are true for a direction that is on datagrams.
	Down bool `json:"down"`
	Up   bool `json:"up"`
	// Loss is the share of the server's latest datagrams that did not come.
	Loss float64 `json:"loss"`
}

// NewClient returns an end whose datagrams are numbered from some number.
func NewClient(first uint32, unmarshal wire.Unmarshal) *Client {
	c := &Client{unmarshal: unmarshal, link: link{mark: markFromClient, peersMark: mark, out: make([]lane, 1), in: make([]lane, 1+riderLanes)}}
	c.link.path.next = first
	c.link.path.judged = first
	c.link.probedAt = math.Inf(-1)
	return c
}

// Receive takes a datagram, or a packet from the WebSocket. Call Ready and Flush afterwards.
func (c *Client) Receive(packet []byte, reliable bool, now float64) error {
	for i := range c.link.in {
		if len(c.link.in[i].kept) > maxWaiting {
			return errBadPacket
		}
	}
	before := c.link.in[0].end
	note, err := c.link.receive(packet, reliable, now)
	if c.link.in[0].end > before {
		c.arrivedAt = now
		c.down = !reliable
	}
	if note != nil {
		c.pong = append(c.pong[:0], note...)
	}
	return err
}

// Ready yields the server's messages that are ready, a few at a time, each few valid until
// the next. Call it at least once a frame. After an error, ask for a resync.
//
// If one of an update's packets is lost, the riders in that one are listed where they last
// were, with Behind set, and later make up for it in one step.
func (c *Client) Ready(now float64) iter.Seq2[[]wire.Message, error] {
	return func(yield func([]wire.Message, error) bool) {
		for {
			if messages, err := c.next(now); messages == nil && err == nil || !yield(messages, err) {
				return
			}
		}
	}
}

func (c *Client) next(now float64) ([]wire.Message, error) {
	if len(c.pong) > 0 {
		pong := new(wire.Pong)
		err := c.unmarshal(c.pong, pong)
		c.pong = c.pong[:0]
		return []wire.Message{pong}, err
	}
	in := c.link.in
	if in[0].first == in[0].end {
		return nil, nil
	}
	for i := range in {
		if in[i].end <= in[0].first && now-c.arrivedAt < grace {
			return nil, nil
		}
	}
	return c.merger.next(in, c.unmarshal)
}

// Send takes a request if it is an input or a ping, and the server has started on packets.
// Anything else is for the WebSocket. Call Flush afterwards.
func (c *Client) Send(request wire.Request) (taken bool) {
	switch {
	case c.link.in[0].end == 0:
		return false
	case request.IsInput():
		c.link.out[0].add(wire.AppendInput(nil, request))
	case request.Kind == wire.KindPing:
		c.link.note = binary.LittleEndian.AppendUint64(nil, math.Float64bits(request.Time))
	default:
		return false
	}
	c.unsent = true
	return true
}

// Flush sends what is due. Call it at least once a frame too, from when datagrams can be sent.
func (c *Client) Flush(now float64, to Carrier) {
	l := &c.link
	rested := now - c.sentAt
	repeatIsDue := l.out[0].first < l.out[0].end && rested >= repeatEvery
	ackIsDue := l.owesAck && rested >= ackEvery
	if c.unsent || !l.path.usable || rested >= probeEvery || repeatIsDue || ackIsDue {
		c.unsent = false
		c.sentAt = now
		l.flush(now, to, false)
	}
}

// Status returns which way packets go at present.
func (c *Client) Status() Status { return Status{c.down, c.link.path.usable, c.link.window.loss()} }
