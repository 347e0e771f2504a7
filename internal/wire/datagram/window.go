package datagram

const (
	// windowSize is how far behind the newest a packet may be and still count.
	windowSize = 1000
	// ring divides 2³², so a sequence number keeps its place across the wrap.
	ring = 1024
)

// window knows which of the peer's latest datagrams have come.
type window struct {
	newest uint32
	span   int    // The window covers so many numbers up to the newest, and at most windowSize.
	bits   uint32 // It has a bit for each of the latest 32 that came, the newest lowest.
	seen   [ring]bool
}

// admit reports whether a datagram is neither a duplicate nor too old, and notes it.
func (w *window) admit(seq uint32) bool {
	ahead := int(int32(seq - w.newest))
	switch {
	case w.span == 0:
		w.newest = seq
		w.span = 1
	case ahead > 0:
		for i := range min(ahead, ring) {
			w.seen[(seq-uint32(i))%ring] = false
		}
		w.newest = seq
		w.bits <<= ahead
		w.span = min(windowSize, w.span+min(ahead, ring))
	case ahead <= -windowSize || w.seen[seq%ring]:
		return false
	}
	w.seen[seq%ring] = true
	w.bits |= 1 << (w.newest - seq)
	return true
}

// loss returns the share of the latest datagrams that have not come.
func (w *window) loss() float64 {
	lost := 0
	sample := min(w.span, lossSample)
	for i := range uint32(sample) {
		if !w.seen[(w.newest-i)%ring] {
			lost++
		}
	}
	return float64(lost) / float64(max(1, sample))
}
