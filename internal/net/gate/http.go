package gate

import (
	"context"
	"net"
	"net/http"
	"time"
)

// maxHeaderFields is the most in one request. Browsers and proxies send about twenty. Under
// HTTP/2 a thousand can take a byte each on the wire, and a hundred each in memory.
const maxHeaderFields = 100

type connKey struct{}

// Attach has a server tell the gate what each of its connections is doing. Call it once the
// server has its handler.
func (g *Gate) Attach(server *http.Server) {
	server.ConnContext = func(ctx context.Context, conn net.Conn) context.Context {
		return context.WithValue(ctx, connKey{}, connOf(conn))
	}
	server.ConnState = func(conn net.Conn, state http.ConnState) {
		if state == http.StateIdle || state == http.StateActive {
			connOf(conn).setIdle(state == http.StateIdle)
		}
	}

	handler := server.Handler
	server.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if countFields(r.Header) > maxHeaderFields {
			w.Header().Set("Connection", "close")
			http.Error(w, "a request may have at most 100 header fields", http.StatusRequestHeaderFieldsTooLarge)
			return
		}
		c := r.Context().Value(connKey{}).(*Conn)
		c.change(func() {
			c.requests++
			c.served = true
		})
		defer c.change(func() { c.requests-- })
		handler.ServeHTTP(w, r)
	})
}

func (c *Conn) setIdle(idle bool) {
	c.change(func() {
		c.idle = idle
		c.since = time.Now()
		if idle {
			c.read = 0
		}
	})
}

func countFields(header http.Header) (fields int) {
	for _, values := range header {
		fields += len(values)
	}
	return fields
}
