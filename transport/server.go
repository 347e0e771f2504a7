package transport

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"github.com/lxzan/gws"

	"tronio/internal/bans"
	"tronio/internal/cluster"
	"tronio/internal/measure/spool"
	"tronio/internal/measure/stopwatch"
	"tronio/internal/net/budget"
	"tronio/internal/net/carrier"
	"tronio/internal/net/gate"
	"tronio/internal/wire/wirejson"
)

// Server is a game server. Mount it at the root, or under a prefix that ends in a
// slash with [http.StripPrefix].
type Server struct {
	options   *options
	routes    *http.ServeMux
	upgrader  *gws.Upgrader
	conns     *connSet
	rooms     *directory
	port      *carrier.Port // It is nil without datagrams.
	closePort sync.Once
	member    *cluster.Member

	invitations *invitations
	stopScores  func(context.Context)

	ended context.Context // It is done once Shutdown has returned.
	end   context.CancelFunc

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
	options.fitFileLimit(gate.FileLimit())
	s := &Server{
		options:     options,
		routes:      http.NewServeMux(),
		upgrader:    newUpgrader(),
		conns:       newConnSet(options),
		invitations: newInvitations(options.budget.Work),
	}
	s.ended, s.end = context.WithCancel(context.Background())
	if err := s.route(); err != nil {
		return nil, fmt.Errorf("loading the page: %w", err)
	}

	stopwatch.Upkeep.Run(func() { err = s.start(config) })
	if err != nil {
		return nil, err
	}
	return s, nil
}

// start opens the server's stores and its port, and starts the goroutines that last as long as it does.
func (s *Server) start(config Config) error {
	options := s.options
	journals := journalFolder(config.JournalDir)
	if config.JournalDir != "" {
		if err := journals.Prepare(); err != nil {
			return &ConfigError{"JournalDir", fmt.Sprint("must be a folder that takes files: ", err)}
		}
	}
	nodes, err := options.openDirectory()
	if err != nil {
		return err
	}
	if config.UDP != nil {
		stopwatch.Read.Run(func() { s.port, err = carrier.Open(config.UDP, options.publicUDP, options.Logger) })
		if err != nil {
			nodes.Close()
			return &ConfigError{"UDP", err.Error()}
		}
	}
	if config.JournalDir != "" {
		options.journals = spool.Start(journals, options.Logger)
	}
	options.records = nodes.Records()
	options.bans = bans.Open(options.records)
	options.scores = options.newScores()
	s.stopScores = options.scores.Start()
	s.member = s.newMember(nodes)
	s.rooms = newDirectory(options, s.member)
	s.rooms.running.Go(func() { options.watchLoad(s.rooms.quit) })
	s.rooms.running.Go(s.followBans)
	s.member.Route(s.routes)
	cluster.RouteOrders(s.member, s.routes, s.obey)
	s.member.Join()
	return nil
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
	switch {
	case strings.HasPrefix(r.URL.Path, apiRoot):
		s.apiRoutes.ServeHTTP(w, r) // It charges for the request itself, so as to refuse in JSON.
	case s.options.budget.Work.Spend(s.options.clientAddress(r), budget.Request):
		s.routes.ServeHTTP(w, r)
	default:
		w.Header().Set("Connection", "close")
		http.Error(w, tooMuchWork().Message, http.StatusTooManyRequests)
	}
}

// Shutdown closes every socket with code 1001 and ends every room. It returns when
// they are gone, which takes at most two seconds, and their hooks have run. If ctx
// ends first, it cuts the remaining sockets and returns the context's error. It also ends
// Serve. An http.Server's own Shutdown does not reach WebSockets, so if you run one, call both,
// this one first.
//
// With Config.DataDir it first saves each room, or in a cluster hands it to another node, and closes
// its sockets with 1012.
func (s *Server) Shutdown(ctx context.Context) error {
	defer s.end()
	defer s.options.poller.Close()
	if s.port != nil {
		defer s.closePort.Do(s.port.Close)
	}
	defer s.member.Close()
	defer s.stopScores(ctx)
	s.conns.stop()
	s.member.Leave(ctx)
	if !s.options.savesRooms() {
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
	switch {
	case !s.conns.accepting():
		http.Error(w, "full or stopping", http.StatusServiceUnavailable)
	case s.options.draining():
		http.Error(w, "draining", http.StatusServiceUnavailable)
	case s.options.governor.Status().Busy:
		http.Error(w, "overloaded", http.StatusServiceUnavailable)
	case !s.member.InTouch():
		http.Error(w, "cut off from NATS", http.StatusServiceUnavailable)
	default:
		plain(w, "ok")
	}
}

func plain(w http.ResponseWriter, line string) {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = fmt.Fprintln(w, line) // It fails only if the client has gone.
}
