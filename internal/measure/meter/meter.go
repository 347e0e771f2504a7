// Package meter reads what one thread has used: its CPU time, and the processor's counters where the
// kernel gives them. Unlike wall time, neither runs on while another process has the core.
package meter

import (
	"runtime"
	"time"
)

// Counts are the processor's counters, in user mode.
type Counts struct{ Instructions, Cycles, CacheMisses uint64 }

// Add adds other counts to c.
func (c *Counts) Add(other Counts) {
	c.Instructions += other.Instructions
	c.Cycles += other.Cycles
	c.CacheMisses += other.CacheMisses
}

func (c Counts) since(earlier Counts) Counts {
	return Counts{c.Instructions - earlier.Instructions, c.Cycles - earlier.Cycles, c.CacheMisses - earlier.CacheMisses}
}

// Meter belongs to the goroutine that started it.
type Meter struct {
	// NoCounters says why the counts are missing, and is nil while they are not.
	NoCounters error

	counters *counters
	cpu      time.Duration
	counts   Counts
}

// Start ties the calling goroutine to its thread until Stop.
func Start() *Meter {
	runtime.LockOSThread()
	m := new(Meter)
	m.counters, m.NoCounters = openCounters()
	m.Lap()
	return m
}

// Lap returns what the thread has used since the last lap. Without HasCPUClock, the time is wall time.
func (m *Meter) Lap() (time.Duration, Counts) {
	cpuBefore := m.cpu
	m.cpu = threadTime()

	countsBefore := m.counts
	if m.NoCounters == nil {
		m.NoCounters = m.counters.read(&m.counts)
	}
	return m.cpu - cpuBefore, m.counts.since(countsBefore)
}

// Stop frees the counters and the thread.
func (m *Meter) Stop() {
	m.counters.close()
	runtime.UnlockOSThread()
}

// Time returns the CPU time that work takes on the calling goroutine.
func Time(work func()) time.Duration {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	before := threadTime()
	work()
	return threadTime() - before
}
