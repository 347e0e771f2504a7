package profiling

import (
	"bytes"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"tronio/transport"
)

// countingRecorder stands in for the runtime's recorder, which cannot run on synctest's clock.
type countingRecorder struct {
	writes   atomic.Int32
	diskFull atomic.Bool
}

func (r *countingRecorder) Stop() {}

func (r *countingRecorder) WriteTo(w io.Writer) (int64, error) {
	r.writes.Add(1)
	if r.diskFull.Load() {
		return 0, syscall.ENOSPC
	}
	n, err := io.WriteString(w, "trace")
	return int64(n), err
}

// testFlight is a flight recorder on a clock that only sleeping turns.
type testFlight struct {
	*flight
	countingRecorder
	t *testing.T
}

func withFlight(t *testing.T, test func(f *testFlight)) {
	synctest.Test(t, func(t *testing.T) {
		f := &testFlight{t: t}
		f.flight = newFlight(flightFolder(t.TempDir()), tickPeriod, slog.New(slog.DiscardHandler), &f.countingRecorder)
		defer f.stop()
		test(f)
	})
}

// overrun reports a tick that ended some milliseconds after it was due, and then lets time pass.
func (f *testFlight) overrun(milliseconds int, then time.Duration) {
	f.tickEnded("a", time.Duration(milliseconds)*time.Millisecond)
	time.Sleep(then)
	synctest.Wait()
}

// wantFiles checks the milliseconds in the files' names, oldest first.
func (f *testFlight) wantFiles(want string) {
	f.t.Helper()
	paths, _ := filepath.Glob(f.folder.Path("*"))
	var got []string
	for _, path := range paths {
		got = append(got, strings.TrimSuffix(path[strings.LastIndexByte(path, '-')+1:], "ms.trace"))
	}
	if strings.Join(got, " ") != want {
		f.t.Errorf("there are traces of %v ms, want %s", got, want)
	}
}

func TestFlightSavesOneStallOnceUnderItsWholeExtent(t *testing.T) {
	withFlight(t, func(f *testFlight) {
		f.overrun(16, time.Minute)
		f.wantFiles("")
		for _, milliseconds := range []int{20, 300, 250} {
			f.overrun(milliseconds, 50*time.Millisecond)
		}
		f.overrun(18, time.Minute)
		f.wantFiles("300")
		if f.writes.Load() != 1 {
			t.Errorf("%d writes", f.writes.Load())
		}
	})
}

func TestFlightKeepsTheWorstOfEachPause(t *testing.T) {
	withFlight(t, func(f *testFlight) {
		f.overrun(20, flightSettle)
		f.wantFiles("20")
		f.overrun(897, flightWindow/2) // This comes just after a write, and must be saved while it is in the window.
		f.wantFiles("897")
		f.overrun(400, flightPause)
		f.wantFiles("897")
		f.overrun(30, time.Second)
		f.wantFiles("897 30")
	})
}

func TestFlightWritesAtABoundedRateWhileThingsGetWorse(t *testing.T) {
	withFlight(t, func(f *testFlight) {
		for milliseconds := range 1000 {
			f.overrun(milliseconds, 10*time.Millisecond)
		}
		f.stop()
		f.wantFiles("999")
		if f.writes.Load() > 10 {
			t.Errorf("%d writes in 10 s", f.writes.Load())
		}
	})
}

func TestFlightPrunesTheOldestButNeverTheWorst(t *testing.T) {
	withFlight(t, func(f *testFlight) {
		f.overrun(897, flightPause)
		for milliseconds := 21; milliseconds <= 35; milliseconds++ {
			f.overrun(milliseconds, flightPause)
		}
		f.wantFiles("897 27 28 29 30 31 32 33 34 35")

		worst, _ := filepath.Glob(f.folder.Path("*-897ms"))
		for _, path := range worst {
			os.Truncate(path, f.folder.Bytes+1)
		}
		f.overrun(40, flightPause)
		f.wantFiles("897 40")
	})
}

func TestFlightKeepsItsTraceIfAWorseOneCannotBeSaved(t *testing.T) {
	withFlight(t, func(f *testFlight) {
		f.overrun(20, 2*time.Second)
		f.diskFull.Store(true)
		f.overrun(50, 2*time.Second)
		f.wantFiles("20")
		f.diskFull.Store(false)
		f.overrun(60, 2*time.Second)
		f.wantFiles("60")
	})
}

func TestOverrunLeavesARealTraceThatCountsDroppedTicks(t *testing.T) {
	dir := t.TempDir()
	for i := range 2 * flightFolder(dir).Files {
		os.WriteFile(filepath.Join(dir, fmt.Sprintf("overrun-2000%02d.trace", i)), nil, 0o644)
	}
	notes := filepath.Join(dir, "notes.trace")
	os.WriteFile(notes, nil, 0o644)

	admin := newTestAdmin(t, AdminConfig{FlightDir: dir})
	admin.Monitor().RoomOpened("a").Ticked(&transport.TickReport{Simulated: true, Dropped: 39, Ended: 247500 * time.Microsecond})
	admin.Close()

	left, _ := filepath.Glob(filepath.Join(dir, "*"))
	newest := left[len(left)-1]
	if len(left) != 1+flightFolder(dir).Files || !slices.Contains(left, notes) || !strings.HasSuffix(newest, "-897ms.trace") {
		t.Fatalf("files: %v", left)
	}
	if trace, _ := os.ReadFile(newest); !bytes.HasPrefix(trace, []byte("go 1.")) {
		t.Errorf("the trace starts with %.20q", trace)
	}
}
