package carrier

import (
	"bytes"
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"net"
	"slices"
	"strconv"
	"sync"

	"tronio/internal/wire"
)

// Conn is a native client's end. It is safe for concurrent use.
type Conn struct {
	socket net.Conn

	mu     sync.Mutex
	buffer []byte // It starts with the header, which every datagram shares.
}

// Dial follows what a server at some host has said.
func Dial(ctx context.Context, host string, offer *wire.Datagrams) (*Conn, error) {
	secret, err := hex.DecodeString(offer.Secret)
	if err != nil || len(secret) != secretBytes {
		return nil, errors.New("the server's secret for datagrams is not 16 bytes in hex")
	}
	socket, err := new(net.Dialer).DialContext(ctx, "udp", net.JoinHostPort(cmp.Or(offer.Host, host), strconv.Itoa(offer.Port)))
	if err != nil {
		return nil, err
	}
	return newConn(socket, secret), nil
}

func newConn(socket net.Conn, secret []byte) *Conn {
	return &Conn{socket: socket, buffer: slices.Concat([]byte{plainMark}, secret, make([]byte, cookieBytes))}
}

// Send sends a packet, which may be lost.
func (c *Conn) Send(packet []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.buffer = append(c.buffer[:upHeader], packet...)
	_, _ = c.socket.Write(c.buffer)
}

// Read passes each packet to receive, which must not keep it, until Close.
func (c *Conn) Read(receive func(packet []byte)) {
	c.mu.Lock()
	tag := bytes.Clone(c.buffer[1:downHeader])
	c.mu.Unlock()
	datagram := make([]byte, 2*maxDatagram)
	for {
		switch n, err := c.socket.Read(datagram); {
		case errors.Is(err, net.ErrClosed):
			return
		case n < downHeader || !bytes.Equal(datagram[1:downHeader], tag): // Any other error is a firewall's answer to an earlier datagram.
		case datagram[0] == plainMark:
			receive(datagram[downHeader:n])
		case datagram[0] == challengeMark && n == downHeader+cookieBytes:
			c.mu.Lock()
			copy(c.buffer[1+secretBytes:], datagram[downHeader:n])
			c.mu.Unlock()
		}
	}
}

// Close closes the socket.
func (c *Conn) Close() { _ = c.socket.Close() }
