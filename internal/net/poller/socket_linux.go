package poller

import (
	"errors"
	"net"
	"os"
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Socket is a TCP connection that a Poller watches. Only the function given to Go may read it, and
// one goroutine at a time may write it.
type Socket struct {
	// mu is held around each use of fd, so that Cut cannot free its number for another file meanwhile.
	mu       sync.Mutex
	fd       int  // It is -1 once the socket is closed.
	readable bool // A read may find bytes.
	hungUp   bool // The peer has closed or reset its side.
	parked   bool // The reader waits for news, and nobody is running it.
	full     bool // A write has found no room, and waits for writable.
	batched  bool

	reader coroutine

	readDeadline, writeDeadline time.Time
	readTimer                   *time.Timer
	writable                    chan struct{}

	poller   *Poller
	original net.Conn // Its descriptor is closed, but it may still hold a place in a listener's count.
}

// SetBatched says whether the socket's bytes may wait for a call to Poll, for MaxDelay at most. At
// first they may not. It does nothing for a nil socket.
func (s *Socket) SetBatched(batched bool) {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.fd >= 0 && s.batched != batched && s.poller.move(s.fd, batched) {
		s.batched = batched
	}
}

// SetLowWater keeps fewer than so many unread bytes from waking anybody, even a caller of Poll. They wait for
// more bytes, the end of the stream or Fetch. At first it is 1. It does nothing for a nil socket.
func (s *Socket) SetLowWater(bytes int) {
	if s == nil {
		return
	}
	// If this fails, the socket is closed, or merely goes on waking its reader for every byte.
	_ = s.control("set", func() error { return unix.SetsockoptInt(s.fd, unix.SOL_SOCKET, unix.SO_RCVLOWAT, bytes) })
}

// Fetch is Poll for one socket, whether or not that has reported any bytes. It does nothing for a nil socket.
func (s *Socket) Fetch() {
	if s != nil {
		s.notify(unix.EPOLLIN)
	}
}

// transfer sends or receives, and never waits. So it need not tell the scheduler, which would wake
// its monitor thread.
func transfer(call uintptr, fd int, p []byte) (int, unix.Errno) {
	n, _, errno := unix.RawSyscall6(call, uintptr(fd), uintptr(unsafe.Pointer(unsafe.SliceData(p))), uintptr(len(p)),
		unix.MSG_DONTWAIT|unix.MSG_NOSIGNAL, 0, 0)
	if errno != 0 {
		return 0, errno
	}
	return int(n), 0
}

// TryWrite returns how many bytes the socket took at once. It leaves errors for Write to find.
func (s *Socket) TryWrite(p []byte) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.fd < 0 {
		return 0
	}
	n, _ := transfer(unix.SYS_SENDTO, s.fd, p)
	return n
}

// Write waits until the socket has taken all of p.
func (s *Socket) Write(p []byte) (int, error) {
	written := 0
	for written < len(p) {
		n, deadline, err := s.writeOnce(p[written:])
		if err != nil {
			return written, s.failure("write", err)
		}
		if n == 0 {
			s.awaitRoom(deadline)
		}
		written += n
	}
	return written, nil
}

// writeOnce returns 0 and no error if the socket is full.
func (s *Socket) writeOnce(p []byte) (n int, deadline time.Time, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.fd < 0 {
		return 0, deadline, net.ErrClosed
	}
	if passed(s.writeDeadline) {
		return 0, deadline, os.ErrDeadlineExceeded
	}
	n, errno := transfer(unix.SYS_SENDTO, s.fd, p)
	s.full = errno == unix.EAGAIN
	if errno != 0 && !s.full {
		return 0, deadline, errno
	}
	return n, s.writeDeadline, nil
}

func (s *Socket) awaitRoom(deadline time.Time) {
	var late <-chan time.Time
	if !deadline.IsZero() {
		late = time.After(time.Until(deadline))
	}
	select {
	case <-s.writable:
	case <-late:
	}
}

// SetWriteDeadline is that of a net.Conn.
func (s *Socket) SetWriteDeadline(deadline time.Time) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.writeDeadline = deadline
	signal(s.writable)
	return nil
}

// SetDeadline is that of a net.Conn.
func (s *Socket) SetDeadline(deadline time.Time) error {
	return errors.Join(s.SetReadDeadline(deadline), s.SetWriteDeadline(deadline))
}

// SetWriteBuffer is that of a net.TCPConn.
func (s *Socket) SetWriteBuffer(bytes int) error {
	return s.control("set", func() error { return unix.SetsockoptInt(s.fd, unix.SOL_SOCKET, unix.SO_SNDBUF, bytes) })
}

// CloseWrite is that of a net.TCPConn.
func (s *Socket) CloseWrite() error {
	return s.control("close", func() error { return unix.Shutdown(s.fd, unix.SHUT_WR) })
}

// control makes a system call on the descriptor, unless that is closed.
func (s *Socket) control(operation string, call func() error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.fd < 0 {
		return s.failure(operation, net.ErrClosed)
	}
	if err := call(); err != nil {
		return s.failure(operation, err)
	}
	return nil
}

// Cut closes the socket, but does not tell the connection that was adopted. Close must follow.
func (s *Socket) Cut() {
	defer s.wake()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.fd < 0 {
		return
	}
	s.poller.remove(s.fd, s.batched)
	_ = unix.Close(s.fd) // The descriptor is freed even on an error.
	s.fd = -1
	if s.readTimer != nil {
		s.readTimer.Stop()
	}
	signal(s.writable)
}

// Close closes the socket, and the connection that was adopted. Reads and writes that wait then fail.
func (s *Socket) Close() error {
	s.Cut()
	_ = s.original.Close() // Its own descriptor was closed when it was adopted.
	return nil
}

// LocalAddr is that of a net.Conn.
func (s *Socket) LocalAddr() net.Addr { return s.original.LocalAddr() }

// RemoteAddr is that of a net.Conn.
func (s *Socket) RemoteAddr() net.Addr { return s.original.RemoteAddr() }

// failure returns an error of the kind that package net would.
func (s *Socket) failure(operation string, cause error) error {
	return &net.OpError{Op: operation, Net: "tcp", Source: s.LocalAddr(), Addr: s.RemoteAddr(), Err: cause}
}
