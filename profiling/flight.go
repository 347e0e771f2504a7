package profiling

import (
	"fmt"
	"io"
	"log/slog"
	"os"
	"runtime/trace"
	"sync"
	"time"

	"tronio/internal/measure/spool"
	"tronio/internal/measure/stopwatch"
)

const (
	flightWindow      = 5 * time.Second
	flightWindowBytes = 16 << 20
	// flightSettle is the wait before a trace is saved. One stall makes every room overrun, and
	// the first to say so is seldom the one that it hit hardest.
	flightSettle = 250 * time.Millisecond
	// flightRest is the least time from the end of one write to the next flightSettle, so that
	// writing does not feed an overload. Together they are well inside flightWindow.
	flightRest = time.Second
	// flightPause is the stretch of time that leaves one file, which is that of its worst overrun.
	flightPause = 30 * time.Second
)

func flightFolder(dir string) spool.Folder {
	return spool.Folder{Dir: dir, Prefix: "overrun-", Suffix: ".trace", Files: 10, Bytes: 128 << 20}
}

// traceRecorder is a running trace.FlightRecorder.
type traceRecorder interface {
	io.WriterTo
	Stop()
}

// overrun is a tick that ended too late. The zero value stands for none.
type overrun struct {
	room string
	at   time.Time
	took time.Duration // This counts from when the tick was due.
	path string        // This is empty until the trace is saved.
}

// flight keeps the last seconds of the execution trace in memory, and writes them
// out when a tick overruns.
type flight struct {
	folder    spool.Folder
	threshold time.Duration
	log       *slog.Logger
	recorder  traceRecorder

	wake       chan struct{} // This has a value while an overrun is waiting.
	quit, done chan struct{}
	stopOnce   sync.Once

	mu      sync.Mutex
	waiting overrun // This is the worst since the goroutine last looked.

	// These belong to the goroutine.
	pauseEnds                time.Time
	worstOfPause, worstOfRun overrun
}

func startFlight(dir string, threshold time.Duration, log *slog.Logger) (*flight, error) {
	folder := flightFolder(dir)
	if err := folder.Prepare(); err != nil {
		return nil, err
	}
	recorder := trace.NewFlightRecorder(trace.FlightRecorderConfig{MinAge: flightWindow, MaxBytes: flightWindowBytes})
	if err := recorder.Start(); err != nil {
		return nil, err
	}
	return newFlight(folder, threshold, log, recorder), nil
}

func newFlight(folder spool.Folder, threshold time.Duration, log *slog.Logger, recorder traceRecorder) *flight {
	f := &flight{
		folder: folder, threshold: threshold, log: log, recorder: recorder,
		wake: make(chan struct{}, 1), quit: make(chan struct{}), done: make(chan struct{}),
	}
	go f.run()
	return f
}

// tickEnded is told how long after it was due a tick ended. It does not block.
func (f *flight) tickEnded(room string, after time.Duration) {
	if after <= f.threshold {
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if after > f.waiting.took {
		f.waiting = overrun{room: room, at: time.Now(), took: after}
	}
	select {
	case f.wake <- struct{}{}:
	default:
	}
}

func (f *flight) run() {
	stopwatch.Upkeep.Apply()
	defer close(f.done)
	for {
		select {
		case <-f.quit:
			f.saveWaiting()
			return
		case <-f.wake:
		}
		f.sleep(flightSettle)
		if f.saveWaiting() {
			f.sleep(flightRest)
		}
	}
}

// sleep ends early if the recorder is stopped.
func (f *flight) sleep(length time.Duration) {
	select {
	case <-f.quit:
	case <-time.After(length):
	}
}

func (f *flight) takeWaiting() overrun {
	f.mu.Lock()
	defer f.mu.Unlock()
	taken := f.waiting
	f.waiting = overrun{}
	select {
	case <-f.wake:
	default:
	}
	return taken
}

// saveWaiting saves the trace if the waiting overrun is the worst of its pause, and reports whether it tried.
func (f *flight) saveWaiting() bool {
	o := f.takeWaiting()
	if o.took == 0 {
		return false
	}
	if !o.at.Before(f.pauseEnds) {
		f.pauseEnds = o.at.Add(flightPause)
		f.worstOfPause = overrun{}
	}
	if o.took <= f.worstOfPause.took {
		return false
	}

	o.path = f.folder.Path(fmt.Sprintf("%s-%dms", o.at.UTC().Format("20060102T150405.000Z"), o.took.Milliseconds()))
	if err := f.write(o.path); err != nil {
		f.worstOfPause.took = o.took // Only a worse one tries again, so a full disk does not flood the log.
		f.log.Error("a tick overran, and saving its trace failed", "room", o.room, "took", o.took, "error", err)
		return true
	}
	f.log.Warn("a tick overran", "room", o.room, "took", o.took, "next", "go tool trace "+o.path)
	f.keep(o)
	return true
}

func (f *flight) write(path string) error {
	return writeFile(path, func(file *os.File) error {
		_, err := f.recorder.WriteTo(file)
		return err
	})
}

// keep makes a saved trace that of its pause, and removes the files that must make way for it.
func (f *flight) keep(saved overrun) {
	if replaced := f.worstOfPause.path; replaced != "" && replaced != saved.path {
		_ = os.Remove(replaced) // If it stays, it is pruned in its turn.
	}
	f.worstOfPause = saved
	if saved.took > f.worstOfRun.took {
		f.worstOfRun = saved
	}
	if err := f.folder.Prune(saved.path, f.worstOfRun.path); err != nil {
		f.log.Warn("old traces could not be removed", "dir", f.folder.Dir, "error", err)
	}
}

// stop returns once any overrun that was waiting has its trace.
func (f *flight) stop() {
	f.stopOnce.Do(func() {
		close(f.quit)
		<-f.done
		f.recorder.Stop()
	})
}
