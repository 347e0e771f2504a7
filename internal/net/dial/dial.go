// Package dial is a game client in Go.
package dial

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/lxzan/gws"

	"tronio/internal/wire"
	"tronio/internal/wire/wirejson"
)

const (
	connectTimeout = 10 * time.Second
	writeTimeout   = 5 * time.Second
	// readBufferBytes holds a full arena's update, so that it takes one read.
	readBufferBytes = 16 << 10
)

// SocketURL returns the WebSocket address for what someone typed: that address, or
// the page's, with or without its scheme.
func SocketURL(typed string) (string, error) {
	// Chat and mail programs put brackets or quotes round a link, and a sentence a full stop after it.
	text := strings.Trim(strings.TrimSpace(typed), `<>()"'“”.,`)
	if !strings.Contains(text, "://") {
		text = "ws://" + text
	}
	u, err := url.Parse(text)
	if err == nil {
		u.Scheme = map[string]string{"ws": "ws", "wss": "wss", "http": "ws", "https": "wss"}[u.Scheme]
	}
	if err != nil || u.Scheme == "" || u.Hostname() == "" {
		return "", fmt.Errorf("must be an address such as ws://127.0.0.1:8080/socket, not %q", typed)
	}
	u.Path = strings.TrimSuffix(strings.TrimSuffix(u.Path, "index.html"), "/")
	if !strings.HasSuffix(u.Path, "/socket") {
		u.Path += "/socket"
	}
	u.Fragment = ""
	return u.String(), nil
}

// Client is one connection. Send is safe for concurrent use.
type Client struct {
	gws.BuiltinEventHandler
	// Pinged, if it is set before Read, gets the server's pings, which are then not answered.
	Pinged func(payload []byte)

	ws      *gws.Conn
	receive func(frame []byte, binary bool)
	binary  atomic.Bool // The server has sent a binary frame, so it takes binary inputs.
	err     error
}

// Dial connects to an address from SocketURL.
func Dial(ctx context.Context, address string) (*Client, error) { return WithHeader(ctx, address, nil) }

// WithHeader is Dial with more headers.
func WithHeader(ctx context.Context, address string, header http.Header) (*Client, error) {
	c := &Client{}
	var err error
	c.ws, _, err = gws.NewClient(c, &gws.ClientOption{
		Addr:               address,
		RequestHeader:      header,
		HandshakeTimeout:   connectTimeout,
		ReadBufferSize:     readBufferBytes,
		ReadMaxPayloadSize: 64 << 20,
		NewDialer:          func() (gws.Dialer, error) { return dialer{ctx}, nil },
	})
	if err != nil {
		return nil, err
	}
	return c, nil
}

// dialer ties a connection to a context: when that ends, so does the connection.
type dialer struct{ ctx context.Context }

func (d dialer) Dial(network, address string) (net.Conn, error) {
	conn, err := (&net.Dialer{Timeout: connectTimeout}).DialContext(d.ctx, network, address)
	if err == nil {
		context.AfterFunc(d.ctx, func() { _ = conn.Close() })
	}
	return conn, err
}

// Read passes each frame to receive, which must not keep it, and returns why the
// connection ended.
func (c *Client) Read(receive func(frame []byte, binary bool)) (err error) {
	defer func() {
		if fault := recover(); fault != nil { // gws panics on an impossible frame length.
			err = fmt.Errorf("reading: %v", fault)
		}
	}()
	c.receive = receive
	c.ws.ReadLoop()
	return c.err
}

// Send sends a request.
func (c *Client) Send(request wire.Request) error {
	var buf [128]byte
	if c.binary.Load() && request.IsInput() {
		return c.sendBinary(wire.AppendInput(buf[:0], request))
	}
	return c.ws.WriteMessage(gws.OpcodeText, wirejson.AppendRequest(buf[:0], request))
}

// Pass sends a frame as it is, or fails after a few seconds.
func (c *Client) Pass(opcode gws.Opcode, frame []byte) error {
	_ = c.ws.SetWriteDeadline(time.Now().Add(writeTimeout)) // If this fails, so does the write.
	defer func() { _ = c.ws.SetWriteDeadline(time.Time{}) }()
	return c.ws.WriteMessage(opcode, frame)
}

func (c *Client) sendBinary(frame []byte) error { return c.ws.WriteMessage(gws.OpcodeBinary, frame) }

// Close gives up the seat and closes the connection.
func (c *Client) Close() {
	_ = c.ws.SetWriteDeadline(time.Now().Add(writeTimeout)) // These three calls fail only on a connection that has gone.
	_ = c.Send(wire.Request{Kind: wire.KindLogout})
	_ = c.ws.WriteClose(1000, nil)
}

// OnMessage passes a frame to Read's function. Only gws calls it.
func (c *Client) OnMessage(_ *gws.Conn, message *gws.Message) {
	binary := message.Opcode == gws.OpcodeBinary
	if binary {
		c.binary.Store(true)
	}
	c.receive(message.Bytes(), binary)
	_ = message.Close() // Closing only recycles the bytes.
}

// OnPing answers a ping, or passes it to Pinged. Only gws calls it.
func (c *Client) OnPing(ws *gws.Conn, payload []byte) {
	if c.Pinged != nil {
		c.Pinged(payload)
	} else {
		_ = ws.WritePong(payload) // It fails only once closed.
	}
}

// OnClose keeps the error for Read to return. Only gws calls it.
func (c *Client) OnClose(_ *gws.Conn, err error) { c.err = err }
