package transport

import (
	"net/netip"
	"sync/atomic"
	"time"

	"tronio/internal/net/budget"
	"tronio/internal/wire"
)

const (
	// The most frames that one socket may send.
	framesPerSecond = 1000
	frameBurst      = 2000
	// Play takes fewer frames than this. Any more count against the socket's address, whose
	// sockets could otherwise fill several cores between them.
	playFramesPerSecond = 150
	playFrameBurst      = 300
)

// frameLimit is the rate limit on one socket's frames, or on its datagrams. It is safe for concurrent use.
type frameLimit struct {
	origin    time.Time
	all, play bucket
	work      *budget.Rate[time.Duration]
	address   netip.Prefix
}

func (o *options) newFrameLimit(address netip.Prefix) frameLimit {
	return frameLimit{origin: time.Now(), work: o.budget.Work, address: address}
}

// allow counts one frame, and reports whether it is within the limits.
func (l *frameLimit) allow(now time.Time) bool {
	age := now.Sub(l.origin)
	return l.all.take(age, 1, framesPerSecond, frameBurst) &&
		(l.play.take(age, 1, playFramesPerSecond, playFrameBurst) || l.work.Spend(l.address, budget.ExtraFrame))
}

// countsAsAnswer reports whether a request is charged by allowAnswer. Steering and parcels come many times
// a second from an honest client, and neither wakes a room.
func countsAsAnswer(kind wire.Kind) bool { return kind != wire.KindSteer && kind != wire.KindParcel }

// allowAnswer counts a frame again, for not being an input that can wait for the tick.
func (l *frameLimit) allowAnswer() bool {
	const inFrames = int(budget.ExtraAnswer / budget.ExtraFrame)
	return l.play.take(time.Since(l.origin), inFrames, playFramesPerSecond, playFrameBurst) ||
		l.work.Spend(l.address, budget.ExtraAnswer)
}

// bucket is a token bucket in one word, which starts full. A rate.Limiter is an allocation of its own,
// and so costs every input a cache miss.
type bucket struct {
	fullAt atomic.Int64 // This is when it will be full again, in nanoseconds after the limit's origin.
}

// take takes some tokens and reports true, unless there are too few.
func (b *bucket) take(now time.Duration, tokens, perSecond, burst int) bool {
	each := time.Second / time.Duration(perSecond)
	for {
		before := b.fullAt.Load()
		after := max(time.Duration(before), now) + time.Duration(tokens)*each
		if after-now > time.Duration(burst)*each {
			return false
		}
		if b.fullAt.CompareAndSwap(before, int64(after)) {
			return true
		}
	}
}
