package compare

import (
	"math/rand/v2"

	"golang.org/x/sys/unix"
)

// anyCore picks one of the cores that this process may use, among the first 256.
func anyCore() byte {
	var allowed unix.CPUSet
	_ = unix.SchedGetaffinity(0, &allowed) // If that fails, so does moveTo, and the kernel chooses.
	var cores []byte
	for core := range 256 {
		if allowed.IsSet(core) {
			cores = append(cores, byte(core))
		}
	}
	if len(cores) == 0 {
		return 0
	}
	return cores[rand.IntN(len(cores))]
}

// moveTo keeps the calling thread on one core.
func moveTo(core byte) {
	var only unix.CPUSet
	only.Set(int(core))
	_ = unix.SchedSetaffinity(0, &only) // The runs are then only noisier.
}
