package profiling

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// The plot area of a chart in SVG units, and the most points along it.
const plotWidth, plotHeight, maxPoints = 800.0, 180.0, 200

// chart is stacked areas over the ticks of a run.
type chart struct {
	Title  string
	Areas  []area
	XTicks []axisTick
	YTicks []axisTick
}

type area struct{ Class, Points string }

type axisTick struct {
	At    float64
	Label string
}

func (r *ProfileReport) charts() []chart {
	groups := slices.Collect(slices.Chunk(r.samples, (len(r.samples)+maxPoints-1)/maxPoints))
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
			worst = max(worst, milliseconds(s.total))
		}
		return worst
	})
	walls := series(func(group []sample) float64 { return float64(group[len(group)-1].walls) })
	return []chart{
		r.stack("Mean tick by system, µs", bySystem...),
		r.stack(fmt.Sprintf("Worst tick in each %d, ms", len(groups[0])), worst),
		r.stack("Walls", walls),
	}
}

// stack draws each series on top of those before it.
func (r *ProfileReport) stack(title string, series ...[]float64) chart {
	for i := 1; i < len(series); i++ {
		for j := range series[i] {
			series[i][j] += series[i-1][j]
		}
	}
	c := chart{Title: title}
	step := roundStep(slices.Max(series[len(series)-1]) / 4)
	for i := range 5 {
		c.YTicks = append(c.YTicks, axisTick{plotHeight * (1 - float64(i)/4), fmt.Sprintf("%.8g", float64(i)*step)})
		c.XTicks = append(c.XTicks, axisTick{plotWidth * float64(i) / 4, fmt.Sprint(r.Ticks * i / 4)})
	}
	// The tallest goes first, so that the lower ones are painted over it.
	for i, values := range slices.Backward(series) {
		var points strings.Builder
		width := plotWidth / float64(len(values))
		for j, value := range values {
			y := plotHeight * (1 - value/(4*step))
			fmt.Fprintf(&points, "%.1f,%.1f %.1f,%.1f ", float64(j)*width, y, float64(j+1)*width, y)
		}
		fmt.Fprintf(&points, "%g,%g 0,%g", plotWidth, plotHeight, plotHeight)
		class := "plain"
		if len(series) > 1 {
			class = fmt.Sprint("s", i)
		}
		c.Areas = append(c.Areas, area{class, points.String()})
	}
	return c
}

// roundStep returns the first round number that is at least v.
func roundStep(v float64) float64 {
	if v <= 0 {
		return 1
	}
	power := math.Pow(10, math.Floor(math.Log10(v)))
	for _, factor := range []float64{1, 1.5, 2, 2.5, 3, 4, 5, 8} {
		if factor*power >= v {
			return factor * power
		}
	}
	return 10 * power
}
