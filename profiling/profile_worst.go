package profiling

import (
	"cmp"
	"fmt"
	runtimemetrics "runtime/metrics"
	"slices"
	"strings"
	"time"

	"tronio/ecs"
	"tronio/internal/measure/report"
)

const (
	worstTickCount = 10
	// The runtime counts small allocations late, a span at a time, so only this many bytes are worth a word.
	notableBytes = 64 << 10
)

// events is what happened in a tick.
type events struct {
	spawns, deaths, effects int
	walls, wallsGained      int
	allocatedBytes          int
	collections             int // This counts the garbage collections that ended.
	endsUpdate              bool
}

// eventCounter compares each tick with the one before.
type eventCounter struct {
	world   *ecs.World
	walls   int
	readout [2]runtimemetrics.Sample
}

func newEventCounter(w *ecs.World) *eventCounter {
	c := &eventCounter{world: w, walls: w.WallCount()}
	c.readout[0].Name = "/gc/heap/allocs:bytes"
	c.readout[1].Name = "/gc/cycles/total:gc-cycles"
	runtimemetrics.Read(c.readout[:])
	return c
}

// count returns the events of the tick that has just ended.
func (c *eventCounter) count() events {
	w := c.world
	e := events{walls: w.WallCount(), wallsGained: w.WallCount() - c.walls, endsUpdate: w.Tick%ecs.TicksPerUpdate == 0}
	c.walls = e.walls
	e.spawns = countIf(w.Delta.Spawns, func(s ecs.Spawn) bool { return s.Tick == w.Tick })
	e.deaths = countIf(w.Delta.Deaths, func(d ecs.Death) bool { return d.Tick == w.Tick })
	e.effects = countIf(w.Delta.Effects, func(e ecs.Effect) bool { return e.Tick == w.Tick })

	before := c.readout
	runtimemetrics.Read(c.readout[:])
	e.allocatedBytes = int(c.readout[0].Value.Uint64() - before[0].Value.Uint64())
	e.collections = int(c.readout[1].Value.Uint64() - before[1].Value.Uint64())
	return e
}

func countIf[T any](list []T, counts func(T) bool) (n int) {
	for _, element := range list {
		if counts(element) {
			n++
		}
	}
	return n
}

// worstTicks returns the slowest by wall time, since that is what a player would wait.
func worstTicks(samples []sample, systems []SystemCost) (worst []SlowTick) {
	order := make([]int, len(samples))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(samples[b].wall, samples[a].wall) })

	for _, tick := range order[:min(worstTickCount, len(order))] {
		s := samples[tick]
		excess := func(i int) float64 { return float64(s.spent[i]) - systems[i].NsPerTick }
		culprit := 0
		for i := range systems {
			if excess(i) > excess(culprit) {
				culprit = i
			}
		}
		worst = append(worst, SlowTick{
			Tick: tick, Ms: milliseconds(s.wall), CPUMs: milliseconds(s.cpu),
			System: systems[culprit].Name, SystemMs: milliseconds(s.spent[culprit]), Events: s.describe(),
		})
	}
	return worst
}

// describe puts the likelier causes of a slow tick first.
func (s sample) describe() string {
	var parts []string
	note := func(happened bool, format string, args ...any) {
		if happened {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	waited := s.waited()
	note(waited > s.wall/4 && waited > 10*time.Microsecond, "waited %.2f ms for a core", milliseconds(waited))
	note(s.allocatedBytes >= notableBytes, "allocated %s", report.Bytes(s.allocatedBytes))
	note(s.collections > 0, "a garbage collection ended")
	note(s.spawns > 0, "%d spawned", s.spawns)
	note(s.deaths > 0, "%d died", s.deaths)
	note(s.effects > 0, "effects: %d", s.effects)
	note(s.wallsGained != 0, "walls %+d", s.wallsGained)
	note(s.endsUpdate, "a delta went out")
	return cmp.Or(strings.Join(parts, ", "), "nothing of note")
}
