package predict

import (
	"slices"

	"tronio/ecs"
	"tronio/internal/wire"
)

const (
	ticksPerMs = ecs.TickRate / 1000.0

	// margin is the ticks that the slowest recent input would have had to spare.
	margin = 1
	// memory is how long a slow input counts, in milliseconds.
	memory = 4000
	// maxCaution is how many ticks a slow input can hold the clock ahead of what the
	// latest one needs. One stall must not make every other rider a guess for seconds.
	maxCaution = 6
	// Late inputs cost lives and early ones only a little accuracy, so the clock gains
	// faster than it loses. These are in ticks per tick.
	gain, loss = 0.25, 0.04
	// leap is how many ticks out the clock must be to be set at once.
	leap = 20
)

// clock turns local milliseconds into the tick that an input sent now is in time for.
// An offset is ticks, less the local time in ticks.
type clock struct {
	known          bool
	offset, target float64
	at             float64 // the local time that offset is for
	nudge          float64 // its latest rate of change

	needs []reading // offsets that recent inputs needed
	pings []reading // the offset at the start of the stretch that each ping ends
	since float64   // the offset at the latest ping
}

type reading struct{ at, offset float64 }

func (c *clock) tick(now float64) float64 {
	if passed := float64((now - c.at) * ticksPerMs); passed > 0 {
		change := max(float64(-loss*passed), min(c.target-c.offset, float64(gain*passed)))
		c.at = now
		c.offset += change
		c.nudge = change / passed
	}
	return float64(now*ticksPerMs) + c.offset
}

func (c *clock) pinged(now float64) {
	if c.known {
		c.pings = append(recent(c.pings, now), reading{now, c.since})
		c.since = c.offset
	}
}

// ponged learns from the ping's own trip, and from how early the inputs before it came.
func (c *clock) ponged(pong *wire.Pong, now float64) {
	c.tick(now)
	need := float64(pong.Tick) - float64(pong.Time*ticksPerMs)
	if i := slices.IndexFunc(c.pings, func(r reading) bool { return r.at == pong.Time }); i >= 0 && pong.Early != nil {
		need = max(need, c.pings[i].offset-float64(*pong.Early)-0.5) // stamps are rounded down
	}
	c.needs = append(recent(c.needs, now), reading{now, need})
	c.target = need
	for _, r := range c.needs {
		c.target = max(c.target, r.offset)
	}
	c.target = min(c.target, need+maxCaution) + margin
	if !c.known || max(c.target-c.offset, c.offset-c.target) > leap {
		c.known = true
		c.offset = c.target
		c.since = c.target
		c.pings = nil
	}
}

func recent(readings []reading, now float64) []reading {
	return slices.DeleteFunc(readings, func(r reading) bool { return now-r.at > memory })
}
