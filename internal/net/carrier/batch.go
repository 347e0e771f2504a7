package carrier

import "net/netip"

// batchSize is the most datagrams in one system call, either way.
const batchSize = 64

// Batch holds one goroutine's plain datagrams for one port, to send many in a system call.
// The zero value is ready.
type Batch struct {
	port      *Port
	bytes     []byte // These are the datagrams, end to end.
	datagrams []queued
	headers   *headers // These are made by the first flush that needs them.
}

type queued struct {
	start, end int // These are offsets in Batch.bytes.
	to         netip.AddrPort
}

// finishDatagram makes a datagram of the bytes that have been appended since the last.
func (b *Batch) finishDatagram(port *Port, to netip.AddrPort) {
	start := 0
	if n := len(b.datagrams); n > 0 {
		start = b.datagrams[n-1].end
	}
	b.port = port
	b.datagrams = append(b.datagrams, queued{start, len(b.bytes), to})
	if len(b.datagrams) == batchSize {
		b.Flush()
	}
}

// Flush sends all that has been queued.
func (b *Batch) Flush() {
	if len(b.datagrams) == 0 {
		return
	}
	if g := b.port.gatherer; g != nil {
		g.socket.writeBatch(b)
	} else {
		for _, d := range b.datagrams {
			b.port.write(b.bytes[d.start:d.end], d.to)
		}
	}
	b.bytes = b.bytes[:0]
	b.datagrams = b.datagrams[:0]
}
