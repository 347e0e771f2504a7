package report

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// The plot area of a chart, in SVG units.
const plotWidth, plotHeight = 800.0, 180.0

// gridLines is how many steps an axis has.
const gridLines = 4

// Chart is series stacked on one another, ready for the template "chart".
type Chart struct {
	Title, XTitle  string
	Areas          []Area
	XTicks, YTicks []AxisTick
}

// Area is one series. Its class gives its colour.
type Area struct{ Class, Points string }

// AxisTick is a label at a place on an axis.
type AxisTick struct {
	At    float64
	Label string
}

// OverTicks charts series whose values are spread evenly over a run.
func OverTicks(title string, ticks int, series ...[]float64) Chart {
	c := stack(title, 0, series)
	c.XTitle = "tick"
	for i := range gridLines + 1 {
		c.XTicks = append(c.XTicks, AxisTick{plotWidth * float64(i) / gridLines, fmt.Sprint(ticks * i / gridLines)})
	}
	return c
}

// Columns charts series that have one value for each label.
func Columns(title, xTitle string, labels []string, series ...[]float64) Chart {
	const gap = 0.4
	c := stack(title, gap, series)
	c.XTitle = xTitle
	for i, label := range labels {
		c.XTicks = append(c.XTicks, AxisTick{plotWidth * (float64(i) + 0.5) / float64(len(labels)), label})
	}
	return c
}

// stack draws each series on top of those before it. The gap is the share of a column that stays empty.
func stack(title string, gap float64, series [][]float64) Chart {
	tops := make([][]float64, len(series))
	for i, values := range series {
		tops[i] = slices.Clone(values)
		for j := 0; i > 0 && j < len(values); j++ {
			tops[i][j] += tops[i-1][j]
		}
	}
	c := Chart{Title: title}
	step := roundStep(slices.Max(tops[len(tops)-1]) / gridLines)
	for i := range gridLines + 1 {
		c.YTicks = append(c.YTicks, AxisTick{plotHeight * (1 - float64(i)/gridLines), fmt.Sprintf("%.8g", float64(i)*step)})
	}

	// The tallest goes first, so that the lower ones are painted over it.
	for i, values := range slices.Backward(tops) {
		class := "plain"
		if len(series) > 1 {
			class = seriesClass(i)
		}
		c.Areas = append(c.Areas, Area{class, outline(values, gridLines*step, gap)})
	}
	return c
}

// outline returns the corners of a row of columns.
func outline(values []float64, highest, gap float64) string {
	var points strings.Builder
	width := plotWidth / float64(len(values))
	for i, value := range values {
		left := (float64(i) + gap/2) * width
		right := left + (1-gap)*width
		top := plotHeight * (1 - value/highest)
		fmt.Fprintf(&points, "%.1[1]f,%[4]g %.1[1]f,%.1[3]f %.1[2]f,%.1[3]f %.1[2]f,%[4]g ", left, right, top, plotHeight)
	}
	return points.String()
}

// seriesClass returns the class of client/charts/flame.css that has a system's colour.
func seriesClass(i int) string {
	const colours = 15
	return fmt.Sprint("series-", i%colours)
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
