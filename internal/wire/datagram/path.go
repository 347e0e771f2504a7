package datagram

import (
	"bytes"

	"tronio/internal/bounded"
)

// Times are in milliseconds.
const (
	// The path is left when more than a fifth of lossSample datagrams are lost. With so
	// many, a steady 10% hardly ever looks like that.
	lossSample, lossLimit = 150, lossSample / 5
	// It is also left when an acknowledgement is this much overdue.
	// A second with no updates or inputs would cost a life, so the WebSocket stands in sooner.
	silenceLimit, doubtAfter = 1000, 200
	// It is taken up again when no more than retryLimit of retrySample probes are lost, but
	// not before a pause, which doubles each time.
	retrySample, retryLimit  = 50, 7
	firstPause, longestPause = 10_000, 320_000
	// reordering is how many later datagrams are acknowledged before one counts as lost.
	reordering = 4
)

// path numbers one end's datagrams, and judges from their acknowledgements whether
// to use them. Each direction is judged by its sender alone.
type path struct {
	usable bool

	next, judged uint32 // These number the next datagram to send, and the next to be judged lost or not.
	lost         []byte // This has 1 or 0 for each that was judged since the latest change, oldest first.

	roundTrip      float64 // This estimate falls at once, and rises slowly.
	waiting        bool    // Some datagram has yet to be acknowledged.
	ackDueAt       float64 // That acknowledgement was due at this time.
	heard          bool    // Some datagram has been acknowledged.
	pause, retryAt float64

	// These come last, so that the fields above share a few cache lines.
	acked  [ring]bool
	sentAt [ring]float64
}

// number returns the sequence number of a datagram that is being sent now.
func (p *path) number(now float64) uint32 {
	if !p.waiting {
		p.waiting = true
		p.ackDueAt = now + p.roundTrip
	}
	if p.next-p.judged == ring {
		p.judge()
	}
	p.acked[p.next%ring] = false
	p.sentAt[p.next%ring] = now
	p.next++
	return p.next - 1
}

func (p *path) acknowledge(newest, bits uint32, now float64) {
	if bits == 0 || newest-p.judged >= p.next-p.judged {
		return // This acknowledges nothing, or what has been judged already, or what was never sent.
	}
	if !p.acked[newest%ring] {
		// A late word of an old datagram says nothing of those since.
		if took := now - p.sentAt[newest%ring]; !p.heard || took < p.roundTrip {
			p.roundTrip = took
		} else {
			p.roundTrip += float64((took - p.roundTrip) / 8)
		}
		p.waiting = newest+1 != p.next
		p.ackDueAt = p.sentAt[(newest+1)%ring] + p.roundTrip
		p.heard = true
	}
	for i := uint32(0); i < 32 && i <= newest-p.judged; i++ {
		p.acked[(newest-i)%ring] = p.acked[(newest-i)%ring] || bits>>i&1 != 0
	}
	for newest-p.judged > reordering {
		p.judge()
	}
}

func (p *path) judge() {
	var lost byte
	if !p.acked[p.judged%ring] {
		lost = 1
	}
	p.lost = bounded.Append(p.lost, lost, lossSample)
	p.judged++
}

// decide leaves a path that is failing, or takes up one that has proved itself.
func (p *path) decide(now float64) {
	silent := p.silentFor(silenceLimit, now)
	switch {
	case p.usable && (silent || p.lostOf(lossSample) > lossLimit):
		p.pause = max(firstPause, min(2*p.pause, longestPause))
		p.usable = false
		p.retryAt = now + p.pause
		p.lost = nil
	case p.usable || silent || !p.heard:
	case p.pause == 0 || now >= p.retryAt && len(p.lost) >= retrySample && p.lostOf(retrySample) <= retryLimit:
		p.usable = true
		p.lost = nil
		p.judged = p.next
	}
}

func (p *path) silentFor(milliseconds, now float64) bool {
	return p.waiting && now-p.ackDueAt > milliseconds
}

func (p *path) lostOf(latest int) int {
	return bytes.Count(p.lost[max(0, len(p.lost)-latest):], []byte{1})
}
