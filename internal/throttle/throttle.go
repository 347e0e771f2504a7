// Package throttle limits how often each address may do something.
package throttle

import (
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// Throttle gives each address a burst, refilled at a steady rate. An invalid
// address has no limit. It is safe for concurrent use.
type Throttle struct {
	burst int
	every time.Duration

	mu      sync.Mutex
	buckets map[netip.Prefix]*rate.Limiter
	swept   time.Time
}

// New returns a throttle that allows a burst, and then one in every period.
func New(burst int, every time.Duration) *Throttle {
	return &Throttle{burst: burst, every: every, buckets: map[netip.Prefix]*rate.Limiter{}}
}

// Try runs attempt and reports true, unless the address has used up its share. An
// attempt counts against that share if it returns true. It must be quick: attempts
// run one at a time, or many at once would all pass before any was counted.
func (t *Throttle) Try(address netip.Prefix, attempt func() (counts bool)) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	now, bucket := time.Now(), t.buckets[address]
	if bucket != nil && bucket.TokensAt(now) < 1 {
		return false
	}
	if attempt() && address.IsValid() {
		if bucket == nil {
			t.sweep(now)
			bucket = rate.NewLimiter(rate.Every(t.every), t.burst)
			t.buckets[address] = bucket
		}
		bucket.AllowN(now, 1)
	}
	return true
}

// sweep forgets, once a minute, the addresses whose buckets have filled again.
func (t *Throttle) sweep(now time.Time) {
	if now.Sub(t.swept) >= time.Minute {
		t.swept = now
		maps.DeleteFunc(t.buckets, func(_ netip.Prefix, b *rate.Limiter) bool { return b.TokensAt(now) >= float64(t.burst) })
	}
}
