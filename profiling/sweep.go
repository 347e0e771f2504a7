package profiling

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"tronio/internal/measure/report"
)

const maxSweep = 16

// SweepReport is one profile for each number of riders.
type SweepReport struct {
	// Runs has the fewest riders first.
	Runs []*ProfileReport `json:"runs"`

	out string
}

// Sweep is [Profile] for up to 16 numbers of riders, in place of the one in config. Each run's files go
// to a folder of Out that is named for its riders, and Out's own report.html charts the cost per rider.
func Sweep(ctx context.Context, config ProfileConfig, riders ...int) (*SweepReport, error) {
	riders = slices.Compact(slices.Sorted(slices.Values(riders)))
	if config.Journal != "" {
		return nil, wrong("Journal", "cannot be swept, since it decides its own riders")
	}
	if len(riders) == 0 || len(riders) > maxSweep {
		return nil, wrong("Riders", "must be from 1 to %d numbers, not %d", maxSweep, len(riders))
	}
	// A wrong number at the end must not wait for minutes of runs before it.
	for _, config.Riders = range riders {
		if _, err := config.check(); err != nil {
			return nil, err
		}
	}

	s := &SweepReport{out: config.Out}
	for _, config.Riders = range riders {
		if s.out != "" {
			config.Out = filepath.Join(s.out, strconv.Itoa(config.Riders))
		}
		run, err := Profile(ctx, config)
		if err != nil {
			return nil, err
		}
		s.Runs = append(s.Runs, run)
	}
	if s.out == "" {
		return s, nil
	}
	return s, report.Write(s.out, "sweep", map[string]any{"Runs": s.Runs, "Chart": s.chart()})
}

func (s *SweepReport) chart() report.Chart {
	var labels []string
	bySystem := make([][]float64, len(s.Runs[0].Systems))
	for _, run := range s.Runs {
		labels = append(labels, strconv.Itoa(run.Riders))
		for i, system := range run.Systems {
			bySystem[i] = append(bySystem[i], system.Share*run.CPUNsPerRiderTick)
		}
	}
	return report.Columns("CPU per rider per tick, ns", "riders", labels, bySystem...)
}

// String returns the runs as a table, with a bar for the cost per rider.
func (s *SweepReport) String() string {
	const longestBar = 30
	dearest := 1.0
	for _, run := range s.Runs {
		dearest = max(dearest, run.CPUNsPerRiderTick)
	}

	var b strings.Builder
	fmt.Fprintf(&b, "%s: %d ticks, seed %d\n\n", s.Runs[0].Scenario, s.Runs[0].Ticks, s.Runs[0].Seed)
	fmt.Fprintf(&b, "%7s %12s %12s %10s %13s\n", "riders", "CPU ms/tick", "wall ms/tick", "worst ms", "CPU ns/rider")
	for _, run := range s.Runs {
		bar := strings.Repeat("█", int(longestBar*run.CPUNsPerRiderTick/dearest))
		fmt.Fprintf(&b, "%7d %12.3f %12.3f %10.3f %13.1f %s\n", run.Riders, run.TickCPUMs, run.TickMeanMs, run.TickMaxMs, run.CPUNsPerRiderTick, bar)
	}
	for _, run := range s.Runs {
		if noise := run.Noise(); noise != "" {
			fmt.Fprintf(&b, "\nWith %d riders: %s\n", run.Riders, noise)
		}
	}
	return b.String()
}

// NextSteps names the report in ProfileConfig.Out, or returns "" if none was written.
func (s *SweepReport) NextSteps() string {
	if s.out == "" {
		return ""
	}
	return fmt.Sprintf("The report is %s. It links to one for each run.\n", quoted(s.out, report.File))
}
