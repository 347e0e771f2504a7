package poller

import (
	"errors"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"tronio/internal/measure/stopwatch"
)

// batchSize is the most events that one system call returns.
const batchSize = 64

// Poller watches sockets. The zero value is ready, and holds nothing until it adopts one.
type Poller struct {
	// mu is held for reading around each use of an epoll set, so that Close cannot free its number
	// for another file meanwhile.
	mu      sync.RWMutex
	sockets []*Socket // The index is the file descriptor.
	open    bool
	closed  bool

	// Go's own poller watches the prompt set, so each event there wakes a thread. The batched set
	// is a member of the prompt one, but only reports there once each time that it is armed.
	prompt, batched int
	promptFile      *os.File

	arrived chan struct{} // The armed batched set has an event.
	pause   *time.Timer   // It rings once nobody has polled for MaxDelay.
	pausing atomic.Bool
	quit    chan struct{}
	running sync.WaitGroup
}

// Adopt takes over a plain TCP connection, which must not be used afterwards. It returns nil, and
// leaves the connection as it is, if that is of another kind, the poller is closed, or the system
// has no file descriptor to spare.
func (p *Poller) Adopt(conn net.Conn) *Socket {
	tcp, _ := conn.(*net.TCPConn)
	if counted, ok := conn.(interface{ TCP() *net.TCPConn }); ok {
		tcp = counted.TCP()
	}
	if tcp == nil {
		return nil
	}
	fd, err := duplicate(tcp)
	if err != nil {
		return nil
	}
	s := &Socket{poller: p, original: conn, fd: fd, writable: make(chan struct{}, 1)}
	if p.add(s) != nil {
		_ = unix.Close(fd)
		return nil
	}
	// Only closing Go's descriptor stops its poller from waking a thread for each arrival.
	_ = tcp.Close()
	return s
}

func duplicate(tcp *net.TCPConn) (fd int, err error) {
	raw, err := tcp.SyscallConn()
	if err != nil {
		return 0, err
	}
	closed := raw.Control(func(original uintptr) { fd, err = unix.FcntlInt(original, unix.F_DUPFD_CLOEXEC, 0) })
	return fd, errors.Join(closed, err)
}

func (p *Poller) add(s *Socket) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return net.ErrClosed
	}
	if !p.open {
		if err := p.start(); err != nil {
			return err
		}
	}
	if err := watch(p.prompt, s.fd); err != nil {
		return err
	}
	for len(p.sockets) <= s.fd {
		p.sockets = append(p.sockets, nil)
	}
	p.sockets[s.fd] = s
	return nil
}

// watch adds a socket to a set. Events are edge-triggered, so a socket that nobody reads costs nothing.
func watch(set, fd int) error {
	const events = unix.EPOLLIN | unix.EPOLLOUT | unix.EPOLLRDHUP | unix.EPOLLET
	return unix.EpollCtl(set, unix.EPOLL_CTL_ADD, fd, &unix.EpollEvent{Events: events, Fd: int32(fd)})
}

func (p *Poller) setOf(batched bool) int {
	if batched {
		return p.batched
	}
	return p.prompt
}

// move puts a socket into the other set, and reports whether it could. That set reports any bytes
// that are waiting already.
func (p *Poller) move(fd int, batched bool) bool {
	p.mu.RLock()
	defer p.mu.RUnlock()
	if !p.open || watch(p.setOf(batched), fd) != nil {
		return false
	}
	_ = unix.EpollCtl(p.setOf(!batched), unix.EPOLL_CTL_DEL, fd, nil) // It is a member, so this cannot fail.
	return true
}

// remove forgets a socket before its descriptor is closed.
func (p *Poller) remove(fd int, batched bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.sockets[fd] = nil
	if p.open {
		_ = unix.EpollCtl(p.setOf(batched), unix.EPOLL_CTL_DEL, fd, nil) // It is a member, so this cannot fail.
	}
}

// start makes the sets and starts the goroutines. The caller holds p.mu.
func (p *Poller) start() error {
	prompt, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return err
	}
	_ = unix.SetNonblock(prompt, true) // This has Go's poller watch it. Setting a deadline checks that it does.
	file := os.NewFile(uintptr(prompt), "epoll")
	batched, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return errors.Join(err, file.Close())
	}
	raw, err := file.SyscallConn()
	err = errors.Join(err, file.SetReadDeadline(time.Time{}), arm(prompt, unix.EPOLL_CTL_ADD, batched))
	if err != nil {
		return errors.Join(err, file.Close(), unix.Close(batched))
	}

	p.open = true
	p.prompt = prompt
	p.promptFile = file
	p.batched = batched
	p.arrived = make(chan struct{}, 1)
	p.pause = time.NewTimer(MaxDelay)
	p.quit = make(chan struct{})
	p.running.Go(p.readBatched)
	p.running.Go(func() {
		stopwatch.Read.Apply()
		_ = raw.Read(p.readPrompt) // It returns once the file is closed.
	})
	return nil
}

// arm has the batched set report its next event to the prompt set.
func arm(prompt, operation, batched int) error {
	event := unix.EpollEvent{Events: unix.EPOLLIN | unix.EPOLLONESHOT, Fd: int32(batched)}
	return unix.EpollCtl(prompt, operation, batched, &event)
}

// readPrompt empties the prompt set, and returns false in order to be called at its next event.
func (p *Poller) readPrompt(uintptr) bool {
	for p.readBatch(false) == batchSize {
		continue
	}
	return false
}

// readBatched reads the batched sockets when nobody else does. While bytes are rare, each arrival
// wakes it. While they come faster than one in MaxDelay, only a timer does.
func (p *Poller) readBatched() {
	stopwatch.Read.Apply()
	for {
		armedAt := time.Now()
		if !await(p.arrived, p.quit) {
			return
		}
		p.drain()

		for busy := time.Since(armedAt) < MaxDelay; busy; busy = p.drain() > 0 {
			p.pausing.Store(true)
			p.pause.Reset(MaxDelay)
			if !await(p.pause.C, p.quit) {
				return
			}
			p.pausing.Store(false)
		}

		p.mu.RLock()
		if p.open {
			_ = arm(p.prompt, unix.EPOLL_CTL_MOD, p.batched) // It is a member, so this cannot fail.
		}
		p.mu.RUnlock()
	}
}

// await reports true once a channel delivers, or false once quit is closed.
func await[T any](channel <-chan T, quit <-chan struct{}) bool {
	select {
	case <-channel:
		return true
	case <-quit:
		return false
	}
}

// Poll runs the reader of each batched socket that has bytes, and waits for none that has not. Any
// number of goroutines may call it at once, but none that is locked to its thread.
func (p *Poller) Poll() {
	if p.pausing.Load() {
		p.pause.Reset(MaxDelay)
	}
	p.drain()
}

// drain returns how many events the batched set had. It takes about one for each socket at most,
// so that a flood cannot keep the caller.
func (p *Poller) drain() int {
	total := 0
	for {
		count := p.readBatch(true)
		total += count
		if count < batchSize || total >= p.capacity() {
			return total
		}
	}
}

func (p *Poller) capacity() int {
	p.mu.RLock()
	defer p.mu.RUnlock()
	return len(p.sockets)
}

// readBatch passes some of a set's events to their sockets, and returns how many.
func (p *Poller) readBatch(batched bool) int {
	var events [batchSize]unix.EpollEvent
	var sockets [batchSize]*Socket
	count := 0

	p.mu.RLock()
	if p.open {
		count = readyEvents(p.setOf(batched), events[:])
	}
	for i, event := range events[:count] {
		if int(event.Fd) == p.batched {
			signal(p.arrived)
		} else {
			sockets[i] = p.sockets[event.Fd]
		}
	}
	p.mu.RUnlock()

	for i, s := range sockets[:count] {
		if s != nil {
			s.notify(events[i].Events)
		}
	}
	return count
}

// readyEvents never waits. So it need not tell the scheduler, which would wake its monitor thread.
func readyEvents(set int, events []unix.EpollEvent) int {
	count, _, errno := unix.RawSyscall6(unix.SYS_EPOLL_PWAIT,
		uintptr(set), uintptr(unsafe.Pointer(&events[0])), uintptr(len(events)), 0, 0, 0)
	if errno != 0 {
		return 0
	}
	return int(count)
}

func signal(channel chan<- struct{}) {
	select {
	case channel <- struct{}{}:
	default:
	}
}

// Close ends the poller's goroutines, and has it adopt nothing more. A socket that is still open
// then wakes its reader only at a deadline, or when it is closed.
func (p *Poller) Close() {
	p.mu.Lock()
	wasOpen := p.open
	p.open = false
	p.closed = true
	p.mu.Unlock()
	if !wasOpen {
		return
	}

	close(p.quit)
	_ = p.promptFile.Close() // An epoll set has nothing to flush.
	_ = unix.Close(p.batched)
	p.running.Wait()
}
