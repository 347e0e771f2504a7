package compare

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// run is what one `tronio profile --json` printed. An older build leaves some of it out.
type run struct {
	Scenario      string
	Riders, Ticks int
	Deaths, Walls int64
	Hash, Digest  string
	TickMaxMs     float64
	NoCPUClock    bool
	Systems       []cost
}

// cost is what one system uses up in a tick.
type cost struct {
	Name                                         string
	NsPerTick, CPUNsPerTick, InstructionsPerTick float64
}

// profile runs the build alone.
func (b *Build) profile(ctx context.Context, flags []string, ticks int) (*run, error) {
	return b.result(output(ctx, "", b.path, b.arguments(flags, ticks)...))
}

func (b *Build) arguments(flags []string, ticks int) []string {
	args := append([]string{"profile", "--json"}, flags...)
	if ticks != 0 {
		args = append(args, fmt.Sprint("--ticks=", ticks))
	}
	if b.takesTurns {
		args = append(args, "--no-allocations")
	}
	return args
}

// result reads what a run printed. A build that plays a journal differently exits with 1 after its
// result, which is no failure here: it shows as another hash.
func (b *Build) result(printed []byte, err error) (*run, error) {
	r := new(run)
	if json.Unmarshal(printed, r) == nil && len(r.Systems) > 0 {
		return r, nil
	}
	if err == nil {
		err = errors.New("it printed no profile")
	}
	return nil, fmt.Errorf("running %s: %w", b.Name, err)
}

// Measure is something that a run uses up.
type Measure string

// The measures.
const (
	CPU          Measure = "cpu"
	Wall         Measure = "wall"
	Instructions Measure = "instructions"
)

func (c cost) in(measure Measure) float64 {
	switch measure {
	case CPU:
		return c.CPUNsPerTick
	case Instructions:
		return c.InstructionsPerTick
	}
	return c.NsPerTick
}

// tick returns the sum of all systems.
func (r *run) tick(measure Measure) (sum float64) {
	for _, c := range r.Systems {
		sum += c.in(measure)
	}
	return sum
}

// system returns the cost of the system of some name, or 0 if the build lacks it.
func (r *run) system(name string, measure Measure) float64 {
	i := slices.IndexFunc(r.Systems, func(c cost) bool { return c.Name == name })
	if i < 0 {
		return 0
	}
	return r.Systems[i].in(measure)
}

// has reports whether both runs took a measure.
func (p pair) has(measure Measure) bool {
	if measure == CPU && (p.a.NoCPUClock || p.b.NoCPUClock) {
		return false
	}
	return p.a.tick(measure) > 0 && p.b.tick(measure) > 0
}

// chooseMeasure does not take instructions unasked. They are the steadiest, but blind to cache misses.
func chooseMeasure(asked Measure, p pair) (Measure, error) {
	switch {
	case asked != "" && !p.has(asked):
		return "", fmt.Errorf("--measure cannot be %s, which one of the builds does not report on this machine", asked)
	case asked != "":
		return asked, nil
	case p.has(CPU):
		return CPU, nil
	}
	return Wall, nil
}

// Two runs' results are compared by one of these.
const (
	byDigest = "digest"
	byHash   = "hash"
	byTotals = "totals"
)

// sameResult goes by the most that both runs tell. A build with no digest may hash a world in
// another way, so beside a later build its hash can prove sameness but not a difference.
func (p pair) sameResult() (same bool, basis string) {
	switch {
	case p.a.Digest != "" && p.b.Digest != "":
		return p.a.Digest == p.b.Digest, byDigest
	case p.a.Hash == p.b.Hash || p.a.Digest == p.b.Digest:
		return p.a.Hash == p.b.Hash, byHash
	}
	return p.a.Deaths == p.b.Deaths && p.a.Walls == p.b.Walls, byTotals
}
