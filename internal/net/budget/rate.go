package budget

import (
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// Rate is a token bucket for each address.
type Rate[Amount int | time.Duration] struct {
	burst  int
	refill rate.Limit

	mu      sync.Mutex
	buckets map[netip.Prefix]*rate.Limiter
	sweptAt time.Time
}

// NewRate returns a rate that allows a burst, and then some more in every period.
func NewRate[Amount int | time.Duration](burst, more Amount, period time.Duration) *Rate[Amount] {
	return &Rate[Amount]{
		burst:   tokens(burst),
		refill:  rate.Limit(float64(tokens(more)) / period.Seconds()),
		buckets: map[netip.Prefix]*rate.Limiter{},
	}
}

// tokens counts a time in units of 10 µs, since nanoseconds would overflow a 32-bit int.
func tokens[Amount int | time.Duration](amount Amount) int {
	if spent, ok := any(amount).(time.Duration); ok {
		return int(spent / (10 * time.Microsecond))
	}
	return int(amount)
}

// Covers reports whether Spend would allow an amount now.
func (r *Rate[Amount]) Covers(address netip.Prefix, amount Amount) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	bucket := r.buckets[address]
	return bucket == nil || bucket.Tokens() >= float64(tokens(amount))
}

// Spend takes an amount from an address's bucket and reports true, unless it has too little.
func (r *Rate[Amount]) Spend(address netip.Prefix, amount Amount) bool {
	if !address.IsValid() {
		return true
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	now := time.Now()
	if r.buckets[address] == nil {
		r.sweep(now)
		r.buckets[address] = rate.NewLimiter(r.refill, r.burst)
	}
	return r.buckets[address].AllowN(now, tokens(amount))
}

// sweep forgets, once a minute, the addresses whose buckets have filled again.
func (r *Rate[Amount]) sweep(now time.Time) {
	if now.Sub(r.sweptAt) < time.Minute {
		return
	}
	r.sweptAt = now
	maps.DeleteFunc(r.buckets, func(_ netip.Prefix, bucket *rate.Limiter) bool { return bucket.TokensAt(now) >= float64(r.burst) })
}
