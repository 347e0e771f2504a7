// Package compare says whether one build of the server simulates faster than another.
//
// A machine's speed drifts, and each process gets its own luck with memory. So the builds make many short
// runs of `tronio profile`, each a new process, and each pair of runs gives one ratio. Within a pair
// they take turns every few milliseconds, if both can.
package compare

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"
)

// fewestPairs are run however long they take, since fewer give no interval worth having.
const fewestPairs = 3

// Config describes a comparison.
type Config struct {
	// Flags say what `tronio profile` plays, but for the number of ticks.
	Flags []string
	// Ticks is the length of one run, and 0 leaves that to the program.
	Ticks int
	// Riders is the number in the flags, or a guess for a journal. It sets the length of a turn.
	Riders int
	// Steady is set if a longer run does the same work for longer, which sharpens the flame graph.
	Steady bool
	// Measure is what decides. If it is empty, that is CPU time where both builds have it.
	Measure Measure
	// Limit is the time after which no pair of runs starts.
	Limit time.Duration
	// Gate, unless it is 0, is a ratio. The runs go on until the tick is surely on one side of it.
	Gate float64
	// Out, if set, is a folder for report.html, both CPU profiles, and the runs in benchstat's format.
	Out string
	// Progress gets a line now and then.
	Progress io.Writer
}

// Run compares two builds.
func Run(ctx context.Context, a, b *Build, config Config) (*Result, error) {
	if config.Out != "" {
		if err := os.MkdirAll(config.Out, 0o755); err != nil {
			return nil, fmt.Errorf("--out must be a folder: %w", err)
		}
	}
	result, err := alternate(config, func(swapped bool) (pair, error) { return runPair(ctx, a, b, config, swapped) }, time.Now)
	if err != nil {
		return nil, err
	}
	result.A = a
	result.B = b
	if config.Out == "" {
		return result, nil
	}
	return result, errors.Join(result.writeBenchstat(config.Out), result.writeHTML(ctx, config))
}

// pair is one run of each build.
type pair struct{ a, b *run }

func runPair(ctx context.Context, a, b *Build, config Config, swapped bool) (pair, error) {
	if swapped {
		p, err := runPair(ctx, b, a, config, false)
		return pair{p.b, p.a}, err
	}
	if a.takesTurns && b.takesTurns {
		return runInTurns(ctx, a, b, config)
	}
	first, err := a.profile(ctx, config.Flags, config.Ticks)
	if err != nil {
		return pair{}, err
	}
	second, err := b.profile(ctx, config.Flags, config.Ticks)
	return pair{first, second}, err
}

// alternate takes pairs until the result is sure or the time is up. The builds take turns at going first.
func alternate(config Config, next func(swapped bool) (pair, error), now func() time.Time) (*Result, error) {
	began := now()
	var pairs []pair
	for look := firstLook; ; {
		p, err := next(len(pairs)%2 == 1)
		if err != nil {
			return nil, err
		}
		pairs = append(pairs, p)
		measure, err := chooseMeasure(config.Measure, p)
		if err != nil {
			return nil, err
		}

		elapsed := now().Sub(began)
		timeIsUp := len(pairs) >= fewestPairs && elapsed+elapsed/time.Duration(len(pairs)) > config.Limit
		if len(pairs) < look && !timeIsUp {
			if elapsed > time.Duration(len(pairs))*time.Second { // Otherwise the next look comes soon enough.
				say(config.Progress, "pair %d is done, after %.0f s", len(pairs), elapsed.Seconds())
			}
			continue
		}

		result := judge(pairs, measure)
		result.Seconds = elapsed.Seconds()
		result.Sure = result.isSettled(config.Gate)
		if result.Sure || timeIsUp {
			return result, nil
		}
		say(config.Progress, "after %d pairs and %.0f s, B / A is from %.3f to %.3f", len(pairs), elapsed.Seconds(), result.Low, result.High)
		look = nextLook(look)
	}
}

func say(to io.Writer, format string, args ...any) {
	_, _ = fmt.Fprintf(to, format+"\n", args...) // The work goes on unwatched.
}
