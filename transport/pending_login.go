package transport

import (
	"bytes"
	"context"
	"sync"

	"github.com/lxzan/gws"

	"tronio/internal/measure/stopwatch"
	"tronio/internal/wire"
)

const (
	// maxHeldBytes bounds the frames that wait behind a login. Past it, the socket is not read.
	maxHeldBytes = 16 << 10
	// heldFrameBytes is what a frame counts for besides its payload.
	heldFrameBytes = 32
)

// pendingLogin is a login that is being answered off the reading goroutine. It may wait seconds for a hook
// or another node, and only a socket that is being read can be seen to close meanwhile.
type pendingLogin struct {
	cancel context.CancelFunc
	done   chan struct{}

	mu       sync.Mutex
	held     []heldFrame
	size     int // This is in bytes, and counts all that were ever held.
	finished bool
}

type heldFrame struct {
	opcode gws.Opcode
	data   []byte
}

// startLogin lends the connection to a new goroutine, which answers a login and then the frames that
// have come since, in order.
func (c *conn) startLogin(request wire.Request) {
	ctx, cancel := context.WithCancel(context.Background())
	p := &pendingLogin{cancel: cancel, done: make(chan struct{})}
	c.pending = p
	c.loginBegun.Store(true)
	go func() {
		defer close(p.done)
		defer cancel()
		defer c.surviveFault()
		answerLogin := func(request wire.Request) {
			stopwatch.Login.Apply()
			c.answerLogin(ctx, request)
		}
		answerLogin(request)
		for frame, ok := p.next(); ok; frame, ok = p.next() {
			c.receive(frame.opcode, frame.data, answerLogin)
		}
	}()
}

// hold keeps a frame for the login's goroutine. If it reports false, that goroutine has ended, and the
// connection is the caller's again.
func (p *pendingLogin) hold(opcode gws.Opcode, data []byte) bool {
	p.mu.Lock()
	p.size += heldFrameBytes + len(data)
	held := !p.finished && p.size <= maxHeldBytes
	if held {
		p.held = append(p.held, heldFrame{opcode, bytes.Clone(data)})
	}
	p.mu.Unlock()

	if !held {
		<-p.done
	}
	return held
}

// next returns the oldest frame that is held. Once there is none, no more are taken.
func (p *pendingLogin) next() (frame heldFrame, ok bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.held) == 0 {
		p.finished = true
		p.held = nil
		return frame, false
	}
	frame = p.held[0]
	p.held = p.held[1:]
	return frame, true
}

// ended reports whether the login's goroutine has ended, so that the connection is the caller's again.
func (p *pendingLogin) ended() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// abandon is for a connection that has ended. It returns once the login's goroutine has too.
func (p *pendingLogin) abandon() {
	p.cancel()
	<-p.done
}
