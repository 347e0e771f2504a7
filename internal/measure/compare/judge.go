package compare

import (
	"math"
	"slices"

	"golang.org/x/perf/benchmath"

	"tronio/internal/measure/report"
)

const (
	// risk is the chance that any interval of a comparison misses, at any look.
	risk = 0.05
	// Each look at the runs is another chance to be fooled, so they are few, and share the risk.
	firstLook, mostLooks = 6, 8

	// A change by less than leastChange is not called one: rebuilding the same code can cause that.
	leastChange = 1.02
	// An interval within sameWithin of 1, both ways, is called the same.
	sameWithin = 1.05
	// A system with less of the tick than minorShare need not be settled, though it may be named.
	minorShare = 0.01
)

// nextLook returns the number of pairs at which to judge again. Half as many more gives 7 looks in 70 pairs.
func nextLook(pairs int) int {
	const lastPlanned = 63
	if pairs >= lastPlanned {
		return pairs * 3
	}
	return pairs * 3 / 2
}

// Verdict is what an interval says of B against A.
type Verdict string

// The verdicts. Added and Removed are for a system that only one build has.
const (
	Slower  Verdict = "slower"
	Faster  Verdict = "faster"
	Same    Verdict = "same"
	Unsure  Verdict = "unsure"
	Added   Verdict = "added"
	Removed Verdict = "removed"
)

// Estimate is one figure of the two builds.
type Estimate struct {
	Name string `json:"name,omitempty"`
	// PerTickA and PerTickB are medians, in nanoseconds or instructions.
	PerTickA float64 `json:"perTickA"`
	PerTickB float64 `json:"perTickB"`
	// Ratio is B over A, and lies from Low to High. All are 0 for a system that only one build has.
	Ratio   float64 `json:"ratio"`
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
	Verdict Verdict `json:"verdict"`
}

// Result is a comparison. Its own Estimate is that of the whole tick.
type Result struct {
	A        *Build  `json:"a"`
	B        *Build  `json:"b"`
	Scenario string  `json:"scenario"`
	Riders   int     `json:"riders"`
	Ticks    int     `json:"ticks"`
	Machine  string  `json:"machine"`
	Measure  Measure `json:"measure"`
	Pairs    int     `json:"pairs"`
	Seconds  float64 `json:"seconds"`

	Estimate
	Systems []Estimate `json:"systems"`
	// Others are the tick in the measures that did not decide, and the worst tick of a run.
	Others []Estimate `json:"others"`

	// Sure is set if the comparison was settled before its time ran out.
	Sure bool `json:"sure"`
	// SameResult says whether the builds played the same game, as far as ResultBasis can tell.
	SameResult  bool   `json:"sameResult"`
	ResultBasis string `json:"resultBasis"`

	pairs []pair
}

func judge(pairs []pair, measure Measure) *Result {
	first := pairs[0]
	r := &Result{
		Scenario: first.b.Scenario, Riders: first.b.Riders, Ticks: first.b.Ticks, Machine: report.Machine(),
		Measure: measure, Pairs: len(pairs), SameResult: true, pairs: pairs,
	}
	for _, p := range pairs {
		same, basis := p.sameResult()
		r.SameResult = r.SameResult && same
		r.ResultBasis = basis
	}

	var names []string
	for _, system := range slices.Concat(first.b.Systems, first.a.Systems) {
		if !slices.Contains(names, system.Name) {
			names = append(names, system.Name)
		}
	}
	confidence := 1 - risk/float64(mostLooks*(1+len(names)))
	tick := func(name string, measure Measure) Estimate {
		return estimate(name, pairs, confidence, func(r *run) float64 { return r.tick(measure) })
	}
	r.Estimate = tick("", measure)
	for _, name := range names {
		r.Systems = append(r.Systems, estimate(name, pairs, confidence, func(r *run) float64 { return r.system(name, measure) }))
	}
	for _, other := range []Measure{CPU, Wall, Instructions} {
		if other != measure && first.has(other) {
			r.Others = append(r.Others, tick(string(other), other))
		}
	}
	r.Others = append(r.Others, estimate(worstTick, pairs, confidence, func(r *run) float64 { return r.TickMaxMs * 1e6 }))
	return r
}

const worstTick = "worst tick"

// estimate works on the logarithms of the pairs' ratios, so that swapping A and B only inverts it.
func estimate(name string, pairs []pair, confidence float64, figure func(*run) float64) Estimate {
	var as, bs, logs []float64
	for _, p := range pairs {
		a := figure(p.a)
		b := figure(p.b)
		as = append(as, a)
		bs = append(bs, b)
		logs = append(logs, math.Log(max(b, 1)/max(a, 1)))
	}
	e := Estimate{Name: name, PerTickA: median(as), PerTickB: median(bs)}
	switch {
	case e.PerTickA == 0:
		e.Verdict = Added
		return e
	case e.PerTickB == 0:
		e.Verdict = Removed
		return e
	}

	// The median shrugs off the runs that something disturbed, but its interval needs a dozen pairs.
	sample := benchmath.NewSample(logs, &benchmath.DefaultThresholds)
	summary := benchmath.AssumeNothing.Summary(sample, confidence)
	if math.IsInf(summary.Lo, 0) || math.IsInf(summary.Hi, 0) {
		summary = benchmath.AssumeNormal.Summary(sample, confidence)
	}
	const widest = 1000 // JSON has no infinity.
	e.Ratio = math.Exp(summary.Center)
	e.Low = max(math.Exp(summary.Lo), e.Ratio/widest)
	e.High = min(math.Exp(summary.Hi), e.Ratio*widest)
	e.Verdict = e.verdict()
	return e
}

func median(values []float64) float64 {
	return benchmath.AssumeNothing.Summary(benchmath.NewSample(values, &benchmath.DefaultThresholds), 1-risk).Center
}

func (e Estimate) verdict() Verdict {
	switch {
	case e.Low > 1 && e.Ratio > leastChange:
		return Slower
	case e.High < 1 && e.Ratio < 1/leastChange:
		return Faster
	case e.Low > 1/sameWithin && e.High < sameWithin:
		return Same
	}
	return Unsure
}

// isSettled reports whether more runs would change no answer that matters.
func (r *Result) isSettled(gate float64) bool {
	if gate != 0 && r.Low <= gate && gate < r.High {
		return false
	}
	return r.Verdict != Unsure && len(r.unsettled()) == 0
}

// unsettled returns the names of the systems that matter and have no verdict.
func (r *Result) unsettled() []string {
	return r.systemsWhere(func(e Estimate) bool {
		return e.Verdict == Unsure && max(e.PerTickA/r.PerTickA, e.PerTickB/r.PerTickB) >= minorShare
	})
}

func (r *Result) systemsWhere(holds func(Estimate) bool) (names []string) {
	for _, system := range r.Systems {
		if holds(system) {
			names = append(names, system.Name)
		}
	}
	return names
}
