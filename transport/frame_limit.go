package transport

import (
	"net/netip"
	"time"

	"golang.org/x/time/rate"

	"tronio/internal/net/budget"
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

// frameLimit is the rate limit on one socket's frames, or on its datagrams.
type frameLimit struct {
	all, play *rate.Limiter
	work      *budget.Rate[time.Duration]
	address   netip.Prefix
}

func (o *options) newFrameLimit(address netip.Prefix) frameLimit {
	return frameLimit{
		all:     rate.NewLimiter(framesPerSecond, frameBurst),
		play:    rate.NewLimiter(playFramesPerSecond, playFrameBurst),
		work:    o.budget.Work,
		address: address,
	}
}

// allow counts one frame, and reports whether it is within the limits.
func (l frameLimit) allow(now time.Time) bool {
	return l.all.AllowN(now, 1) && (l.play.AllowN(now, 1) || l.work.Spend(l.address, budget.ExtraFrame))
}

// allowAnswer counts a frame again, for not being an input that can wait for the tick.
func (l frameLimit) allowAnswer() bool {
	const inFrames = int(budget.ExtraAnswer / budget.ExtraFrame)
	return l.play.AllowN(time.Now(), inFrames) || l.work.Spend(l.address, budget.ExtraAnswer)
}
