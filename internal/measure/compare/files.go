package compare

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tronio/internal/measure/flame"
	"tronio/internal/measure/report"
)

// BenchstatFile has every run of a comparison. `benchstat -col build` reads it.
const BenchstatFile = "bench.txt"

func (r *Result) writeBenchstat(dir string) error {
	var b strings.Builder
	fmt.Fprintf(&b, "cpu: %s\n", r.Machine)
	name := fmt.Sprintf("BenchmarkTick/scenario=%s/riders=%d", strings.ReplaceAll(r.Scenario, " ", "-"), r.Riders)
	write := func(system string, played *run, figure func(Measure) float64) {
		fmt.Fprintf(&b, "%s/system=%s %d %.1f ns/op", name, system, played.Ticks, figure(Wall))
		if r.pairs[0].has(CPU) {
			fmt.Fprintf(&b, " %.1f cpu-ns/op", figure(CPU))
		}
		if r.pairs[0].has(Instructions) {
			fmt.Fprintf(&b, " %.0f instructions/op", figure(Instructions))
		}
		fmt.Fprintln(&b)
	}
	for _, p := range r.pairs {
		for i, played := range []*run{p.a, p.b} {
			fmt.Fprintf(&b, "build: %c\n", 'A'+i)
			write("all", played, played.tick)
			for _, system := range played.Systems {
				write(system.Name, played, system.in)
			}
		}
	}
	return os.WriteFile(filepath.Join(dir, BenchstatFile), []byte(b.String()), 0o644)
}

// profiledTicks returns a length that gives some hundreds of CPU samples, if the scenario can be stretched.
func (r *Result) profiledTicks(config Config) int {
	const wantedNs, mostTicks = 4e9, 1_000_000
	if !config.Steady {
		return r.Ticks
	}
	return min(max(r.Ticks, int(wantedNs/r.pairs[0].a.tick(Wall))), mostTicks)
}

// writeHTML runs each build once more, under the CPU profiler, into a folder of its own.
func (r *Result) writeHTML(ctx context.Context, config Config) error {
	ticks := r.profiledTicks(config)
	var profiles [2]flame.Profile
	for i, build := range []*Build{r.A, r.B} {
		say(config.Progress, "profiling %s for the flame graph", build.Name)
		dir := filepath.Join(config.Out, string(rune('a'+i)))
		if _, err := build.profile(ctx, slices.Concat(config.Flags, []string{"--out=" + dir}), ticks); err != nil {
			return err
		}
		samples, err := flame.Load(filepath.Join(dir, "cpu.pprof"))
		if err != nil {
			return err
		}
		profiles[i] = samples.Without("script")
	}

	const changesShown = 12
	return report.Write(config.Out, "compare", map[string]any{
		"Result":        r,
		"Unit":          r.unit(),
		"Rows":          bars(r.rows()),
		"ProfiledTicks": ticks,
		"Flame":         profiles[1].Against(profiles[0]),
		"Changes":       profiles[1].ChangesFrom(profiles[0], changesShown),
	})
}

// bar is a row with its interval as shares of a cell's width. The middle of the cell is a ratio of 1.
type bar struct {
	row
	Left, Width, Middle float64
}

func bars(rows []row) (bars []bar) {
	reach := math.Log(sameWithin)
	for _, r := range rows {
		if r.Ratio != 0 {
			reach = max(reach, math.Abs(math.Log(r.Ratio)))
		}
	}
	place := func(ratio float64) float64 { return max(0, min(1, 0.5+math.Log(ratio)/(3*reach))) }
	for _, r := range rows {
		bars = append(bars, bar{r, place(r.Low), place(r.High) - place(r.Low), place(r.Ratio)})
	}
	return bars
}
