package compare

import (
	"fmt"
	"slices"
	"strings"
)

var measureWords = map[Measure]string{CPU: "CPU time", Wall: "wall time", Instructions: "instructions"}

// String returns the result as a table, and what follows from it.
func (r *Result) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "A  %s\nB  %s\n%s: %d riders. %s\n\n", r.A, r.B, r.Scenario, r.Riders, r.Method())
	const layout = "%-18s %12s %12s %7s  %-16s %s\n"
	fmt.Fprintf(&b, layout, "per tick", "A, "+r.unit(), "B, "+r.unit(), "B / A", "interval", "verdict")
	for _, row := range r.rows() {
		fmt.Fprintf(&b, layout, row.Name, row.Cells[0], row.Cells[1], row.Cells[2], row.Cells[3], row.Verdict)
	}
	fmt.Fprintf(&b, "\n%s\n%s\n", r.Conclusion(), r.ResultsLine())
	for _, warning := range r.Warnings() {
		fmt.Fprintln(&b, warning)
	}
	return b.String()
}

// Method says how the figures were taken.
func (r *Result) Method() string {
	return fmt.Sprintf("By %s, from %d pairs of runs of %d ticks, in %.0f s.", measureWords[r.Measure], r.Pairs, r.Ticks, r.Seconds)
}

// Conclusion is the answer in a sentence or three.
func (r *Result) Conclusion() string {
	sentences := []string{map[Verdict]string{
		Slower: fmt.Sprintf("B is slower: its tick takes %.3f times A's.", r.Ratio),
		Faster: fmt.Sprintf("B is faster: its tick takes %.3f times A's.", r.Ratio),
		Same:   fmt.Sprintf("B's tick is the same as A's, within %.0f%%.", 100*max(r.High-1, 1-r.Low, 0.01)),
		Unsure: fmt.Sprintf("B's tick takes from %.3f to %.3f times A's.", r.Low, r.High),
	}[r.Verdict]}
	for _, verdict := range []Verdict{Slower, Faster, Added, Removed} {
		if names := r.systemsWhere(func(e Estimate) bool { return e.Verdict == verdict }); len(names) > 0 {
			sentences = append(sentences, fmt.Sprintf("Systems %s: %s.", verdict, strings.Join(names, ", ")))
		}
	}
	return strings.Join(sentences, " ")
}

// ResultsLine says whether the builds played the same game.
func (r *Result) ResultsLine() string {
	a := r.pairs[0].a
	b := r.pairs[0].b
	switch {
	case !r.SameResult:
		return fmt.Sprintf("The results DIFFER, so the builds did not do the same work. A had %d deaths and %d walls, and B %d and %d.",
			a.Deaths, a.Walls, b.Deaths, b.Walls)
	case r.ResultBasis == byDigest:
		return "The results are the same: the last world, and every delta."
	case r.ResultBasis == byHash:
		return "The last worlds are the same. A build with no digest cannot vouch for its deltas."
	}
	return fmt.Sprintf("Both had %d deaths and %d walls. That is all that can be compared, as one build has no digest and another hash.", a.Deaths, a.Walls)
}

// Warnings say what the figures leave open.
func (r *Result) Warnings() (warnings []string) {
	if !r.Sure {
		open := r.unsettled()
		if r.Verdict == Unsure || len(open) == 0 {
			open = slices.Insert(open, 0, "the tick")
		}
		warnings = append(warnings, fmt.Sprintf("The machine was too noisy to settle %s in this time. Raise --time, or stop other programs.", strings.Join(open, ", ")))
	}
	if r.Measure == Wall && !r.pairs[0].has(CPU) {
		warnings = append(warnings, "One build does not report CPU time here, so other programs count in its times and in the other's.")
	}
	return warnings
}

func (r *Result) unit() string {
	if r.Measure == Instructions {
		return "thousands"
	}
	return "µs"
}

// row is a line of the table. Its cells are A, B, their ratio and its interval.
type row struct {
	Estimate
	Cells [4]string
}

func (r *Result) rows() (rows []row) {
	tick := r.Estimate
	tick.Name = "whole tick"
	for _, e := range slices.Concat(r.Systems, []Estimate{tick}) {
		rows = append(rows, rowOf(e))
	}
	for _, e := range r.Others {
		e.Name = map[string]string{
			string(CPU): "in CPU µs", string(Wall): "in wall µs", string(Instructions): "in k instructions", worstTick: "the worst, wall µs",
		}[e.Name]
		rows = append(rows, rowOf(e))
	}
	return rows
}

func rowOf(e Estimate) row {
	cells := [4]string{fmt.Sprintf("%.2f", e.PerTickA/1e3), fmt.Sprintf("%.2f", e.PerTickB/1e3)}
	if e.Ratio != 0 {
		cells[2] = fmt.Sprintf("%.3f", e.Ratio)
		cells[3] = fmt.Sprintf("%.3f to %.3f", e.Low, e.High)
	}
	return row{e, cells}
}
