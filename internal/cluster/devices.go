package cluster

import (
	"iter"
	"strings"
)

// markLength is how much of a device's digest stands for it: 36 bits, in base64.
const markLength = 6

// Devices is a set of device digests that is small enough to go into every renewal of a lease. It may
// hold one by chance, so it says only which rooms are worth asking.
type Devices string

// DevicesOf returns the set of some digests.
func DevicesOf(digests iter.Seq[string]) Devices {
	var marks strings.Builder
	for digest := range digests {
		marks.WriteString(markOf(digest))
	}
	return Devices(marks.String())
}

// MayHave reports false if a digest is surely not in the set. The empty one never is.
func (d Devices) MayHave(digest string) bool {
	return digest != "" && strings.Contains(string(d), markOf(digest))
}

func markOf(digest string) string { return digest[:min(len(digest), markLength)] }
