package profiling

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"
	"time"

	"tronio/ecs"
	"tronio/internal/measure/scenario"
	"tronio/internal/measure/stopwatch"
	"tronio/systems"
	"tronio/transport"
)

const (
	// maxRiders keeps every scenario within the largest arena.
	maxRiders = 60_000
	maxTicks  = 1_000_000
	// tracedTicks bounds the execution trace, which a viewer must load whole.
	tracedTicks = 600
)

// ProfileConfig says what to profile.
type ProfileConfig struct {
	// Scenario is "brawl" or "marathon", which are classic, or the name of any other mode.
	Scenario string
	// Modes and Options are as in transport.Config. A journal has its own options.
	Modes   []*systems.Mode
	Options map[string]float64
	// Riders is the number of riders, from 1 to 60,000.
	Riders int
	// Journal, if set, is a file from transport.Config.JournalDir, to run in place of a
	// scenario. It decides the riders and the seed.
	Journal string
	// Ticks is how many to measure, after the warm-up. The default is the scenario's own.
	Ticks int
	// Seed decides the spawns.
	Seed uint64
	// Out, if set, is a folder for cpu.pprof, heap.pprof, trace.out and report.html.
	Out string
}

// ProfileReport is what a scenario cost. Times cover the systems, and not the
// script that steers the riders.
type ProfileReport struct {
	Scenario string `json:"scenario"`
	Riders   int    `json:"riders"`
	Ticks    int    `json:"ticks"`
	Seed     uint64 `json:"seed"`
	// NsPerRiderTick is per living rider.
	NsPerRiderTick float64 `json:"nsPerRiderTick"`
	AllocsPerTick  float64 `json:"allocsPerTick"`
	TickMeanMs     float64 `json:"tickMeanMs"`
	TickP99Ms      float64 `json:"tickP99Ms"`
	TickMaxMs      float64 `json:"tickMaxMs"`
	Deaths         int64   `json:"deaths"`
	// Walls and Hash are those of the world after the last tick.
	Walls   int          `json:"walls"`
	Hash    string       `json:"hash"`
	Systems []SystemCost `json:"systems"`

	// Journal is set if one was run.
	Journal *JournalCheck `json:"journal,omitempty"`

	start   func() (*scenario.Game, error)
	out     string
	samples []sample
}

// SystemCost is one system's part of a tick.
type SystemCost struct {
	Name      string  `json:"name"`
	NsPerTick float64 `json:"nsPerTick"`
	// Share is the fraction of the tick's time, from 0 to 1.
	Share         float64 `json:"share"`
	AllocsPerTick float64 `json:"allocsPerTick"`
}

// sample is one tick.
type sample struct {
	spent []time.Duration // by system
	total time.Duration
	walls int
}

// Profile runs a scenario with no sockets, on the calling goroutine. A wrong value
// in config gives a [*transport.ConfigError].
//
// Measuring one thing disturbs another, so it plays the same game once for time,
// once for allocations and, for Out, once for the trace.
func Profile(ctx context.Context, config ProfileConfig) (*ProfileReport, error) {
	modes, err := systems.NewModes(config.Modes, config.Options)
	_, isAboutOption := errors.AsType[*systems.OptionError](err)
	switch {
	case isAboutOption:
		return nil, wrong("Options", "is refused: %v", err)
	case err != nil:
		return nil, wrong("Modes", "is refused: %v", err)
	case config.Journal != "" && len(config.Options) > 0:
		return nil, wrong("Options", "cannot go with a journal, which has its own")
	case config.Ticks < 0 || config.Ticks > maxTicks:
		return nil, wrong("Ticks", "must be from 1 to %d, not %d", maxTicks, config.Ticks)
	case config.Journal != "":
	case !slices.Contains(scenario.Names(modes), config.Scenario):
		return nil, wrong("Scenario", "must be one of %s, not %q", strings.Join(scenario.Names(modes), ", "), config.Scenario)
	case config.Riders < 1 || config.Riders > maxRiders:
		return nil, wrong("Riders", "must be from 1 to %d, not %d", maxRiders, config.Riders)
	}
	r := &ProfileReport{Scenario: config.Scenario, Riders: config.Riders, Ticks: config.Ticks, Seed: config.Seed, out: config.Out}
	r.start = func() (*scenario.Game, error) { return scenario.Start(modes, r.Scenario, r.Riders, r.Seed) }
	if config.Journal != "" {
		if err := r.useJournal(ctx, modes, config.Journal); err != nil {
			return nil, err
		}
	}
	game, err := r.start()
	if err != nil {
		return nil, err
	}
	if config.Out != "" {
		if err := os.MkdirAll(config.Out, 0o755); err != nil {
			return nil, wrong("Out", "must be a folder: %v", err)
		}
	}
	defer pprof.SetGoroutineLabels(ctx)
	r.Ticks = cmp.Or(r.Ticks, game.Ticks)
	if err := withCPUProfile(r.out, func() error { return r.time(ctx, game) }); err != nil {
		return nil, err
	}
	r.summarise(game)
	if err := r.countAllocations(ctx); err != nil || r.out == "" {
		return r, err
	}
	return r, errors.Join(r.trace(ctx), writeFile(filepath.Join(r.out, reportFile), r.writeHTML))
}

// play runs ticks, and calls each after every one.
func play(ctx context.Context, game *scenario.Game, ticks int, each func()) error {
	for ; ticks > 0 && ctx.Err() == nil; ticks-- {
		game.Tick()
		each()
	}
	return ctx.Err()
}

func (r *ProfileReport) time(ctx context.Context, game *scenario.Game) error {
	n := len(game.Systems)
	watch := stopwatch.New(r.Scenario)
	watch.Watch(game.Simulation, "script")
	defer watch.Stop()
	spent := make([]time.Duration, 0, n*r.Ticks)
	r.samples = make([]sample, 0, r.Ticks)
	return play(ctx, game, r.Ticks, func() {
		spent = append(spent, watch.Spent[:n]...)
		s := sample{spent: spent[len(spent)-n:], walls: game.World.WallCount()}
		for _, d := range s.spent {
			s.total += d
		}
		r.samples = append(r.samples, s)
		clear(watch.Spent)
	})
}

func (r *ProfileReport) summarise(game *scenario.Game) {
	var totals []time.Duration
	var total time.Duration
	bySystem := make([]time.Duration, len(game.Systems))
	for _, s := range r.samples {
		totals = append(totals, s.total)
		total += s.total
		for i, d := range s.spent {
			bySystem[i] += d
		}
	}
	slices.Sort(totals)
	r.NsPerRiderTick = float64(total) / float64(max(1, game.RiderTicks))
	r.TickMeanMs = milliseconds(total) / float64(r.Ticks)
	r.TickP99Ms = milliseconds(totals[len(totals)*99/100])
	r.TickMaxMs = milliseconds(totals[len(totals)-1])
	r.Deaths = game.Deaths
	r.Walls = game.World.WallCount()
	r.Hash = hashOf(game)
	for i, system := range game.Systems {
		spent := float64(bySystem[i])
		r.Systems = append(r.Systems, SystemCost{Name: system.Name(), NsPerTick: spent / float64(r.Ticks), Share: spent / float64(max(1, total))})
	}
}

func (r *ProfileReport) countAllocations(ctx context.Context) error {
	game, err := r.start()
	if err != nil {
		return err
	}
	stats := new(runtime.MemStats)
	for i, system := range game.Systems {
		game.Systems[i] = counted{system, stats, &r.Systems[i].AllocsPerTick}
	}
	if err := play(ctx, game, r.Ticks, func() {}); err != nil {
		return err
	}
	for i := range r.Systems {
		r.Systems[i].AllocsPerTick /= float64(r.Ticks)
		r.AllocsPerTick += r.Systems[i].AllocsPerTick
	}
	if again := hashOf(game); again != r.Hash {
		return fmt.Errorf("the simulation is not deterministic: one run ended with hash %s and the next with %s", r.Hash, again)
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

func (r *ProfileReport) trace(ctx context.Context) error {
	game, err := r.start()
	if err != nil {
		return err
	}
	watch := stopwatch.New(r.Scenario)
	watch.Watch(game.Simulation, "script")
	return withTrace(r.out, func() error {
		defer watch.Stop()
		return play(ctx, game, min(r.Ticks, tracedTicks), func() {})
	})
}

func hashOf(game *scenario.Game) string { return fmt.Sprintf("%016x", game.World.Hash()) }

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func wrong(field, format string, args ...any) error {
	return &transport.ConfigError{Field: field, Problem: fmt.Sprintf(format, args...)}
}
