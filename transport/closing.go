package transport

import (
	"errors"
	"io"
	"net"

	"github.com/lxzan/gws"

	"tronio/internal/cluster"
	"tronio/internal/wire"
)

// closing is one way for a connection to end.
type closing struct {
	reason string // This one word goes into logs, metrics and the close frame.
	code   uint16 // This is the WebSocket close code, or 0 if the server sends none.
}

var (
	closedByClient  = &closing{"client", 0}
	closedByNode    = &closing{"moved", 0} // The node that was forwarding the socket is stopping.
	closedLost      = &closing{"lost", 0}
	closedStalled   = &closing{"stalled", 0}
	closedProtocol  = &closing{"protocol", 1002} // A frame was broken, too long or not UTF-8.
	closedFlood     = &closing{"flood", 1008}
	closedSilent    = &closing{"silent", 1008}
	closedNoLogin   = &closing{"no_login", 1008}
	closedBusy      = &closing{"busy", 1013}
	closedDismissed = &closing{"dismissed", 1000} // The client has been told why.
	closedFull      = &closing{"full", 1013}
	closedFault     = &closing{"fault", 1011}
	closedMoved     = &closing{"moved", cluster.CloseMoved} // The room has moved to another node, or that node has closed the socket.
	closedShutdown  = &closing{"shutdown", 1001}
)

// close ends the connection. It never blocks, so any goroutine may call it.
func (c *conn) close(how *closing) {
	if c.closing.CompareAndSwap(nil, how) {
		_ = c.ws.WriteClose(how.code, []byte(how.reason)) // It fails only once closed.
	}
}

// sendAway tells a client to resume its room wherever that is now.
func (c *conn) sendAway() {
	c.reply(&wire.Moved{Type: wire.TypeMoved})
	c.close(closedMoved)
}

// replace closes a connection for a newer one of its device. Its client knows not to come back.
func (c *conn) replace() { c.dismiss(replaced()) }

// dismiss closes a connection after saying why, unless it is closing already.
func (c *conn) dismiss(why *wire.Error) {
	if c.closing.Load() == nil {
		c.reply(why)
		c.close(closedDismissed)
	}
}

func replaced() *wire.Error {
	return wire.Errorf(wire.Replaced, "Another tab or connection of this browser has taken this one's place.")
}

// noteEnd records why gws stopped reading, unless we had closed first.
func (c *conn) noteEnd(err error) {
	how := closedProtocol
	if closed, ok := errors.AsType[*gws.CloseError](err); ok && closed.Code == closedMoved.code {
		how = closedByNode
	} else if ok {
		how = closedByClient
	} else if _, ok := errors.AsType[net.Error](err); ok || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		how = closedLost
	}
	c.closing.CompareAndSwap(nil, how)
}
