package profiling

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"tronio/ecs"
	"tronio/internal/measure/meter"
	"tronio/systems"
)

func TestProfileAccountsForEverySystemOfTheGameThatItPlayed(t *testing.T) {
	report, err := Profile(t.Context(), ProfileConfig{Scenario: "brawl", Riders: 40, Ticks: 200, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	game := startScenario(t, "brawl", 40)
	timed(200, game.Tick)
	hash := fmt.Sprintf("%016x", game.World.Hash())
	if report.Hash != hash || report.Deaths != game.Deaths || report.Deaths == 0 || report.NextSteps() != "" {
		t.Errorf("report %+v, want hash %s and %d deaths", report, hash, game.Deaths)
	}
	var share, ns float64
	for i, s := range report.Systems {
		share, ns = share+s.Share, ns+s.NsPerTick
		if s.Name != game.Systems[i].Name() || s.NsPerTick <= 0 || !strings.Contains(report.String(), s.Name) {
			t.Errorf("system %d: %+v", i, s)
		}
	}
	if perRider := ns * 200 / float64(game.RiderTicks); math.Abs(share-1) > 1e-9 || math.Abs(perRider/report.NsPerRiderTick-1) > 1e-9 {
		t.Errorf("shares add up to %g; systems to %g ns a rider, against %g", share, perRider, report.NsPerRiderTick)
	}
}

type allocating struct {
	systems.System
	kept *[]byte
}

func (a allocating) Update(*ecs.World) { *a.kept = make([]byte, 100) }

func TestAllocationsAreChargedToTheSystemThatMakesThem(t *testing.T) {
	var allocs float64
	system := counted{allocating{kept: new([]byte)}, new(runtime.MemStats), &allocs}
	timed(100, func() { system.Update(nil) })
	if allocs < 100 || allocs > 150 {
		t.Errorf("%g allocations counted for 100", allocs)
	}
}

func TestProfileWritesFilesThatTheGoToolsOpen(t *testing.T) {
	out := filepath.Join(t.TempDir(), "new folder")
	report, err := Profile(t.Context(), ProfileConfig{Scenario: "marathon", Riders: 4, Ticks: 300, Out: out})
	if err != nil {
		t.Fatal(err)
	}
	for want, args := range map[string][]string{
		"Type: cpu":        {"pprof", "-top", filepath.Join(out, cpuFile)},
		"inuse_space":      {"pprof", "-top", filepath.Join(out, heapFile)},
		`Type="collision"`: {"trace", "-d=parsed", filepath.Join(out, traceFile)},
	} {
		if printed, err := exec.Command("go", append([]string{"tool"}, args...)...).CombinedOutput(); err != nil || !strings.Contains(string(printed), want) {
			t.Errorf("go tool %v: %v, and no %s in\n%.500s", args, err, want, printed)
		}
	}
	html, _ := os.ReadFile(filepath.Join(out, "report.html"))
	for text, want := range map[string]bool{report.Digest: true, "drawFlameGraph(": true, "<td class=\"long\">Wall</td>": true, out: false, "<polygon": true, "NaN": false, "ZgotmplZ": false, "://": false, "src=": false} {
		if strings.Contains(string(html), text) != want {
			t.Errorf("the report has %q: %v", text, !want)
		}
	}
	if steps := report.NextSteps(); !strings.Contains(steps, `go tool pprof -http=localhost: "`+filepath.Join(out, cpuFile)+`"`) {
		t.Errorf("next steps:\n%s", steps)
	}
}

func TestProfileStopsWhenItsContextEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Profile(ctx, ProfileConfig{Scenario: "brawl", Riders: 1}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// withRule returns the config of a classic game that also runs one function of each tick.
func withRule(update func(*ecs.World)) ProfileConfig {
	mode := &systems.Mode{Name: "extra", Rules: []*systems.Rule{{Name: "extra", Stage: systems.AfterScore, Update: update}}}
	return ProfileConfig{Scenario: "extra", Modes: []*systems.Mode{mode}, Riders: 5, Ticks: 20}
}

func TestWaitingIsNoCPUTimeAndExplainsTheWorstTick(t *testing.T) {
	if !meter.HasCPUClock {
		t.Skip("this system cannot time a thread")
	}
	config := withRule(func(w *ecs.World) {
		if w.Tick == 608 {
			time.Sleep(300 * time.Millisecond)
		}
	})
	config.SkipAllocations = true
	report, err := Profile(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	if report.TickMeanMs < 15 || report.TickCPUMs > report.TickMeanMs/2 || !strings.Contains(report.String(), "The machine was busy") {
		t.Errorf("a tick slept for 300 ms:\n%v", report)
	}
	slept := slices.IndexFunc(report.WorstTicks, func(s SlowTick) bool { return s.Tick == 7 })
	if slept < 0 || report.WorstTicks[slept].System != "extra" || !strings.HasPrefix(report.WorstTicks[slept].Events, "waited") {
		t.Errorf("%+v", report.WorstTicks)
	}
}

func TestDigestTellsOfAWrongDeltaThatTheHashMisses(t *testing.T) {
	honest, err := Profile(t.Context(), withRule(func(*ecs.World) {}))
	if err != nil {
		t.Fatal(err)
	}
	lying, err := Profile(t.Context(), withRule(func(w *ecs.World) {
		if w.Tick == 604 {
			w.Delta.Riders = append(w.Delta.Riders, ecs.RiderDelta{})
		}
	}))
	if err != nil || lying.Hash != honest.Hash || lying.Digest == honest.Digest {
		t.Errorf("%v\n%v\n%v", err, honest, lying)
	}
}

func TestGameThatDoesNotRepeatIsAnError(t *testing.T) {
	var calls uint32
	_, err := Profile(t.Context(), withRule(func(w *ecs.World) {
		calls++
		w.Rider(0).Kills = calls
	}))
	if err == nil || !strings.Contains(err.Error(), "not deterministic") {
		t.Errorf("got %v", err)
	}
}

func TestMemoryNamesEachArchetype(t *testing.T) {
	report, err := Profile(t.Context(), ProfileConfig{Scenario: "snake", Riders: 7, Ticks: 2, SkipAllocations: true})
	if err != nil {
		t.Fatal(err)
	}
	found := map[string]ecs.MemoryUse{}
	for _, use := range report.Memory {
		found[use.Name] = use
	}
	walls := found["Wall"]
	if found["Life, Steering, Motion, Trail, Score"].Entities != 7 || walls.Entities < report.Walls || walls.Bytes < 32*walls.Entities ||
		found["Item, fruit"].Entities == 0 || found["The grid"].Bytes == 0 {
		t.Errorf("%+v", report.Memory)
	}
}

func TestSweepProfilesEachCountOnceAndLinksItsReports(t *testing.T) {
	out := t.TempDir()
	sweep, err := Sweep(t.Context(), ProfileConfig{Scenario: "brawl", Ticks: 10, Out: out, SkipAllocations: true}, 9, 3, 9)
	if err != nil || len(sweep.Runs) != 2 || sweep.Runs[0].Riders != 3 || sweep.Runs[1].Riders != 9 {
		t.Fatalf("%v: %v", err, sweep)
	}
	html, _ := os.ReadFile(filepath.Join(out, "report.html"))
	if _, err := os.Stat(filepath.Join(out, "9", "report.html")); err != nil || !strings.Contains(string(html), `href="9/report.html"`) {
		t.Errorf("%v\n%s", err, html)
	}
}

func TestProgressComesOnceASecond(t *testing.T) {
	var lines strings.Builder
	p := &profiler{report: &ProfileReport{Riders: 4}, progress: newPacedLines(&lines)}
	ticks := 0
	p.play(t.Context(), "timing", 5, func() {
		ticks++
		p.progress.last = time.Now().Add(time.Hour)
		if ticks == 3 {
			p.progress.last = time.Now().Add(-time.Second)
		}
	})
	if !strings.HasSuffix(lines.String(), "4 riders, timing: tick 3 of 5\n") {
		t.Errorf("%q", &lines)
	}
}
