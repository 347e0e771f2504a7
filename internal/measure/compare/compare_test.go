package compare

import (
	"io"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

// simulated compares two made-up builds on a hand-turned clock. A pair takes half a second, the machine's
// speed swings between pairs, and one run in ten is disturbed. B's collision takes some factor as long.
func simulated(t *testing.T, seed uint64, noise, factor float64, config Config) *Result {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 0))
	var clock time.Time
	next := func(bool) (pair, error) {
		clock = clock.Add(time.Second / 2)
		machine := 1 + random.Float64()
		made := func(factor float64) *run {
			r := &run{Digest: "d", TickMaxMs: 1}
			disturbance := 1.0
			if random.IntN(10) == 0 {
				disturbance = 1.3
			}
			for i, name := range []string{"input", "collision", "score"} {
				ns := []float64{4e4, 4e4 * factor, 3e3}[i] * machine * disturbance * math.Exp(noise*random.NormFloat64())
				r.Systems = append(r.Systems, cost{Name: name, NsPerTick: 2 * ns, CPUNsPerTick: ns})
			}
			return r
		}
		return pair{made(1), made(factor)}, nil
	}
	config.Limit = 50 * time.Second
	config.Progress = io.Discard
	result, err := alternate(config, next, func() time.Time { return clock })
	if err != nil {
		t.Fatal(err)
	}
	result.A, result.B = &Build{}, &Build{}
	return result
}

func TestEqualBuildsAreSeldomCalledDifferentAndAChangeIsNamed(t *testing.T) {
	var fooled, named int
	for seed := range uint64(200) {
		if strings.Contains(simulated(t, seed, 0.03, 1, Config{}).Conclusion(), "er:") {
			fooled++
		}
		changed := simulated(t, seed, 0.03, 1.1, Config{})
		if strings.HasSuffix(changed.Conclusion(), "Systems slower: collision.") && changed.Sure && changed.Measure == CPU {
			named++
		}
	}
	if fooled > 4 || named < 190 {
		t.Errorf("of 200, %d were called different wrongly, and %d changes were named", fooled, named)
	}
}

func TestStopsEarlyWhenSureAndOwnsUpToNoise(t *testing.T) {
	if quiet := simulated(t, 1, 0.005, 0.5, Config{}); !quiet.Sure || quiet.Pairs > 30 || quiet.Verdict != Faster || math.Abs(quiet.Ratio-63.0/83) > 0.02 {
		t.Errorf("%v", quiet)
	}
	if noisy := simulated(t, 1, 0.5, 1, Config{}); noisy.Sure || noisy.Seconds > 50 || !strings.Contains(noisy.String(), "too noisy") {
		t.Errorf("%v", noisy)
	}
}

func TestGateKeepsTheRunsGoingWhileItIsInTheInterval(t *testing.T) {
	const tick = 103.0 / 83
	if result := simulated(t, 1, 0.01, 1.5, Config{Gate: tick}); result.Sure || result.Verdict != Slower {
		t.Errorf("%v", result)
	}
}

func TestResultsAreComparedByTheMostThatBothTell(t *testing.T) {
	for _, c := range []struct {
		a, b  run
		same  bool
		basis string
	}{
		{run{Hash: "h", Digest: "d"}, run{Hash: "h", Digest: "d"}, true, byDigest},
		{run{Hash: "h", Digest: "d"}, run{Hash: "h", Digest: "e"}, false, byDigest},
		{run{Hash: "h"}, run{Hash: "h", Digest: "d"}, true, byHash},
		{run{Hash: "h"}, run{Hash: "i"}, false, byHash},
		{run{Hash: "h", Deaths: 1}, run{Hash: "i", Digest: "d", Deaths: 1}, true, byTotals},
		{run{Hash: "h", Walls: 1}, run{Hash: "i", Digest: "d", Walls: 2}, false, byTotals},
	} {
		if same, basis := (pair{&c.a, &c.b}).sameResult(); same != c.same || basis != c.basis {
			t.Errorf("%+v: %v by %s", c, same, basis)
		}
	}
}

func TestBuildWithOnlyWallTimeAndOtherSystems(t *testing.T) {
	old := &run{Systems: []cost{{Name: "input", NsPerTick: 100}, {Name: "gone", NsPerTick: 100}}}
	now := &run{Systems: []cost{{Name: "input", NsPerTick: 100, CPUNsPerTick: 90}, {Name: "fresh", NsPerTick: 100, CPUNsPerTick: 90}}}
	p := pair{old, now}
	measure, _ := chooseMeasure("", p)
	result := judge([]pair{p, p, p}, measure)
	if want := "B's tick is the same as A's, within 1%. Systems added: fresh. Systems removed: gone."; measure != Wall || result.Conclusion() != want {
		t.Errorf("by %s: %s", measure, result.Conclusion())
	}
	if _, err := chooseMeasure(CPU, p); err == nil {
		t.Error("CPU time was compared with none")
	}
}
