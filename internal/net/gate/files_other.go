//go:build !unix

package gate

import "math"

// FileLimit returns how many files the process may have open. This system sets no such limit.
func FileLimit() int { return math.MaxInt32 }
