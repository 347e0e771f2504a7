package meter

import (
	"os"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func TestSleepingCostsNoCPUTime(t *testing.T) {
	m := Start()
	defer m.Stop()
	unix.Nanosleep(&unix.Timespec{Nsec: int64(100 * time.Millisecond)}, nil)
	if cpu, _ := m.Lap(); cpu <= 0 || cpu > 50*time.Millisecond {
		t.Errorf("a sleep of 100 ms used %v", cpu)
	}
}

// Virtual machines have no hardware counters, so software events take their places.
func TestEachEventOfAGroupLandsInItsOwnField(t *testing.T) {
	m := Start()
	defer m.Stop()
	m.counters.close()
	m.counters, m.NoCounters = openEvents(unix.PERF_TYPE_SOFTWARE,
		[3]uint64{unix.PERF_COUNT_SW_PAGE_FAULTS, unix.PERF_COUNT_SW_TASK_CLOCK, unix.PERF_COUNT_SW_DUMMY})
	if m.NoCounters != nil {
		t.Skip(m.NoCounters)
	}
	m.counts = Counts{}

	const pages = 100
	memory, err := unix.Mmap(-1, 0, pages*os.Getpagesize(), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	defer unix.Munmap(memory)
	m.Lap()
	for page := range pages {
		memory[page*os.Getpagesize()] = 1
	}
	_, counts := m.Lap()
	if counts.Instructions < pages || counts.Instructions > 10*pages || counts.Cycles < 10*pages || counts.CacheMisses != 0 || m.NoCounters != nil {
		t.Errorf("%d new pages gave faults, nanoseconds and nothing of %+v; %v", pages, counts, m.NoCounters)
	}
}

func TestHardwareCountsRiseOrSayWhyNot(t *testing.T) {
	m := Start()
	defer m.Stop()
	m.Lap()
	if _, counts := m.Lap(); (counts.Instructions > 0) != (m.NoCounters == nil) {
		t.Errorf("%+v, %v", counts, m.NoCounters)
	}
}
