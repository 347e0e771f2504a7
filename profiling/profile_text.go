package profiling

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"tronio/internal/measure/report"
)

// noisyWait is the WaitShare from which wall times mislead.
const noisyWait = 0.05

// String returns the report as a table.
func (r *ProfileReport) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %d riders, %d ticks, seed %d\n\n", r.Scenario, r.Riders, r.Ticks, r.Seed)
	r.writeTable(&b)
	fmt.Fprintf(&b, "\n%.1f ns of CPU per rider per tick; 99%% of ticks within %.3f ms\n", r.CPUNsPerRiderTick, r.TickP99Ms)
	for _, worst := range r.WorstTicks[:min(1, len(r.WorstTicks))] {
		fmt.Fprintf(&b, "the worst tick took %.3f ms, %.3f of them in %s: %s\n", worst.Ms, worst.SystemMs, worst.System, worst.Events)
	}
	fmt.Fprintf(&b, "%d deaths, %d walls at the end, state hash %s, digest %s\n", r.Deaths, r.Walls, r.Hash, r.Digest)
	if r.Journal != nil {
		fmt.Fprintln(&b, r.Journal)
	}
	if r.NoCounters != "" {
		fmt.Fprintln(&b, "no hardware counters:", r.NoCounters)
	}
	if noise := r.Noise(); noise != "" {
		fmt.Fprintf(&b, "\n%s\n", noise)
	}
	return b.String()
}

// costColumn is one figure of each system.
type costColumn struct {
	title, format string
	isShown       bool
	of            func(SystemCost) float64
}

func (r *ProfileReport) writeTable(b *strings.Builder) {
	hasCounters := r.NoCounters == ""
	columns := slices.DeleteFunc([]costColumn{
		{"CPU µs", "%.2f", true, func(s SystemCost) float64 { return s.CPUNsPerTick / 1e3 }},
		{"share", "%.1f%%", true, func(s SystemCost) float64 { return 100 * s.Share }},
		{"wall µs", "%.2f", true, func(s SystemCost) float64 { return s.NsPerTick / 1e3 }},
		{"allocations", "%.3f", r.AllocationTicks > 0, func(s SystemCost) float64 { return s.AllocsPerTick }},
		{"instructions", "%.0f", hasCounters, func(s SystemCost) float64 { return s.InstructionsPerTick }},
		{"cycles", "%.0f", hasCounters, func(s SystemCost) float64 { return s.CyclesPerTick }},
		{"cache misses", "%.1f", hasCounters, func(s SystemCost) float64 { return s.CacheMissesPerTick }},
	}, func(c costColumn) bool { return !c.isShown })

	row := func(name string, cell func(costColumn) string) {
		fmt.Fprintf(b, "%-14s", name)
		for _, column := range columns {
			fmt.Fprintf(b, " %*s", max(9, len(column.title)+1), cell(column))
		}
		fmt.Fprintln(b)
	}
	row("per tick", func(c costColumn) string { return c.title })
	for _, system := range r.Systems {
		row(system.Name, func(c costColumn) string { return fmt.Sprintf(c.format, c.of(system)) })
	}
	row("total", func(c costColumn) string {
		var total float64
		for _, system := range r.Systems {
			total += c.of(system)
		}
		return fmt.Sprintf(c.format, total)
	})
}

// Noise returns a warning if some of the times cannot be trusted, and otherwise "".
func (r *ProfileReport) Noise() string {
	switch {
	case r.NoCPUClock:
		return "This system cannot time a thread, so the CPU times are wall times, and include what other programs took."
	case r.WaitShare >= noisyWait:
		return fmt.Sprintf("The machine was busy: the systems waited for a core for %.0f%% of their wall time. Go by the CPU times.", 100*r.WaitShare)
	}
	return ""
}

// NextSteps returns the commands that open the files in ProfileConfig.Out, or ""
// if none were written.
func (r *ProfileReport) NextSteps() string {
	if r.out == "" {
		return ""
	}
	steps := fmt.Sprintf("The report is %s. Next:\n%s", quoted(r.out, report.File), r.commands(r.out))
	if warning := r.fewSamples(); warning != "" {
		steps += warning + "\n"
	}
	return steps
}

// commands are those that open the files in a folder.
func (r *ProfileReport) commands(dir string) string {
	dearest := slices.MaxFunc(r.Systems, func(a, b SystemCost) int { return cmp.Compare(a.Share, b.Share) })
	return fmt.Sprintf("  go tool pprof -http=localhost: %s\n  go tool pprof -top -tagfocus=system=%s %[1]s\n  go tool trace %[3]s\n",
		quoted(dir, cpuFile), dearest.Name, quoted(dir, traceFile))
}

func (r *ProfileReport) fewSamples() string {
	seconds := r.TickCPUMs * float64(r.Ticks) / 1e3
	if seconds >= 2 {
		return ""
	}
	return fmt.Sprintf("The run took %.2f s, at 100 CPU samples a second; more ticks give a sharper profile.", seconds)
}

// quoted returns the path of a file as a shell needs it.
func quoted(dir, name string) string {
	path := filepath.Join(dir, name)
	if strings.ContainsAny(path, " ()&;'") {
		return `"` + path + `"`
	}
	return path
}
