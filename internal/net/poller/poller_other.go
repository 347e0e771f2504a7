//go:build !linux

package poller

import "net"

// Poller takes no socket on this system.
type Poller struct{}

// Adopt returns nil, so the caller keeps its connection.
func (*Poller) Adopt(net.Conn) *Socket { return nil }

// Poll has nothing to read.
func (*Poller) Poll() {}

// Close has nothing to end.
func (*Poller) Close() {}

// Socket is always nil on this system.
type Socket struct{ net.Conn }

// Go starts the reader on a goroutine.
func (*Socket) Go(reader func()) { go reader() }

// Detach does nothing, as the reader has its own goroutine.
func (*Socket) Detach() {}

// Call calls a function.
func (*Socket) Call(f func()) { f() }

// SetBatched does nothing.
func (*Socket) SetBatched(bool) {}

// SetLowWater does nothing.
func (*Socket) SetLowWater(int) {}

// Fetch does nothing, as the reader never waits for it.
func (*Socket) Fetch() {}

// Cut does nothing.
func (*Socket) Cut() {}
