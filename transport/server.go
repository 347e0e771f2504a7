// Package transport serves Tron.io over HTTP: the page, the WebSocket, the rooms API
// and the health checks. It owns every socket, clock and goroutine; the rooms that it runs
// have none.
package transport

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"github.com/lxzan/gws"

	"tronio/client"
	"tronio/internal/carrier"
	"tronio/internal/spool"
	"tronio/internal/static"
	"tronio/internal/wirejson"
)

// Server is a game server. Mount it at the root, or under a prefix that ends in a
// slash with [http.StripPrefix].
type Server struct {
	options   *options
	routes    *http.ServeMux
	upgrader  *gws.Upgrader
	conns     *connSet
	rooms     *directory
	port      *carrier.Port // nil without datagrams
	closePort sync.Once
	withdraw  func(context.Context) // from the cluster; nil if it is alone

	// The API has its own routes, as its fallback for any method would conflict with "GET /".
	apiRoutes http.ServeMux
}

// The page is the same for every server in a process.
var loadPage = sync.OnceValues(func() (*static.Handler, error) { return static.New(client.Files) })

// NewServer returns a server that is ready for requests. A wrong value in config
// gives a [*ConfigError].
func NewServer(config Config) (*Server, error) {
	options, err := config.resolve()
	if err != nil {
		return nil, err
	}
	page, err := loadPage()
	if err != nil {
		return nil, fmt.Errorf("loading the page: %w", err)
	}
	if err := wirejson.Prepare(); err != nil {
		return nil, fmt.Errorf("preparing the JSON codec: %w", err)
	}
	if config.JournalDir != "" {
		folder := journalFolder(config.JournalDir)
		if err := folder.Prepare(); err != nil {
			return nil, &ConfigError{"JournalDir", fmt.Sprint("must be a folder that takes files: ", err)}
		}
		options.journals = spool.Start(folder, options.Logger)
	}
	nodes, err := options.joinCluster()
	if err != nil {
		return nil, err
	}
	s := &Server{
		options:  options,
		routes:   http.NewServeMux(),
		upgrader: newUpgrader(),
		conns:    newConnSet(options),
		rooms:    newDirectory(options, nodes),
	}
	if config.UDP != nil {
		if s.port, err = carrier.Open(config.UDP, options.publicUDP); err != nil {
			return nil, &ConfigError{"UDP", err.Error()}
		}
	}
	s.routes.Handle("GET /", page)
	s.routes.HandleFunc("GET /socket", s.serveSocket)
	s.routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { plain(w, "ok") })
	s.routes.HandleFunc("GET /readyz", s.serveReady)
	s.routeAPI()
	if options.Dev {
		if err := s.routeDev(); err != nil {
			return nil, fmt.Errorf("loading the dev page: %w", err)
		}
	}
	if nodes.Shared() {
		s.routePeers()
		s.withdraw = s.announce()
	}
	return s, nil
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if strings.HasPrefix(r.URL.Path, apiRoot) {
		s.apiRoutes.ServeHTTP(w, r)
	} else {
		s.routes.ServeHTTP(w, r)
	}
}

// Shutdown closes every socket with code 1001 and ends every room. It returns when
// they are gone, which takes at most two seconds, and their hooks have run. If ctx
// ends first, it cuts the remaining sockets and returns the context's error. An
// http.Server's own Shutdown does not reach WebSockets, so call both, this one first.
//
// In a cluster it first hands each room to another node, and closes its sockets with 1012.
func (s *Server) Shutdown(ctx context.Context) error {
	if s.port != nil {
		defer s.closePort.Do(s.port.Close)
	}
	defer s.rooms.cluster.Close()
	if s.conns.stop(); s.options.clustered() {
		s.withdraw(ctx)
	} else {
		s.conns.closeAll()
	}
	hooksRan := s.rooms.stop()
	s.conns.closeAll()
	if err := s.conns.wait(ctx); err != nil {
		return err
	}
	select {
	case <-hooksRan:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s *Server) serveReady(w http.ResponseWriter, _ *http.Request) {
	if !s.conns.accepting() {
		http.Error(w, "not taking players", http.StatusServiceUnavailable)
		return
	}
	plain(w, "ok")
}

func plain(w http.ResponseWriter, line string) {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = fmt.Fprintln(w, line) // the client has gone
}
