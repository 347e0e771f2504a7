package carrier

import (
	"net"
	"net/netip"
	"os"
	"sync"
	"sync/atomic"
	"syscall"

	"golang.org/x/sys/unix"
)

const (
	// readSize is the bytes of the longest datagram that is read, which is more than Ethernet carries.
	readSize = 2048
	// writePatience is the milliseconds to wait for room in the kernel's buffer. If the network
	// card makes none, the rest of a batch is dropped.
	writePatience = 5
)

// batchSocket is a UDP socket outside Go's poller, which would wake a thread for every datagram
// that comes or goes, even with no goroutine waiting.
type batchSocket struct {
	family     int
	readBuffer int // This is the kernel's, in bytes.

	mu     sync.RWMutex // Reading it keeps fd open.
	fd     int
	closed atomic.Bool

	// The alarm is an epoll instance in Go's poller. It hears the socket only during wait.
	alarm     *os.File
	alarmConn syscall.RawConn

	// These are for one reader at a time.
	in      headers
	inBytes [batchSize][readSize]byte

	writing sync.Mutex
	out     headers // These are for single writes.
}

// newBatchSocket closes a socket and returns its successor, or else leaves it alone and returns nil.
func newBatchSocket(conn net.PacketConn) *batchSocket {
	udp, ok := conn.(*net.UDPConn)
	if !ok {
		return nil
	}
	raw, err := udp.SyscallConn()
	if err != nil {
		return nil
	}
	s := new(batchSocket)
	var duplicateErr error
	err = raw.Control(func(fd uintptr) { s.fd, duplicateErr = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0) })
	if err != nil || duplicateErr != nil {
		return nil
	}
	if s.prepare() != nil {
		_ = s.close()
		return nil
	}
	_ = udp.Close() // The duplicate keeps the port.
	return s
}

func (s *batchSocket) prepare() (err error) {
	for i := range s.inBytes {
		s.in.set(i, s.inBytes[i][:])
	}
	if s.family, err = unix.GetsockoptInt(s.fd, unix.SOL_SOCKET, unix.SO_DOMAIN); err != nil {
		return err
	}
	if s.readBuffer, err = unix.GetsockoptInt(s.fd, unix.SOL_SOCKET, unix.SO_RCVBUF); err != nil {
		return err
	}

	epoll, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return err
	}
	err = unix.SetNonblock(epoll, true) // This makes NewFile put it in Go's poller.
	s.alarm = os.NewFile(uintptr(epoll), "datagram alarm")
	if err != nil {
		return err
	}
	if s.alarmConn, err = s.alarm.SyscallConn(); err != nil {
		return err
	}
	return unix.EpollCtl(epoll, unix.EPOLL_CTL_ADD, s.fd, &unix.EpollEvent{Events: unix.EPOLLONESHOT})
}

// wait returns once a datagram has come, which another reader may then have taken.
func (s *batchSocket) wait() error {
	var failure error
	armed := false
	err := s.alarmConn.Read(func(epoll uintptr) (done bool) {
		if !armed {
			armed = true
			failure = unix.EpollCtl(int(epoll), unix.EPOLL_CTL_MOD, s.fd, &unix.EpollEvent{Events: unix.EPOLLIN | unix.EPOLLONESHOT})
			return failure != nil
		}
		var events [1]unix.EpollEvent
		_, _ = unix.EpollWait(int(epoll), events[:], 0) // Taking the event disarms the alarm.
		return true
	})
	switch {
	case s.closed.Load():
		return net.ErrClosed
	case err != nil:
		return err
	}
	return failure
}

// readBatch returns how many datagrams it has read. An error is about one datagram, which is lost.
func (s *batchSocket) readBatch() int {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if s.closed.Load() {
		return 0
	}
	count, _ := s.in.call(unix.SYS_RECVMMSG, s.fd, 0, batchSize)
	return count
}

// datagram returns one of the latest batch, which is empty if it was too long.
func (s *batchSocket) datagram(i int) ([]byte, netip.AddrPort) {
	m := &s.in.messages[i]
	if m.Flags&unix.MSG_TRUNC != 0 {
		return nil, netip.AddrPort{}
	}
	return s.inBytes[i][:m.length], s.in.addresses[i].get()
}

func (s *batchSocket) write(datagram []byte, to netip.AddrPort) error {
	if len(datagram) == 0 {
		return nil
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	s.out.set(0, datagram)
	s.out.addresses[0].set(to, s.family)
	return s.send(&s.out, 1)
}

func (s *batchSocket) writeBatch(b *Batch) {
	if b.headers == nil {
		b.headers = new(headers)
	}
	for i, d := range b.datagrams {
		b.headers.set(i, b.bytes[d.start:d.end])
		b.headers.addresses[i].set(d.to, s.family)
	}
	_ = s.send(b.headers, len(b.datagrams)) // They are lost, as any may be.
}

// send sends the first few messages, and returns the last failure.
func (s *batchSocket) send(h *headers, count int) (failure error) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if s.closed.Load() {
		return net.ErrClosed
	}
	for next := 0; next < count; {
		sent, errno := h.call(unix.SYS_SENDMMSG, s.fd, next, count)
		switch {
		case errno == 0:
			next += sent
		case errno != unix.EAGAIN: // An address with no route must not cost the others their datagrams.
			failure = errno
			next++
		case !s.awaitRoom():
			return errno
		}
	}
	return failure
}

func (s *batchSocket) awaitRoom() bool {
	ready, err := unix.Poll([]unix.PollFd{{Fd: int32(s.fd), Events: unix.POLLOUT}}, writePatience)
	return ready > 0 || err == unix.EINTR
}

func (s *batchSocket) close() error {
	if s.closed.Swap(true) {
		return net.ErrClosed
	}
	_ = s.alarm.Close() // This waits for wait to be done with the socket. It is safe on nil.
	s.mu.Lock()
	defer s.mu.Unlock()
	return unix.Close(s.fd)
}
