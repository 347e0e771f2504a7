package meter

import (
	"encoding/binary"
	"errors"
	"fmt"
	"unsafe"

	"golang.org/x/sys/unix"
)

// counters are a group of perf events, which the kernel runs together and which one call reads.
type counters struct {
	files []int // The first leads the group.
	// answer holds the number of events and then the value of each, in 8 bytes apiece.
	answer [4 * 8]byte
}

func openCounters() (*counters, error) {
	return openEvents(unix.PERF_TYPE_HARDWARE,
		[3]uint64{unix.PERF_COUNT_HW_INSTRUCTIONS, unix.PERF_COUNT_HW_CPU_CYCLES, unix.PERF_COUNT_HW_CACHE_MISSES})
}

// openEvents counts three events of one kind on the calling thread, in the order of the fields of Counts.
func openEvents(kind uint32, events [3]uint64) (*counters, error) {
	c := new(counters)
	leader := -1
	for _, event := range events {
		attributes := unix.PerfEventAttr{
			Type:        kind,
			Size:        uint32(unsafe.Sizeof(unix.PerfEventAttr{})),
			Config:      event,
			Read_format: unix.PERF_FORMAT_GROUP,
			Bits:        unix.PerfBitExcludeKernel | unix.PerfBitExcludeHv,
		}
		if leader < 0 {
			// A group that is not pinned would take turns with other programs' events, and count too few.
			attributes.Bits |= unix.PerfBitPinned | unix.PerfBitDisabled
		}
		file, err := unix.PerfEventOpen(&attributes, 0, -1, leader, unix.PERF_FLAG_FD_CLOEXEC)
		if err != nil {
			c.close()
			return nil, explain(err)
		}
		c.files = append(c.files, file)
		leader = c.files[0]
	}
	if err := unix.IoctlSetInt(leader, unix.PERF_EVENT_IOC_ENABLE, unix.PERF_IOC_FLAG_GROUP); err != nil {
		c.close()
		return nil, explain(err)
	}
	return c, nil
}

func explain(err error) error {
	switch {
	case errors.Is(err, unix.EACCES), errors.Is(err, unix.EPERM):
		return errors.New("the kernel refuses them; it needs kernel.perf_event_paranoid=2 or less, and a container needs CAP_PERFMON")
	case errors.Is(err, unix.ENOENT), errors.Is(err, unix.EOPNOTSUPP), errors.Is(err, unix.ENODEV):
		return errors.New("this machine has none, as is usual for a virtual one")
	}
	return fmt.Errorf("perf_event_open: %w", err)
}

func (c *counters) read(into *Counts) error {
	if n, err := unix.Read(c.files[0], c.answer[:]); err != nil || n != len(c.answer) {
		return errors.New("another program has taken them")
	}
	into.Instructions = binary.NativeEndian.Uint64(c.answer[8:])
	into.Cycles = binary.NativeEndian.Uint64(c.answer[16:])
	into.CacheMisses = binary.NativeEndian.Uint64(c.answer[24:])
	return nil
}

func (c *counters) close() {
	if c == nil {
		return
	}
	for _, file := range c.files {
		_ = unix.Close(file) // Nothing was written to it.
	}
}
