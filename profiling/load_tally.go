package profiling

import (
	"math"
	"sync/atomic"
	"time"
)

// gapStep is the width of a bucket of gaps.
const gapStep = 100 * time.Microsecond

// tally counts what all clients see in one phase of a load test.
type tally struct {
	updates, inputs, bytes, datagramBytes, deaths, resyncs atomic.Int64

	gaps    [silence/gapStep + 1]atomic.Int64 // the last bucket has all longer ones
	longest atomic.Int64                      // nanoseconds
}

func (t *tally) countFrame(size int, isDatagram bool) {
	header := 2
	switch {
	case isDatagram:
		header = 9 // the carrier's
		t.datagramBytes.Add(int64(header + size))
	case size >= 1<<16:
		header = 10
	case size >= 126:
		header = 4
	}
	t.bytes.Add(int64(header + size))
}

func (t *tally) countGap(gap time.Duration) {
	t.gaps[min(gap, silence)/gapStep].Add(1)
	for old := t.longest.Load(); int64(gap) > old && !t.longest.CompareAndSwap(old, int64(gap)); {
		old = t.longest.Load()
	}
}

// gapWithin returns the time that a share of the gaps did not exceed.
func (t *tally) gapWithin(share float64) time.Duration {
	var total int64
	for i := range t.gaps {
		total += t.gaps[i].Load()
	}
	left := int64(math.Ceil(share * float64(total)))
	longest := time.Duration(t.longest.Load())
	for i := range len(t.gaps) - 1 {
		left -= t.gaps[i].Load()
		if left <= 0 {
			return min(time.Duration(i+1)*gapStep, longest)
		}
	}
	return longest
}

func (t *tally) report(clients int, seconds float64) LoadReport {
	rate := func(n *atomic.Int64) float64 { return float64(n.Load()) / float64(clients) / max(seconds, 1e-9) }
	return LoadReport{
		Seconds:                seconds,
		Updates:                t.updates.Load(),
		UpdatesPerClientSecond: rate(&t.updates),
		InputsPerClientSecond:  rate(&t.inputs),
		BytesPerClientSecond:   rate(&t.bytes),
		DatagramShare:          float64(t.datagramBytes.Load()) / float64(max(1, t.bytes.Load())),
		GapP99Ms:               milliseconds(t.gapWithin(0.99)),
		GapP999Ms:              milliseconds(t.gapWithin(0.999)),
		GapMaxMs:               milliseconds(t.gapWithin(1)),
		Deaths:                 t.deaths.Load(),
		Resyncs:                t.resyncs.Load(),
	}
}
