package terminal

import (
	"io"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// cable is a TCP proxy in front of a server, whose connections a test can break. The server's own ends are
// out of reach, since on Linux its poller takes them over with descriptors of its own.
type cable struct {
	listener net.Listener
	workers  sync.WaitGroup
	// lag is the least time that the server's bytes take, in nanoseconds.
	lag atomic.Int64

	mu    sync.Mutex
	conns []net.Conn
}

func newCable(t *testing.T, server string) *cable {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	c := &cable{listener: listener}
	c.workers.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			c.workers.Go(func() { c.carry(client, server) })
		}
	})
	return c
}

// carry copies both ways. Each way ends by itself, so that a failed write to a client that has
// hung up does not lose the logout that it sent last.
func (c *cable) carry(client net.Conn, address string) {
	defer client.Close()
	server, err := net.Dial("tcp", address)
	if err != nil {
		return
	}
	defer server.Close()
	c.mu.Lock()
	c.conns = append(c.conns, client, server)
	c.mu.Unlock()

	var upstream sync.WaitGroup
	upstream.Go(func() {
		io.Copy(server, client)
		server.(*net.TCPConn).CloseWrite()
	})
	io.Copy(laggingWriter{client, &c.lag}, server)
	client.(*net.TCPConn).CloseWrite()
	upstream.Wait()
}

type laggingWriter struct {
	to  io.Writer
	lag *atomic.Int64
}

func (w laggingWriter) Write(bytes []byte) (int, error) {
	time.Sleep(time.Duration(w.lag.Load()))
	return w.to.Write(bytes)
}

// cut breaks every connection, with no close frame.
func (c *cable) cut() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, conn := range c.conns {
		conn.Close()
	}
	c.conns = nil
}

// unplug is cut, after which new connections are refused.
func (c *cable) unplug() {
	c.listener.Close()
	c.cut()
}
