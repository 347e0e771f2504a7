package crew

import (
	"context"
	"fmt"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"
	"sync"
	"testing"
)

func useCores(t *testing.T, cores int) {
	before := runtime.GOMAXPROCS(cores)
	t.Cleanup(func() { runtime.GOMAXPROCS(before) })
}

// onTwoGoroutines runs two parts that wait for each other, so that a helper must take one.
func onTwoGoroutines(c *Crew, work func()) {
	var started, finished sync.WaitGroup
	started.Add(2)
	finished.Add(2)
	c.Each(2, func(int) {
		started.Done()
		started.Wait()
		defer finished.Wait()
		defer finished.Done()
		work()
	})
}

func TestEveryPartRunsOnceWhileCrewsShareTheHelpers(t *testing.T) {
	useCores(t, 4)
	var rooms sync.WaitGroup
	for range 8 {
		rooms.Go(func() {
			var c Crew
			for parts := range 100 {
				runs := make([]int, parts)
				c.Each(parts, func(part int) { runs[part]++ })
				if !slices.Equal(runs, slices.Repeat([]int{1}, parts)) {
					t.Errorf("%d parts ran %v times", parts, runs)
				}
			}
		})
	}
	rooms.Wait()
}

func TestPanicReachesTheCallerWithItsStack(t *testing.T) {
	useCores(t, 2)
	defer func() {
		if said := fmt.Sprint(recover()); !strings.HasPrefix(said, "a broken rule") || !strings.Contains(said, "crew_test.go") {
			t.Errorf("the caller got %s", said)
		}
	}()
	onTwoGoroutines(new(Crew), func() { panic("a broken rule") })
}

func TestHelpersCarryTheLabelsAndCountTheirTime(t *testing.T) {
	useCores(t, 2)
	labels := pprof.WithLabels(t.Context(), pprof.Labels("system", "probe"))
	c := &Crew{Labels: func() context.Context { return labels }, Metered: true}
	var goroutines strings.Builder
	var once sync.Once
	onTwoGoroutines(c, func() {
		once.Do(func() { _ = pprof.Lookup("goroutine").WriteTo(&goroutines, 1) })
	})
	if !strings.Contains(goroutines.String(), `"system":"probe"`) {
		t.Errorf("no goroutine has the label:\n%s", &goroutines)
	}
	if first, second := c.Lap(), c.Lap(); first <= 0 || second != 0 {
		t.Errorf("the laps are %v and %v", first, second)
	}
}
