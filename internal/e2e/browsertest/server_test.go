package browsertest

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path"
	"sync"
	"sync/atomic"
	"testing"

	"tronio/transport"
)

// prefix is a second place where every server offers the game.
const prefix = "/games/tron"

// server is a game server behind a network that a test can break.
type server struct {
	url string
	// down makes the server refuse new sockets.
	down atomic.Bool
	// noSim makes it refuse the WebAssembly file.
	noSim atomic.Bool
	// stop ends it before the test does.
	stop func()

	mu    sync.Mutex
	links []*link
}

// link is one connection from the browser.
type link struct {
	net.Conn
	silent atomic.Bool
}

func (l *link) Write(p []byte) (int, error) {
	if l.silent.Load() {
		return len(p), nil
	}
	return l.Conn.Write(p)
}

// listener hands its server every connection that it accepts.
type listener struct {
	net.Listener
	server *server
}

func (l listener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	accepted := &link{Conn: conn}
	l.server.mu.Lock()
	defer l.server.mu.Unlock()
	l.server.links = append(l.server.links, accepted)
	return accepted, nil
}

// serve starts a server with a small arena, in which a life left alone is short.
func serve(t *testing.T, bots int) *server {
	t.Helper()
	return serveWith(t, transport.Config{ArenaSize: 1000, Bots: bots, Seed: new(uint64(1))})
}

func serveWith(t testing.TB, config transport.Config) *server {
	t.Helper()
	needBrowser(t)
	game, err := transport.NewServer(config)
	if err != nil {
		t.Fatal(err)
	}

	s := &server{}
	mux := http.NewServeMux()
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if s.noSim.Load() && path.Ext(r.URL.Path) == ".wasm" {
			http.Error(w, "blocked", http.StatusForbidden)
			return
		}
		game.ServeHTTP(w, r)
	})
	if _, timed := t.(*testing.B); !timed {
		mux.Handle("/{$}", inlineModules(game))
	}
	mux.Handle(prefix+"/", http.StripPrefix(prefix, game))
	mux.Handle("/blank", blankPage(game))
	mux.HandleFunc("/socket", func(w http.ResponseWriter, r *http.Request) {
		if s.down.Load() {
			http.Error(w, "down", http.StatusBadGateway)
			return
		}
		game.ServeHTTP(w, r)
	})

	front := httptest.NewUnstartedServer(mux)
	front.Listener = listener{front.Listener, s}
	front.Start()
	s.url = front.URL
	s.stop = sync.OnceFunc(func() {
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		if err := game.Shutdown(ctx); err != nil {
			t.Errorf("shutting the server down: %v", err)
		}
		front.Close()
	})
	t.Cleanup(s.stop)
	return s
}

// behindProxy starts a reverse proxy that offers the game under the prefix and
// nowhere else, and returns the page's address there, on a non-secure origin.
func (s *server) behindProxy(t *testing.T) string {
	t.Helper()
	target, err := url.Parse(s.url)
	if err != nil {
		t.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle(prefix+"/", http.StripPrefix(prefix, &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(target)
			r.SetXForwarded()
			r.Out.Host = r.In.Host
		},
	}))
	proxy := httptest.NewServer(mux)
	t.Cleanup(proxy.Close)
	return onLAN(proxy.URL) + prefix + "/"
}

// cut closes every connection.
func (s *server) cut() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, l := range s.links {
		_ = l.Close() // some are closed already
	}
}

// silence leaves every connection open, but loses all that the server sends on it.
func (s *server) silence() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, l := range s.links {
		l.silent.Store(true)
	}
}
