package cluster

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"net"
	"net/url"
	"time"

	"github.com/lxzan/gws"

	"tronio/internal/net/dial"
	"tronio/internal/wire"
)

const (
	// CloseMoved is the close code that tells a client to connect again at once, through any node.
	CloseMoved uint16 = 1012
	// closeClientGone is the one with which a forwarding node says that its client's socket has ended.
	closeClientGone uint16 = 1001
)

// Client is a socket on this node whose room is on another.
type Client interface {
	// Caller describes it, and Query is that of the socket's URL.
	Caller() Caller
	Query() url.Values
	// Redirect points it at another page.
	Redirect(url string)

	// Deliver sends it a frame from the room's node, and Ping a ping. Neither may keep the bytes.
	Deliver(frame []byte, binary bool)
	Ping(payload []byte)
	// Close passes on the code with which the room's node has closed the socket.
	Close(code uint16)
}

// Forward is a client's socket to the node that has its room. From the login on, every frame goes
// through as it is, both ways. So do pings and pongs, by which that node tells that a line has died.
type Forward struct {
	upstream *dial.Client
	cut      context.CancelFunc // This drops the socket as a network would.
	done     chan struct{}
}

// Forward implements Placement.
func (m *Member) Forward(ctx context.Context, nodeID string, client Client, login wire.Request) (forward *Forward, done bool) {
	node, err := m.Node(ctx, nodeID)
	if err != nil || node.ID == m.ID {
		return nil, false
	}
	// A token is never put in an address, so only a newcomer is pointed on.
	if login.Redirects && login.Token == "" && node.PublicURL != "" && node.PublicURL != m.self.PublicURL {
		client.Redirect(node.PublicURL)
		return nil, true
	}
	forward, err = openForward(ctx, node, client, login)
	return forward, m.reached(node, err)
}

func openForward(ctx context.Context, node Node, client Client, login wire.Request) (*Forward, error) {
	address, err := dial.SocketURL(node.URL)
	if err != nil {
		return nil, err
	}
	life, cut := context.WithCancel(context.WithoutCancel(ctx))
	hurry := time.AfterFunc(peerTimeout, cut)
	upstream, err := dial.WithHeader(life, address+"?"+client.Query().Encode(), client.Caller().header(node.Secret))
	inTime := hurry.Stop()
	if err != nil {
		cut()
		if failed, ok := errors.AsType[*net.OpError](err); ok && failed.Op == "dial" {
			return nil, fmt.Errorf("%w: %w", errNoNode, err)
		}
		return nil, err
	}

	login.Redirects = false
	if !inTime || upstream.Send(login) != nil {
		cut()
		return nil, errors.New("the node did not answer in time")
	}
	upstream.Pinged = client.Ping
	f := &Forward{upstream, cut, make(chan struct{})}
	go f.pump(client)
	return f, nil
}

// pump passes the frames of the room's node on until either socket ends.
func (f *Forward) pump(client Client) {
	defer close(f.done)
	err := f.upstream.Read(client.Deliver)
	code := CloseMoved // The room's node has gone, and the client should look for the next.
	if closed, ok := errors.AsType[*gws.CloseError](err); ok && maySend(closed.Code) {
		code = closed.Code
	}
	client.Close(code)
}

// maySend reports whether a close code is allowed in a frame. 1005 and 1006 only report that there was none.
func maySend(code uint16) bool { return code >= 1000 && code < 1014 && code != 1005 && code != 1006 }

// Pass sends one of the client's frames on, and drops the socket if the room's node does not take it.
func (f *Forward) Pass(opcode gws.Opcode, frame []byte) {
	if f.upstream.Pass(opcode, frame) != nil {
		f.cut()
	}
}

// HangUp tells the room's node whether it is this node or the client that is going. Either way the
// seat is kept.
func (f *Forward) HangUp(stopping bool) {
	code := closeClientGone
	if stopping {
		code = CloseMoved
	}
	_ = f.upstream.Pass(gws.OpcodeCloseConnection, binary.BigEndian.AppendUint16(nil, code)) // It fails only if the room's node has gone.
}

// Finish waits for the room's node to answer HangUp. Cutting a socket with frames unread sends a
// reset, which can overtake the close frame.
func (f *Forward) Finish() {
	defer f.cut()
	defer time.AfterFunc(peerTimeout, f.cut).Stop()
	<-f.done
}
