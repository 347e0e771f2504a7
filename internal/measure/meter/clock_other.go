//go:build !(linux || darwin || freebsd)

package meter

import "time"

// HasCPUClock is set where the system times a thread finely enough to measure one system of one tick.
// Windows counts in steps of 16 ms.
const HasCPUClock = false

var origin = time.Now()

func threadTime() time.Duration { return time.Since(origin) }
