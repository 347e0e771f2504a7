package profiling

import (
	"errors"
	"log/slog"
	"os"
	"runtime/trace"
	"sync"
	"time"

	"tronio/internal/measure/spool"
)

const (
	flightWindow      = 5 * time.Second
	flightWindowBytes = 16 << 20
	// flightPause is the least time between traces. One stall makes every room
	// overrun, and writing a trace must not cause the next.
	flightPause = 30 * time.Second
)

func flightFolder(dir string) spool.Folder {
	return spool.Folder{Dir: dir, Prefix: "overrun-", Suffix: ".trace", Files: 10, Bytes: 128 << 20}
}

// flight keeps the last seconds of the execution trace in memory, and writes them
// out when a tick overruns.
type flight struct {
	folder    spool.Folder
	threshold time.Duration
	log       *slog.Logger
	recorder  *trace.FlightRecorder

	mu      sync.Mutex
	next    time.Time // no trace before this
	stopped bool
	writing sync.WaitGroup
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
	return &flight{folder: folder, threshold: threshold, log: log, recorder: recorder}, nil
}

// tickEnded is told how long after it was due a tick ended. It does not block.
func (f *flight) tickEnded(room string, after time.Duration) {
	if after <= f.threshold {
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	now := time.Now()
	if f.stopped || now.Before(f.next) {
		return
	}
	f.next = now.Add(flightPause)
	f.writing.Go(func() {
		path := f.folder.Path(now.UTC().Format("20060102T150405.000Z"))
		if err := errors.Join(f.write(path), f.folder.Prune()); err != nil {
			f.log.Error("a tick overran, and saving its trace failed", "room", room, "took", after, "error", err)
			return
		}
		f.log.Warn("a tick overran", "room", room, "took", after, "next", "go tool trace "+path)
	})
}

func (f *flight) write(path string) error {
	return writeFile(path, func(file *os.File) error {
		_, err := f.recorder.WriteTo(file)
		return err
	})
}

func (f *flight) stop() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if !f.stopped {
		f.stopped = true
		f.writing.Wait()
		f.recorder.Stop()
	}
}
