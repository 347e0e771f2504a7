package poller

import (
	"io"
	"iter"
	"net"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// need is why a reader has handed control back.
type need int

const (
	needsBytes need = iota
	needsGoroutine
	needsCall
)

// coroutine is a socket's reader. It belongs to the one goroutine that is running it.
type coroutine struct {
	resume   func() (need, bool)
	yield    func(need) bool
	call     func() // This is what a needsCall is for.
	borrowed bool   // It is running on the time of whoever polled.
	hasRead  bool   // It has read the socket since it was resumed.
}

// Go starts the function that reads the socket. Only that function may use Read, Call and Detach. For a
// nil socket, it is a plain goroutine.
func (s *Socket) Go(reader func()) {
	if s == nil {
		go reader()
		return
	}
	go func() {
		// The coroutine ends when the reader returns, so it needs no stopping.
		s.reader.resume, _ = iter.Pull(func(yield func(need) bool) {
			s.reader.yield = yield
			reader()
		})
		s.run(false)
	}()
}

// Detach gives the reader a goroutine of its own until it next waits for bytes. The reader must
// call it before anything that may block or take long. It does nothing for a nil socket.
func (s *Socket) Detach() {
	if s != nil && s.reader.borrowed {
		s.reader.yield(needsGoroutine)
	}
}

// Call calls a function that never blocks, panics or detaches. Where it can, it does so on the stack of
// whoever polled, which is in the cache while the reader's own is not.
func (s *Socket) Call(f func()) {
	if s == nil || !s.reader.borrowed {
		f()
		return
	}
	s.reader.call = f
	s.reader.yield(needsCall)
}

// run runs the reader until it waits for bytes, detaches or ends.
func (s *Socket) run(borrowed bool) {
	s.reader.borrowed = borrowed
	s.reader.hasRead = false
	for {
		need, alive := s.reader.resume()
		switch {
		case !alive:
			return
		case need == needsCall:
			s.reader.call()
		case need == needsGoroutine:
			go s.run(false)
			return
		case s.park():
			return
		}
	}
}

// park leaves the reader to whoever has news for it. It reports false if news has come already.
func (s *Socket) park() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.parked = !s.hasNews()
	return s.parked
}

// hasNews reports whether Read has something to try or to return. The caller holds s.mu.
func (s *Socket) hasNews() bool {
	return s.readable || s.fd < 0 || passed(s.readDeadline)
}

func passed(deadline time.Time) bool { return !deadline.IsZero() && time.Until(deadline) <= 0 }

// unpark reports whether the caller must now run the reader. The caller holds s.mu.
func (s *Socket) unpark() bool {
	due := s.parked && s.hasNews()
	if due {
		s.parked = false
	}
	return due
}

// wake resumes the reader on a new goroutine, if it has news.
func (s *Socket) wake() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.unpark() {
		go s.run(false)
	}
}

// notify acts on an epoll event, and lends the caller's goroutine to the reader.
func (s *Socket) notify(events uint32) {
	const ended = unix.EPOLLRDHUP | unix.EPOLLHUP | unix.EPOLLERR

	s.mu.Lock()
	s.hungUp = s.hungUp || events&ended != 0
	s.readable = s.readable || events&(unix.EPOLLIN|ended) != 0
	if s.full && events&(unix.EPOLLOUT|ended) != 0 {
		s.full = false
		signal(s.writable)
	}
	due := s.unpark()
	s.mu.Unlock()

	if due {
		s.run(true)
	}
}

// Read waits for bytes. A borrowed goroutine pays for one read, and any more are on the reader's own.
func (s *Socket) Read(p []byte) (int, error) {
	if len(p) == 0 {
		return 0, nil
	}
	for {
		s.mu.Lock()
		switch {
		case !s.hasNews():
			s.mu.Unlock()
			s.reader.yield(needsBytes)
		case s.reader.borrowed && s.reader.hasRead:
			s.mu.Unlock()
			s.Detach()
		default:
			n, err := s.readOnce(p)
			s.mu.Unlock()
			s.reader.hasRead = true
			if n > 0 || err != nil {
				return n, err
			}
		}
	}
}

// readOnce returns 0 and no error if the socket is empty. The caller holds s.mu.
func (s *Socket) readOnce(p []byte) (int, error) {
	if s.fd < 0 {
		return 0, s.failure("read", net.ErrClosed)
	}
	if passed(s.readDeadline) {
		return 0, s.failure("read", os.ErrDeadlineExceeded)
	}
	switch n, errno := transfer(unix.SYS_RECVFROM, s.fd, p); {
	case errno == unix.EAGAIN:
		s.readable = false
		return 0, nil
	case errno != 0:
		return 0, s.failure("read", errno)
	case n == 0:
		return 0, io.EOF
	default:
		// A short read has emptied the socket, and later bytes bring a new event. An end of the stream
		// that came with these bytes brings none.
		s.readable = n == len(p) || s.hungUp
		return n, nil
	}
}

// SetReadDeadline is that of a net.Conn.
func (s *Socket) SetReadDeadline(deadline time.Time) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.readDeadline = deadline
	if s.readTimer != nil {
		s.readTimer.Stop()
		s.readTimer = nil
	}
	if !deadline.IsZero() && s.fd >= 0 {
		s.readTimer = time.AfterFunc(time.Until(deadline), s.wake)
	}
	return nil
}
