package profiling

import (
	"fmt"
	"path/filepath"
	"slices"

	"tronio/ecs"
	"tronio/internal/measure/flame"
	"tronio/internal/measure/report"
)

const (
	// maxPoints is the most along a chart.
	maxPoints = 200
	hotSpots  = 12
)

// memoryRow is a MemoryUse with its bytes for each entity.
type memoryRow struct {
	ecs.MemoryUse
	Each int
}

func (r *ProfileReport) writeHTML() error {
	samples, err := flame.Load(filepath.Join(r.out, cpuFile))
	if err != nil {
		return err
	}
	samples = samples.Without(scriptLabel)

	var names []string
	for _, system := range r.Systems {
		names = append(names, system.Name)
	}
	var memory []memoryRow
	for _, use := range r.Memory {
		row := memoryRow{MemoryUse: use}
		if use.Entities > 0 {
			row.Each = use.Bytes / use.Entities
		}
		memory = append(memory, row)
	}
	return report.Write(r.out, "profile", map[string]any{
		"Report":     r,
		"Flame":      samples.Graph(names...),
		"FewSamples": r.fewSamples(),
		"Functions":  samples.HottestFunctions(hotSpots),
		"Lines":      samples.HottestLines(hotSpots),
		"Charts":     r.charts(),
		"Memory":     memory,
		"Commands":   "In this report's folder:\n" + r.commands("."),
	})
}

func (r *ProfileReport) charts() []report.Chart {
	// Every second tick emits a delta, so a group of an odd size would put stripes in the chart.
	size := ecs.TicksPerUpdate * (1 + (len(r.samples)-1)/(ecs.TicksPerUpdate*maxPoints))
	groups := slices.Collect(slices.Chunk(r.samples, size))
	series := func(of func([]sample) float64) (values []float64) {
		for _, group := range groups {
			values = append(values, of(group))
		}
		return values
	}

	var bySystem [][]float64
	for i := range r.Systems {
		bySystem = append(bySystem, series(func(group []sample) (mean float64) {
			for _, s := range group {
				mean += 1e3 * milliseconds(s.spent[i]) / float64(len(group))
			}
			return mean
		}))
	}
	worst := series(func(group []sample) (worst float64) {
		for _, s := range group {
			worst = max(worst, milliseconds(s.wall))
		}
		return worst
	})
	walls := series(func(group []sample) float64 { return float64(group[len(group)-1].walls) })
	return []report.Chart{
		report.OverTicks("Walls", r.Ticks, walls),
		report.OverTicks("Mean wall time of a tick, by system, µs", r.Ticks, bySystem...),
		report.OverTicks(fmt.Sprintf("Worst tick in each %d, ms", size), r.Ticks, worst),
	}
}
