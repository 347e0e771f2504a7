package profiling

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/pprof"
	"slices"
	"strings"
	"time"

	"tronio/internal/crew"
	"tronio/internal/measure/report"
	"tronio/internal/measure/scenario"
	"tronio/internal/measure/stopwatch"
	"tronio/systems"
	"tronio/systems/builtin"
	"tronio/transport"
)

const (
	// maxRiders keeps every scenario within the largest arena.
	maxRiders = 60_000
	maxTicks  = 1_000_000
	// shortRun bounds the passes that count allocations and take the trace. The first stops the
	// world twice for each system, and a viewer must load the second whole.
	shortRun = 600
)

// ProfileConfig says what to profile.
type ProfileConfig struct {
	// Scenario is "brawl" or "marathon", which are classic, or the name of any other mode.
	Scenario string
	// Modes and Options are as in transport.Config. A journal has its own options.
	Modes   []*systems.Mode
	Options map[string]float64
	// Riders is the number of riders, from 1 to 60,000, and no more than the mode has room for.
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
	// SkipAllocations leaves out the second pass, which counts them and checks that the game repeats.
	SkipAllocations bool
	// Pause, if set, is called with the number of ticks timed so far, before each and after the last.
	// The time that it takes does not count.
	Pause func(ticks int)
	// Progress, if set, gets a line about each second.
	Progress io.Writer
}

// Profile runs a scenario with no sockets, on the calling goroutine and, for a large arena, on every
// core. A wrong value in config gives a [*transport.ConfigError].
//
// Measuring one thing disturbs another, so it plays the game once for time, and then its first
// 600 ticks again for allocations and, for Out, again for the trace.
func Profile(ctx context.Context, config ProfileConfig) (*ProfileReport, error) {
	modes, err := config.check()
	if err != nil {
		return nil, err
	}
	r := &ProfileReport{
		Scenario: config.Scenario, Riders: config.Riders, Ticks: config.Ticks, Seed: config.Seed,
		Commit: report.OwnCommit(), Machine: report.Machine(), out: config.Out,
	}
	p := &profiler{report: r, pause: config.Pause, progress: newPacedLines(config.Progress)}
	if p.pause == nil {
		p.pause = func(int) {}
	}
	p.start = func() (*scenario.Game, error) { return scenario.New(modes, r.Scenario, r.Riders, r.Seed) }
	if config.Journal != "" {
		if err := p.useJournal(ctx, modes, config.Journal); err != nil {
			return nil, err
		}
	}
	if config.Out != "" {
		if err := os.MkdirAll(config.Out, 0o755); err != nil {
			return nil, wrong("Out", "must be a folder: %v", err)
		}
	}

	defer pprof.SetGoroutineLabels(ctx)
	if err := p.time(ctx); err != nil {
		return nil, err
	}
	if !config.SkipAllocations {
		if err := p.countAllocations(ctx); err != nil {
			return r, err
		}
	}
	if config.Out == "" {
		return r, nil
	}
	return r, errors.Join(p.trace(ctx), r.writeHTML())
}

// check returns the modes that a config has, unless something in it is wrong.
func (config ProfileConfig) check() (systems.Modes, error) {
	modes, err := builtin.Modes().With(config.Modes, config.Options)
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
	case config.Riders > scenario.RoomFor(modes, config.Scenario, config.Riders):
		return nil, wrong("Riders", "must be from 1 to %d, which is all that %s has room for, not %d", modes.Find(config.Scenario).MostRiders, config.Scenario, config.Riders)
	case config.Riders < 1 || config.Riders > maxRiders:
		return nil, wrong("Riders", "must be from 1 to %d, not %d", maxRiders, config.Riders)
	}
	return modes, nil
}

// profiler plays the passes of one profile, and fills in its report.
type profiler struct {
	report   *ProfileReport
	start    func() (*scenario.Game, error)
	progress *pacedLines
	pause    func(ticks int)
	// earlyDigest is that of the timed pass when it had played as long as the short ones do.
	earlyDigest uint64
}

// warmGame returns a new game, ready to be measured.
func (p *profiler) warmGame(ctx context.Context, pass string) (*scenario.Game, error) {
	game, err := p.start()
	if err != nil {
		return nil, err
	}
	game.World.Crew = new(crew.Crew)
	err = p.play(ctx, "warming up for "+pass, game.WarmUp, game.Tick)
	game.ResetCounts()
	return game, err
}

// play calls tick some number of times, unless ctx ends first.
func (p *profiler) play(ctx context.Context, doing string, ticks int, tick func()) error {
	for played := 0; played < ticks && ctx.Err() == nil; played++ {
		if p.progress.due() {
			p.progress.printf("%d riders, %s: tick %d of %d", p.report.Riders, doing, played, ticks)
		}
		tick()
	}
	return ctx.Err()
}

func (p *profiler) trace(ctx context.Context) error {
	game, err := p.warmGame(ctx, "the trace")
	if err != nil {
		return err
	}
	watch := stopwatch.New(p.report.Scenario)
	watch.Watch(game.Simulation, scriptLabel)
	game.World.Crew = &crew.Crew{Labels: watch.Labels}
	return withTrace(p.report.out, func() error {
		defer watch.Stop()
		return p.play(ctx, "tracing", min(p.report.Ticks, shortRun), game.Tick)
	})
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func wrong(field, format string, args ...any) error {
	return &transport.ConfigError{Field: field, Problem: fmt.Sprintf(format, args...)}
}
