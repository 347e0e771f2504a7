package transport

import (
	"time"

	"tronio/ecs"
)

// maxCatchUp is the most ticks that are run back to back after a stall. Beyond
// that, riders would cover ground faster than anyone could steer.
const maxCatchUp = 15

// pacer says when ticks are due. It counts from a fixed origin, so it never drifts.
type pacer struct {
	origin time.Time
	passed int64 // This counts the ticks that have been run or dropped.
}

// beats is how many moments of the update period rooms are spread over. Rooms that tick together
// share one wake-up and warm caches, but on one core each waits for those before it.
const beats = 8

// newPacer returns the pacer of the nth room. Successive rooms are five beats apart, which spreads
// any number of them evenly over the update period.
func newPacer(now time.Time, n uint64) pacer {
	const period = ecs.TicksPerUpdate * time.Second / ecs.TickRate
	phase := time.Duration(n*5%beats) * period / beats
	sincePhase := (time.Duration(now.UnixNano()) - phase) % period
	p := pacer{origin: now.Add(-sincePhase - period)}
	p.skip(now)
	return p
}

// dropExcess gives up the ticks that are too many to catch up with, and counts them.
func (p *pacer) dropExcess(now time.Time) int {
	excess := max(0, p.elapsed(now)-p.passed-maxCatchUp)
	p.passed += excess
	return int(excess)
}

// skip forgets the ticks that are due, in whole updates, so that the room's
// updates keep their place in the period.
func (p *pacer) skip(now time.Time) {
	owed := p.elapsed(now) - p.passed
	p.passed += owed - owed%ecs.TicksPerUpdate
}

// next returns when the next tick is due.
func (p *pacer) next() time.Time { return p.ahead(1) }

// ahead returns when the nth tick from now is due, counting from 1.
func (p *pacer) ahead(n int64) time.Time {
	seconds := (p.passed + n) / ecs.TickRate
	ticks := (p.passed + n) % ecs.TickRate
	return p.origin.Add(time.Duration(seconds*1e9 + (ticks*1e9+ecs.TickRate-1)/ecs.TickRate))
}

func (p *pacer) elapsed(now time.Time) int64 {
	since := now.Sub(p.origin)
	return int64(since/time.Second*ecs.TickRate + since%time.Second*ecs.TickRate/time.Second)
}
