package lobby

// pace is a rate limit: a burst, and then one every so many ticks.
type pace struct{ burst, every int64 }

// allowance is the tick by which all that was spent under a pace is paid back.
type allowance int64

func (a allowance) covers(p pace, tick int64) bool { return int64(a)-tick <= (p.burst-1)*p.every }

func (a *allowance) spend(p pace, tick int64) { *a = allowance(max(int64(*a), tick) + p.every) }

// take spends one if the allowance covers it, and reports whether it did.
func (a *allowance) take(p pace, tick int64) bool {
	covered := a.covers(p, tick)
	if covered {
		a.spend(p, tick)
	}
	return covered
}
