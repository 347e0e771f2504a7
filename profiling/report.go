package profiling

import (
	_ "embed" // for the template
	"fmt"
	"html/template"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// String returns the report as a table.
func (r *ProfileReport) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %d riders, %d ticks, seed %d\n\n", r.Scenario, r.Riders, r.Ticks, r.Seed)
	fmt.Fprintf(&b, "%-14s %10s %7s %12s\n", "system", "µs/tick", "share", "allocs/tick")
	for _, s := range append(slices.Clip(r.Systems), SystemCost{"total", r.TickMeanMs * 1e6, 1, r.AllocsPerTick}) {
		fmt.Fprintf(&b, "%-14s %10.2f %6.1f%% %12.3f\n", s.Name, s.NsPerTick/1e3, 100*s.Share, s.AllocsPerTick)
	}
	fmt.Fprintf(&b, "\n%.1f ns a living rider and tick; 99%% of ticks within %.3f ms, the worst %.3f ms\n", r.NsPerRiderTick, r.TickP99Ms, r.TickMaxMs)
	fmt.Fprintf(&b, "%d deaths, %d walls at the end, state hash %s\n", r.Deaths, r.Walls, r.Hash)
	if r.Journal != nil {
		fmt.Fprintln(&b, r.Journal)
	}
	return b.String()
}

// NextSteps returns the commands that open the files in ProfileConfig.Out, or ""
// if none were written.
func (r *ProfileReport) NextSteps() string {
	if r.out == "" {
		return ""
	}
	in := func(name string) string {
		path := filepath.Join(r.out, name)
		if strings.ContainsAny(path, " ()&;'") {
			return `"` + path + `"`
		}
		return path
	}
	steps := fmt.Sprintf("The report is %s. Next:\n  go tool pprof -http=localhost: %s\n  go tool pprof -top -tagfocus=system=%s %[2]s\n  go tool trace %[4]s\n",
		in(reportFile), in(cpuFile), r.dearest().Name, in(traceFile))
	if seconds := r.TickMeanMs * float64(r.Ticks) / 1e3; seconds < 2 {
		steps += fmt.Sprintf("The run took %.2f s, at 100 CPU samples a second; more ticks give a sharper profile.\n", seconds)
	}
	return steps
}

func (r *ProfileReport) dearest() (dearest SystemCost) {
	for _, s := range r.Systems {
		if s.NsPerTick >= dearest.NsPerTick {
			dearest = s
		}
	}
	return dearest
}

//go:embed report.html
var reportTemplate string

func (r *ProfileReport) writeHTML(file *os.File) error {
	page, err := template.New("").Funcs(template.FuncMap{
		"times": func(a, b float64) float64 { return a * b },
	}).Parse(reportTemplate)
	if err != nil {
		return err
	}
	return page.Execute(file, map[string]any{
		"Report":  r,
		"Charts":  r.charts(),
		"Next":    r.NextSteps(),
		"Machine": fmt.Sprintf("%s, %s/%s, %d cores", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU()),
	})
}
