package transport

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/lxzan/gws"

	"tronio/internal/cluster"
	"tronio/internal/net/dial"
	"tronio/internal/net/outbox"
	"tronio/internal/wire"
)

// clientGone is the close code with which a relay says that its client's socket has ended.
const clientGone uint16 = 1001

// relay is a connection's socket to the node that has its room. From the login on, every
// frame goes through as it is, both ways.
type relay struct {
	*dial.Client
	cut  context.CancelFunc // drops the socket as a network would
	done chan struct{}
}

// forward passes a login to another node, or points the client there, and reports whether it could.
func (c *conn) forward(ctx context.Context, nodeID string, login wire.Request) bool {
	node, err := c.server.rooms.cluster.Node(ctx, nodeID)
	if err != nil || node.ID == c.server.rooms.cluster.ID {
		return false
	}
	// A token is never put in an address, so only a newcomer is pointed on.
	if own := c.server.options.PublicURL; login.Redirects && login.Token == "" && node.PublicURL != "" && node.PublicURL != own {
		c.reply(&wire.Redirect{Type: wire.TypeRedirect, URL: node.PublicURL})
		return true
	}
	return c.server.options.reached(node, c.relayTo(ctx, node, login))
}

func (c *conn) relayTo(ctx context.Context, node cluster.Node, login wire.Request) error {
	address, err := dial.SocketURL(node.URL)
	if err != nil {
		return err
	}
	header := http.Header{peerHeader: {node.Secret}}
	if c.address.IsValid() {
		header.Set(clientHeader, c.address.String())
	}
	if !c.server.rooms.mayGuess(c.address) {
		header.Set(throttledHeader, "1")
	}
	life, cut := context.WithCancel(context.WithoutCancel(ctx))
	hurry := time.AfterFunc(peerTimeout, cut)
	upstream, err := dial.WithHeader(life, address+"?"+c.destination.query().Encode(), header)
	inTime := hurry.Stop()
	if err != nil {
		cut()
		if failed, ok := errors.AsType[*net.OpError](err); ok && failed.Op == "dial" {
			return fmt.Errorf("%w: %w", errNoNode, err)
		}
		return err
	}
	login.Redirects = false
	if !inTime || upstream.Send(login) != nil {
		cut()
		return errors.New("the node did not answer in time")
	}
	c.relay = &relay{upstream, cut, make(chan struct{})}
	go c.relay.pump(c)
	return nil
}

// pump passes the owner's frames on until either socket ends.
func (r *relay) pump(c *conn) {
	defer close(r.done)
	var payload outbox.Payload
	err := r.Read(func(frame []byte, binary bool) {
		payload.Reset()
		if binary {
			payload.AddBinary(frame)
		} else {
			payload.AddText(frame)
		}
		// Waiting leaves a slow client's backlog with its room, which knows what to drop.
		c.out.Send(&payload)
		c.out.Wait()
	})
	how := closedMoved // the owner has gone, and the client should look for the next
	if closed, ok := errors.AsType[*gws.CloseError](err); ok && closed.Code >= 1000 && closed.Code < 1014 && closed.Code != 1005 && closed.Code != 1006 {
		how = &closing{closedMoved.reason, closed.Code}
	}
	c.close(how)
}

// hangUp tells the owner whether it is this node or the client that is going. Either way the
// owner keeps the seat.
func (r *relay) hangUp(stopping bool) {
	code := clientGone
	if stopping {
		code = closedMoved.code
	}
	_ = r.Pass(gws.OpcodeCloseConnection, binary.BigEndian.AppendUint16(nil, code)) // It fails only if the room's node has gone.
}

// finish waits for the owner to answer hangUp. Cutting a socket with frames unread sends a
// reset, which can overtake the close frame.
func (r *relay) finish() {
	defer r.cut()
	defer time.AfterFunc(peerTimeout, r.cut).Stop()
	<-r.done
}
