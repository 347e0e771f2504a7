package transport

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"github.com/lxzan/gws"

	"tronio/internal/carrier"
	"tronio/internal/spool"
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

// NewServer returns a server that is ready for requests. A wrong value in config
// gives a [*ConfigError]. After an error nothing is left running, and Config.UDP is
// still the caller's to close.
func NewServer(config Config) (*Server, error) {
	options, err := config.resolve()
	if err != nil {
		return nil, err
	}
	if err := wirejson.Prepare(); err != nil {
		return nil, fmt.Errorf("preparing the JSON codec: %w", err)
	}
	s := &Server{options: options, routes: http.NewServeMux(), upgrader: newUpgrader(), conns: newConnSet(options)}
	if err := s.route(); err != nil {
		return nil, fmt.Errorf("loading the page: %w", err)
	}
	journals := journalFolder(config.JournalDir)
	if config.JournalDir != "" {
		if err := journals.Prepare(); err != nil {
			return nil, &ConfigError{"JournalDir", fmt.Sprint("must be a folder that takes files: ", err)}
		}
	}
	nodes, err := options.joinCluster()
	if err != nil {
		return nil, err
	}
	if config.UDP != nil {
		if s.port, err = carrier.Open(config.UDP, options.publicUDP); err != nil {
			nodes.Close()
			return nil, &ConfigError{"UDP", err.Error()}
		}
	}
	if config.JournalDir != "" {
		options.journals = spool.Start(journals, options.Logger)
	}
	if s.rooms = newDirectory(options, nodes); nodes.Shared() {
		s.routePeers()
		s.withdraw = s.announce()
	}
	return s, nil
}

func (s *Server) route() error {
	s.routes.HandleFunc("GET /socket", s.serveSocket)
	s.routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { plain(w, "ok") })
	s.routes.HandleFunc("GET /readyz", s.serveReady)
	s.routeAPI()
	return s.routePages()
}

// ServeHTTP serves every route.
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
