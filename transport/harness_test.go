package transport

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"
	"go.uber.org/goleak"

	"tronio/internal/wire"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// site is a running server, on real sockets or on pipes.
type site struct {
	*Server
	t       *testing.T
	dial    func() (net.Conn, error)
	address string
}

func start(t *testing.T, config Config, listener net.Listener, dial func() (net.Conn, error)) *site {
	t.Helper()
	config.Seed = new(uint64(1))
	if config.Logger == nil {
		config.Logger = slog.New(slog.DiscardHandler)
	}
	server, err := NewServer(config)
	if err != nil {
		t.Fatal(err)
	}
	go server.Serve(listener, nil)
	t.Cleanup(func() { server.Shutdown(context.Background()) })
	return &site{server, t, dial, listener.Addr().String()}
}

// onSockets serves on loopback, in real time.
func onSockets(t *testing.T, config Config) *site {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	return start(t, config, listener, func() (net.Conn, error) { return net.Dial("tcp", listener.Addr().String()) })
}

// onPipes runs a test on a simulated clock, where sleeping takes no time. Every
// client seems to come from 192.0.2.1.
func onPipes(t *testing.T, config Config, test func(*testing.T, *site)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) { test(t, startOnPipes(t, config)) })
}

// startOnPipes starts a server on the simulated clock of a test that is running.
func startOnPipes(t *testing.T, config Config) *site {
	t.Helper()
	listener := pipeListener(make(chan net.Conn))
	return start(t, config, listener, func() (net.Conn, error) {
		near, far := net.Pipe()
		listener <- remotePipe{far}
		return near, nil
	})
}

// onBoth runs a test on pipes and on real sockets. Its clients choose their addresses with X-Forwarded-For.
func onBoth(t *testing.T, config Config, test func(*testing.T, *site)) {
	t.Helper()
	config.TrustedProxies = []string{"192.0.2.1", "127.0.0.1"}
	t.Run("pipes", func(t *testing.T) { onPipes(t, config, test) })
	onEachReader(t, config, test)
}

// onEachReader runs a test on real sockets, with the poller and with a goroutine blocked in each read.
func onEachReader(t *testing.T, config Config, test func(*testing.T, *site)) {
	t.Helper()
	t.Run("polled", func(t *testing.T) { test(t, onSockets(t, config)) })
	t.Run("unpolled", func(t *testing.T) {
		s := onSockets(t, config)
		s.options.poller.Close() // A closed poller adopts no socket.
		test(t, s)
	})
}

type pipeListener chan net.Conn

func (l pipeListener) Accept() (net.Conn, error) {
	if conn, ok := <-l; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}
func (l pipeListener) Close() error { close(l); return nil }
func (pipeListener) Addr() net.Addr { return &net.TCPAddr{} }

type remotePipe struct{ net.Conn }

func (remotePipe) RemoteAddr() net.Addr {
	return net.TCPAddrFromAddrPort(netip.MustParseAddrPort("192.0.2.1:1234"))
}

func (s *site) http() *http.Client {
	return &http.Client{Transport: &http.Transport{
		DisableKeepAlives: true,
		DialContext:       func(context.Context, string, string) (net.Conn, error) { return s.dial() },
	}}
}

func (s *site) status(path string) int {
	s.t.Helper()
	response, err := s.http().Get("http://game.test" + path)
	if err != nil {
		s.t.Fatal(err)
	}
	response.Body.Close()
	return response.StatusCode
}

func (s *site) roomCount() int {
	s.rooms.mu.Lock()
	defer s.rooms.mu.Unlock()
	return len(s.rooms.byName)
}

// message is any of the server's messages.
type message struct {
	Type, Token, Code, Message string
	Tick                       int64
	Phase, Name, Text          string
	Data                       json.RawMessage
	Members                    []wire.Member
	Spectators                 []wire.Spectator
	HostID, OwnerID            string
	Seat                       int
	Sync                       bool
	Player                     wire.Full
	Players                    []wire.Moving
	GameSettings               wire.Rules
}

// peer is a client, on another WebSocket library than the server's.
type peer struct {
	t     *testing.T
	ws    *websocket.Conn
	inbox chan message
	err   error // set before inbox closes
	login message
}

// open connects a peer that does not read until listen is called.
func (s *site) open(path string, headers ...string) *peer {
	s.t.Helper()
	header := http.Header{}
	for i := 0; i < len(headers); i += 2 {
		header.Add(headers[i], headers[i+1])
	}
	ws, _, err := websocket.Dial(s.t.Context(), "ws://game.test"+path, &websocket.DialOptions{HTTPClient: s.http(), HTTPHeader: header})
	if err != nil {
		s.t.Fatal(err)
	}
	ws.SetReadLimit(-1)
	s.t.Cleanup(func() { ws.CloseNow() })
	return &peer{t: s.t, ws: ws}
}

func (s *site) connect(headers ...string) *peer { return s.open("/socket", headers...).listen() }

// join logs in with some more fields, such as `"spectate":true`.
func (s *site) join(fields string) *peer {
	s.t.Helper()
	p := s.connect().send(`{"type":"login",%s}`, fields)
	p.login = p.await("login")
	return p
}

func (p *peer) listen() *peer {
	p.inbox = make(chan message, 2000)
	go func() {
		defer close(p.inbox)
		for p.err == nil {
			var kind websocket.MessageType
			var text []byte
			var m message
			kind, text, p.err = p.ws.Read(context.Background())
			if p.err == nil && kind == websocket.MessageText {
				p.err = json.Unmarshal(text, &m)
				p.inbox <- m
			}
		}
	}()
	return p
}

func (p *peer) send(format string, args ...any) *peer {
	p.ws.Write(p.t.Context(), websocket.MessageText, fmt.Appendf(nil, format, args...))
	return p
}

func (p *peer) await(kind string) message {
	p.t.Helper()
	for timeout := time.After(30 * time.Second); ; {
		select {
		case m, ok := <-p.inbox:
			if !ok {
				p.t.Fatalf("waiting for %s: %v", kind, p.err)
			} else if m.Type == kind {
				return m
			}
		case <-timeout:
			p.t.Fatalf("no %s came", kind)
		}
	}
}

// awaitRoom returns the first room message of which something is true.
func (p *peer) awaitRoom(holds func(message) bool) message {
	p.t.Helper()
	for {
		if m := p.await("room"); holds(m) {
			return m
		}
	}
}

// closeCode waits for the socket to end.
func (p *peer) closeCode() websocket.StatusCode {
	p.t.Helper()
	for timeout := time.After(30 * time.Second); ; {
		select {
		case _, ok := <-p.inbox:
			if !ok {
				return websocket.CloseStatus(p.err)
			}
		case <-timeout:
			p.t.Fatal("the socket stayed open")
		}
	}
}

// keepsUp checks that the next updates follow each other with none missing.
func (p *peer) keepsUp(updates int) {
	p.t.Helper()
	last := p.await("gameUpdate").Tick
	for range updates {
		last += 2
		if p.await("gameUpdate").Tick != last {
			p.t.Fatalf("the update for tick %d is missing", last)
		}
	}
}
