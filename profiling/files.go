package profiling

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"runtime/pprof"
	"runtime/trace"
)

// The files in ProfileConfig.Out.
const (
	cpuFile   = "cpu.pprof"
	heapFile  = "heap.pprof"
	traceFile = "trace.out"
)

func writeFile(path string, write func(*os.File) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	if err := errors.Join(write(file), file.Close()); err != nil {
		_ = os.Remove(path) // No tool opens half a file, and it may be what fills the disk.
		return err
	}
	return nil
}

// withCPUProfile runs work under the CPU profiler, and then takes a heap profile.
// With no folder it only runs work.
func withCPUProfile(dir string, work func() error) error {
	if dir == "" {
		return work()
	}
	err := writeFile(filepath.Join(dir, cpuFile), func(file *os.File) error {
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
		return work()
	})
	if err != nil {
		return err
	}
	runtime.GC() // A heap profile is as of the latest collection.
	return writeFile(filepath.Join(dir, heapFile), func(file *os.File) error { return pprof.WriteHeapProfile(file) })
}

func withTrace(dir string, work func() error) error {
	return writeFile(filepath.Join(dir, traceFile), func(file *os.File) error {
		if err := trace.Start(file); err != nil {
			return err
		}
		defer trace.Stop()
		return work()
	})
}
