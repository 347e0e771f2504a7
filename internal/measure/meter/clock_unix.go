//go:build linux || darwin || freebsd

package meter

import (
	"time"

	"golang.org/x/sys/unix"
)

// HasCPUClock is set where the system times a thread finely enough to measure one system of one tick.
const HasCPUClock = true

func threadTime() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now) // It fails only for a clock that does not exist.
	return time.Duration(now.Nano())
}
