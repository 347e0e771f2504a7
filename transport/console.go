package transport

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"tronio/internal/net/consolepage"
	"tronio/internal/net/invite"
	"tronio/internal/operator"
)

// ConsoleConfig describes the operator's console.
type ConsoleConfig struct {
	// Token is the secret that every route needs. It cannot be empty; crypto/rand.Text makes a good one.
	Token string
	// Hosts lists the names under which the console is reached, besides localhost and IP addresses.
	// Any other is refused, as a stranger's DNS could point it here.
	Hosts []string
}

// Console returns the operator's page and its JSON routes, which docs/console.md describes. They act on
// every node of a cluster. The charts are this node's, and need a [MetricsMonitor] as Config.Monitor.
// Mount the handler at the root of a private listener, or under a prefix that
// ends in a slash with [http.StripPrefix]. A wrong value in config gives a [*ConfigError].
func (s *Server) Console(config ConsoleConfig) (http.Handler, error) {
	token := strings.TrimSpace(config.Token)
	if err := operator.CheckToken(token); err != nil {
		return nil, &ConfigError{"Token", err.Error()}
	}
	page, err := consolepage.New()
	if err != nil {
		return nil, fmt.Errorf("loading the console's page: %w", err)
	}
	o := s.options
	operated := operator.Config{
		Server: operatedServer{s}, Bans: o.bans, Scores: o.scores, Page: page, Token: token, Hosts: config.Hosts, Logger: o.Logger,
	}
	if monitor, ok := o.Monitor.(MetricsMonitor); ok {
		operated.Metrics = monitor.Metrics
	}
	return operator.New(operated), nil
}

// operatedServer is a server as its console sees it. It implements operator.Server.
type operatedServer struct{ *Server }

func (s operatedServer) Everywhere(ctx context.Context, order operator.Order) []operator.Report {
	others := s.member.Others()
	reports := make([]operator.Report, len(others))
	var asking sync.WaitGroup
	for i, node := range others {
		asking.Go(func() {
			if !s.member.Order(ctx, node, order, &reports[i]) {
				reports[i] = operator.Report{Node: operator.Node{ID: node.ID, URL: node.URL}}
			}
		})
	}
	own := s.obey(order)
	own.Node.Self = true
	asking.Wait()
	return append(reports, own)
}

func (s operatedServer) FindRoom(ctx context.Context, typed string) (id string, err error) {
	name := strings.ToLower(strings.TrimSpace(typed))
	if !strings.HasPrefix(name, arenaPrefix) {
		name = invite.ReadCode(typed)
	}
	found, err := s.rooms.locate(ctx, name)
	if err != nil || !found.exists() {
		return "", err
	}
	return found.name(), nil
}

func (s operatedServer) Watch(w http.ResponseWriter, r *http.Request, room string) {
	s.upgrade(w, r, room)
}
