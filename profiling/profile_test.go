package profiling

import (
	"context"
	"errors"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"tronio/ecs"
	"tronio/systems"
)

func TestProfileAccountsForEverySystemOfTheGameThatItPlayed(t *testing.T) {
	report, err := Profile(t.Context(), ProfileConfig{Scenario: "brawl", Riders: 40, Ticks: 200, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	game := startScenario(t, "brawl", 40)
	timed(200, game.Tick)
	if report.Hash != hashOf(game) || report.Deaths != game.Deaths || report.Deaths == 0 || report.NextSteps() != "" {
		t.Errorf("report %+v, want hash %s and %d deaths", report, hashOf(game), game.Deaths)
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
	html, _ := os.ReadFile(filepath.Join(out, reportFile))
	for text, want := range map[string]bool{report.Hash: true, "<polygon": true, "NaN": false, "ZgotmplZ": false, "://": false, "src=": false} {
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
