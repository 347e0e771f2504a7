package room

// pace is a rate limit: a burst, and then one every so many ticks.
type pace struct{ burst, every int64 }

// allowance is the tick by which all that was spent under a pace is paid back.
type allowance int64

func (a allowance) covers(p pace, tick int64) bool { return int64(a)-tick <= (p.burst-1)*p.every }

func (a *allowance) spend(p pace, tick int64) { *a = allowance(max(int64(*a), tick) + p.every) }
