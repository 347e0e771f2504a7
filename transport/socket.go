package transport

import (
	"bufio"
	"net/http"
	"strings"

	"github.com/lxzan/gws"

	"tronio/internal/net/gate"
	"tronio/internal/net/outbox"
	"tronio/internal/wire"
)

const (
	maxMessageBytes = 4 << 10
	// readBufferBytes holds several inputs; a longer message bypasses it.
	readBufferBytes = 512
)

func newUpgrader() *gws.Upgrader {
	return gws.NewUpgrader(socketEvents{}, &gws.ServerOption{
		ReadMaxPayloadSize: maxMessageBytes,
		CheckUtf8Enabled:   true,
		NewSession:         func() gws.SessionStorage { return &session{} },
	})
}

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	if !s.options.allowsOrigin(r) {
		http.Error(w, originRefusal, http.StatusForbidden)
		return
	}
	s.upgrade(w, r, "")
}

// upgrade makes a request a WebSocket and starts the connection's goroutine. Returning frees the HTTP
// server's buffers and stack. With the name of a room to watch, the socket is the operator's.
func (s *Server) upgrade(w http.ResponseWriter, r *http.Request, watchedRoom string) {
	if !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		w.Header().Set("Upgrade", "websocket")
		http.Error(w, "this route is a WebSocket", http.StatusUpgradeRequired)
		return
	}
	if s.options.clustered() && s.conns.stopping() { // A status, unlike a close code, has a load balancer try the next node.
		http.Error(w, "the server is stopping", http.StatusServiceUnavailable)
		return
	}
	socket, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		http.Error(w, "a WebSocket needs HTTP/1.1 and a connection that can be hijacked", http.StatusInternalServerError)
		return
	}
	stream := socket
	polled := s.options.poller.Adopt(socket)
	if polled != nil {
		stream = polled
		gate.OnEviction(socket, polled.Cut)
	}
	out := outbox.New(stream)
	ws, err := s.upgrader.UpgradeFromConn(out, bufio.NewReaderSize(stream, readBufferBytes), r)
	if err != nil {
		polled.Go(func() { _ = out.Finish() }) // gws has answered with status 400.
		return
	}
	c := newConn(s, ws, out, r)
	c.socket = polled
	if watchedRoom != "" {
		c.becomeWatcher(watchedRoom)
	}
	ws.Session().(*session).conn = c
	admitted := s.conns.add(c)
	if admitted {
		gate.Promote(socket)
	}
	if admitted && watchedRoom != "" {
		c.startLogin(wire.Request{Kind: wire.KindLogin})
	}
	polled.Go(func() { c.run(admitted) })
}

// session leads from a gws connection to ours. The default storage is a map
// behind a lock, consulted for every message.
type session struct {
	gws.SessionStorage
	conn *conn
}

// socketEvents passes gws's callbacks to the connection. They run on its goroutine.
type socketEvents struct{}

func connOf(ws *gws.Conn) *conn { return ws.Session().(*session).conn }

func (socketEvents) OnOpen(*gws.Conn) {}

func (socketEvents) OnClose(ws *gws.Conn, err error) { connOf(ws).noteEnd(err) }

func (socketEvents) OnPing(ws *gws.Conn, payload []byte) {
	if c := connOf(ws); c.heard() && c.frames.allowAnswer() {
		_ = ws.WritePong(payload) // It fails only once closed.
	}
}

func (socketEvents) OnPong(ws *gws.Conn, payload []byte) {
	if c := connOf(ws); c.heard() {
		c.receivePong(payload)
	}
}

func (socketEvents) OnMessage(ws *gws.Conn, message *gws.Message) {
	if c := connOf(ws); c.heard() {
		c.dispatching = true
		c.dispatch(message.Opcode, message.Bytes())
		c.dispatching = false
	}
	_ = message.Close() // Closing only recycles the bytes.
}
