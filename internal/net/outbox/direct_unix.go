//go:build unix

package outbox

import (
	"net"
	"syscall"
)

// directWriter writes what a socket takes at once, and never waits for room.
type directWriter struct {
	socket  syscall.RawConn
	attempt func(fd uintptr) bool // It is made once, since a closure for each write would allocate.
	data    []byte
	written int
}

// newDirectWriter returns nil for anything but plain TCP.
func newDirectWriter(conn net.Conn) *directWriter {
	tcp := tcpOf(conn)
	if tcp == nil {
		return nil
	}
	socket, err := tcp.SyscallConn()
	if err != nil {
		return nil
	}
	w := &directWriter{socket: socket}
	w.attempt = func(fd uintptr) bool {
		w.written, _ = syscall.Write(int(fd), w.data)
		return true
	}
	return w
}

// TryWrite returns how many bytes the socket took. It leaves errors for the
// blocking write of the remainder to find.
func (w *directWriter) TryWrite(data []byte) int {
	if w == nil {
		return 0
	}
	w.data = data
	w.written = 0
	_ = w.socket.Write(w.attempt)
	w.data = nil
	return max(w.written, 0)
}
