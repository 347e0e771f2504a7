package profiling

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime/trace"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	flightWindow      = 5 * time.Second
	flightWindowBytes = 16 << 20
	// flightPause is the least time between traces. One stall makes every room
	// overrun, and writing a trace must not cause the next.
	flightPause = 30 * time.Second
	// The oldest traces go when there are more than these. The newest always stays.
	flightFiles     = 10
	flightDiskBytes = 128 << 20

	flightPrefix, flightSuffix = "overrun-", ".trace"
)

// flight keeps the last seconds of the execution trace in memory, and writes them
// out when a tick overruns.
type flight struct {
	dir       string
	threshold time.Duration
	log       *slog.Logger
	recorder  *trace.FlightRecorder

	mu      sync.Mutex
	next    time.Time // no trace before this
	stopped bool
	writing sync.WaitGroup
}

func startFlight(dir string, threshold time.Duration, log *slog.Logger) (*flight, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	// Find out now, and not at the one moment that a trace is wanted.
	probe, err := os.CreateTemp(dir, ".probe")
	if err != nil {
		return nil, err
	}
	if err := errors.Join(probe.Close(), os.Remove(probe.Name())); err != nil {
		return nil, err
	}
	recorder := trace.NewFlightRecorder(trace.FlightRecorderConfig{MinAge: flightWindow, MaxBytes: flightWindowBytes})
	if err := recorder.Start(); err != nil {
		return nil, err
	}
	return &flight{dir: dir, threshold: threshold, log: log, recorder: recorder}, nil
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
		path := filepath.Join(f.dir, flightPrefix+now.UTC().Format("20060102T150405.000Z")+flightSuffix)
		if err := errors.Join(f.write(path), prune(f.dir)); err != nil {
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

// prune removes the oldest traces beyond the caps, and touches no other file.
func prune(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	files, bytes := 0, int64(0)
	for _, entry := range slices.Backward(entries) { // the names sort by time
		info, err := entry.Info()
		if err != nil || !strings.HasPrefix(entry.Name(), flightPrefix) || !strings.HasSuffix(entry.Name(), flightSuffix) {
			continue
		}
		files, bytes = files+1, bytes+info.Size()
		if files > flightFiles || files > 1 && bytes > flightDiskBytes {
			if err := os.Remove(filepath.Join(dir, entry.Name())); err != nil {
				return fmt.Errorf("making room: %w", err)
			}
		}
	}
	return nil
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
