package transport

import (
	"time"

	"github.com/lxzan/gws"

	"tronio/internal/bans"
	"tronio/internal/measure/stopwatch"
	"tronio/internal/net/budget"
	"tronio/internal/wire"
	"tronio/internal/wire/datagram"
)

// dispatch acts on a frame that the reading goroutine has read, or holds it behind a login.
func (c *conn) dispatch(opcode gws.Opcode, data []byte) {
	if c.pending != nil && c.pending.ended() {
		c.pending = nil
	}
	if c.receiveQuickly(opcode, data) {
		return
	}
	c.socket.Detach()
	if c.pending != nil && c.pending.hold(opcode, data) {
		return
	}
	c.pending = nil
	c.receive(opcode, data, c.startLogin)
}

func (c *conn) decode(opcode gws.Opcode, data []byte) (wire.Request, *wire.Error) {
	stopwatch.Decode.Apply()
	defer stopwatch.Read.Apply()
	if opcode == gws.OpcodeBinary {
		return wire.DecodeBinary(data)
	}
	return c.decoder.Decode(data)
}

// receive acts on a frame. If that is a login, it goes to a function of the caller's.
func (c *conn) receive(opcode gws.Opcode, data []byte, login func(wire.Request)) {
	switch forward := c.forward.Load(); {
	case forward != nil:
		stopwatch.Forward.Apply()
		forward.Pass(opcode, data)
		stopwatch.Read.Apply()
	case opcode == gws.OpcodeBinary && datagram.FromClient(data):
		// With no path, the frame was already on its way when the datagrams were closed.
		if c.datagrams != nil {
			c.room.enqueue(c.datagrams.reliableEnvelope(data), false)
		}
	default:
		request, problem := c.decode(opcode, data)
		switch {
		case countsAsAnswer(request.Kind) && !c.frames.allowAnswer():
			c.close(closedFlood)
		case problem != nil:
			c.reply(problem)
		case c.room == nil && request.Kind == wire.KindLogin:
			login(request)
		default:
			c.handle(request, len(data))
		}
	}
}

func (c *conn) handle(request wire.Request, size int) {
	if c.isWatcher {
		c.handleWatcher(request, size)
		return
	}
	switch refusal := c.refuse(request); {
	case refusal != nil:
		c.reply(refusal)
	case c.room != nil && request.Kind == wire.KindDatagrams:
		c.reply(c.openDatagrams(request.Text))
	case c.room != nil && request.Kind == wire.KindSeat:
		c.requestSeat(request)
	case c.room != nil:
		if request.Kind == wire.KindWire || request.EndsLogin() {
			c.closeDatagrams()
		}
		c.room.post(c, request, size)
		if request.EndsLogin() {
			// Once this returns, the room sends nothing more and is listed with the seat free.
			c.room.do(c.room.publish)
			c.room = nil
			c.loginDue.Store(int64(time.Since(c.opened) + loginLimit))
		}
	case request.Kind == wire.KindParcel:
		// It crossed a logout. An answer to each would cost more than the rate limit charges for them.
	case request.Kind == wire.KindPing:
		c.reply(&wire.Pong{Type: wire.TypePong, Time: request.Time})
	default:
		c.reply(wire.Errorf(wire.NotLoggedIn, "send login first"))
	}
}

// refuse says why the server, whatever the room, does not take a request from the connection.
func (c *conn) refuse(request wire.Request) *wire.Error {
	if !c.affords(request) {
		return tooMuchWork()
	}
	if request.Kind == wire.KindChat {
		return c.banRefusal(bans.Mute)
	}
	return nil
}

// affords charges the connection's address for a costly request, and reports whether it could pay.
func (c *conn) affords(request wire.Request) bool {
	work := c.server.options.budget.Work
	switch request.Kind {
	case wire.KindStart, wire.KindStop:
		return work.Spend(c.address, budget.Restart)
	case wire.KindDatagrams:
		return request.Text == "" || work.Spend(c.address, budget.DataChannel)
	}
	return true
}
