package profiling

import (
	"math"
	"sync/atomic"
	"time"
)

// bucketWidth is the precision of a histogram.
const bucketWidth = 100 * time.Microsecond

// tally counts what all clients see in one phase of a load test.
type tally struct {
	updates, updatesInPlay, inputs, presses, bytes, datagramBytes, deaths, resyncs atomic.Int64

	gaps, latencies histogram
	longestPause    atomic.Int64 // The sender of inputs stood still for this many nanoseconds.
}

// histogram counts lengths of time. It is safe for concurrent use.
type histogram struct {
	buckets [silence/bucketWidth + 1]atomic.Int64 // The last one has all longer times too.
	longest atomic.Int64                          // It is in nanoseconds.
}

func (t *tally) countFrame(size int, isDatagram bool) {
	header := 2
	switch {
	case isDatagram:
		header = 9 // This is the header of a plain datagram in package carrier.
		t.datagramBytes.Add(int64(header + size))
	case size >= 1<<16:
		header = 10
	case size >= 126:
		header = 4
	}
	t.bytes.Add(int64(header + size))
}

// raise makes a record at least some length of time.
func raise(record *atomic.Int64, to time.Duration) {
	old := record.Load()
	for int64(to) > old && !record.CompareAndSwap(old, int64(to)) {
		old = record.Load()
	}
}

func (h *histogram) add(length time.Duration) {
	h.buckets[min(length, silence)/bucketWidth].Add(1)
	raise(&h.longest, length)
}

func (h *histogram) count() (total int64) {
	for i := range h.buckets {
		total += h.buckets[i].Load()
	}
	return total
}

// within returns the length that a share of the times did not exceed.
func (h *histogram) within(share float64) time.Duration {
	left := int64(math.Ceil(share * float64(h.count())))
	longest := time.Duration(h.longest.Load())
	for i := range len(h.buckets) - 1 {
		left -= h.buckets[i].Load()
		if left <= 0 {
			return min(time.Duration(i+1)*bucketWidth, longest)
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
		GapP99Ms:               milliseconds(t.gaps.within(0.99)),
		GapP999Ms:              milliseconds(t.gaps.within(0.999)),
		GapMaxMs:               milliseconds(t.gaps.within(1)),
		Latencies:              t.latencies.count(),
		LatencyMedianMs:        milliseconds(t.latencies.within(0.5)),
		LatencyP99Ms:           milliseconds(t.latencies.within(0.99)),
		RoundShare:             float64(t.updatesInPlay.Load()) / float64(max(1, t.updates.Load())),
		Presses:                t.presses.Load(),
		TesterPauseMs:          milliseconds(time.Duration(t.longestPause.Load())),
		Deaths:                 t.deaths.Load(),
		Resyncs:                t.resyncs.Load(),
	}
}
