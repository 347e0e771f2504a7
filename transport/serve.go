package transport

import (
	"context"
	"crypto/tls"
	"errors"
	"log"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"tronio/internal/measure/stopwatch"
	"tronio/internal/net/gate"
)

const (
	// ownFiles is the file descriptors that are kept for listeners, NATS, journals and profiles.
	ownFiles = 32
	// httpFiles is the most that are kept for connections that are not WebSockets.
	httpFiles = 1000
)

// Side is a further listener for [Server.Serve], such as port 80 with a redirect to HTTPS. It
// speaks plain HTTP, and its connections count against the same bounds as the game's.
type Side struct {
	Listener net.Listener
	Handler  http.Handler
}

// Serve answers on a listener until Shutdown, and then returns nil. With a TLS configuration it
// speaks HTTPS and HTTP/2.
//
// Unlike a plain http.Server, it bounds the time, memory and file descriptors that connections
// can hold, so it is fit to face the Internet. Call it once.
func (s *Server) Serve(listener net.Listener, secure *tls.Config, sides ...Side) error {
	var err error
	stopwatch.HTTP.Run(func() { err = s.serve(listener, secure, sides) })
	return err
}

func (s *Server) serve(listener net.Listener, secure *tls.Config, sides []Side) error {
	gated := gate.New(listener, gate.Config{Files: s.options.files, AddressOf: s.options.connectionAddress, Work: s.options.budget.Work})
	for _, side := range sides {
		plain := s.newHTTPServer(side.Handler, gated)
		defer plain.Close()
		go func() {
			err := plain.Serve(gated.Side(side.Listener))
			if !errors.Is(err, http.ErrServerClosed) && !errors.Is(err, net.ErrClosed) {
				s.options.Logger.Warn("a listener has failed", "address", side.Listener.Addr(), "error", err)
			}
		}()
	}

	web := s.newHTTPServer(s, gated)
	web.TLSConfig = secure
	defer context.AfterFunc(s.ended, func() { _ = web.Close() })() // The listener's error is of no use by then.

	var err error
	if secure == nil {
		err = web.Serve(gated)
	} else {
		err = web.ServeTLS(gated, "", "")
	}
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}

// newHTTPServer returns a server for connections that have come through a gate.
func (s *Server) newHTTPServer(handler http.Handler, gated *gate.Gate) *http.Server {
	web := &http.Server{
		Handler:        handler,
		ReadTimeout:    10 * time.Second,
		WriteTimeout:   time.Minute,
		IdleTimeout:    time.Minute,
		MaxHeaderBytes: 32 << 10,
		HTTP2: &http.HTTP2Config{
			MaxConcurrentStreams:          32,
			MaxReadFrameSize:              16 << 10,
			MaxReceiveBufferPerConnection: 64 << 10,
			WriteByteTimeout:              10 * time.Second,
		},
		ErrorLog: log.New(httpLog{s.options.Logger}, "", 0),
	}
	gated.Attach(web)
	return web
}

// connectionAddress returns whom a connection counts against before it has sent a request. A
// trusted proxy's connections are those of all its clients, so it has no limit of its own.
func (o *options) connectionAddress(conn net.Conn) netip.Prefix {
	address := parseAddress(conn.RemoteAddr().String())
	if o.trusts(address) {
		return netip.Prefix{}
	}
	return accountOf(address)
}

// fitFileLimit lowers MaxConnections to what a process with so many file descriptors can hold.
// Past that, connections would hang unanswered, the health check's too.
func (o *options) fitFileLimit(limit int) {
	o.files = max(limit-ownFiles, 8)
	if o.clustered() {
		o.files /= 2 // A socket that is forwarded takes a second one.
	}
	most := o.files - min(httpFiles, o.files/4)
	if most < o.MaxConnections {
		o.Logger.Warn("the limit on open files is too low for --max-connections; raise it with ulimit -n",
			"files", limit, "connections", most, "wanted", o.MaxConnections)
		o.MaxConnections = most
	}
}

// httpLog takes net/http's log. Strangers can make it say that a handshake or a frame was
// wrong as often as they like, so those lines are only for debugging.
type httpLog struct{ logger *slog.Logger }

func (l httpLog) Write(line []byte) (int, error) {
	text := strings.TrimSpace(string(line))
	level := slog.LevelDebug
	if strings.Contains(text, "panic") || strings.Contains(text, "Accept error") {
		level = slog.LevelWarn
	}
	l.logger.Log(context.Background(), level, text)
	return len(line), nil
}
