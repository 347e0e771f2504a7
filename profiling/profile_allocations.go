package profiling

import (
	"context"
	"fmt"
	"runtime"

	"tronio/ecs"
	"tronio/internal/measure/scenario"
	"tronio/systems"
)

// countAllocations plays the start of the game again, which also shows whether it repeats.
func (p *profiler) countAllocations(ctx context.Context) error {
	game, err := p.warmGame(ctx, "allocations")
	if err != nil {
		return err
	}
	r := p.report
	stats := new(runtime.MemStats)
	for i, system := range game.Systems {
		game.Systems[i] = counted{system, stats, &r.Systems[i].AllocsPerTick}
	}

	var digest scenario.Digest
	r.AllocationTicks = min(r.Ticks, shortRun)
	if err := p.play(ctx, "counting allocations", r.AllocationTicks, func() { tickAndDigest(game, &digest) }); err != nil {
		return err
	}
	for i := range r.Systems {
		r.Systems[i].AllocsPerTick /= float64(r.AllocationTicks)
		r.AllocsPerTick += r.Systems[i].AllocsPerTick
	}

	if again := digest.Sum(game.World.Hash()); again != p.earlyDigest {
		return fmt.Errorf("the simulation is not deterministic: after %d ticks one run had the digest %016x, and the next %016x",
			r.AllocationTicks, p.earlyDigest, again)
	}
	return nil
}

// counted adds up a system's allocations. ReadMemStats stops the world, but it is
// the only count that is exact.
type counted struct {
	systems.System
	stats  *runtime.MemStats
	allocs *float64
}

func (c counted) Update(w *ecs.World) {
	runtime.ReadMemStats(c.stats)
	before := c.stats.Mallocs
	c.System.Update(w)
	runtime.ReadMemStats(c.stats)
	*c.allocs += float64(c.stats.Mallocs - before)
}
