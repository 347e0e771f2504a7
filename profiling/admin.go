package profiling

import (
	"cmp"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"time"

	"tronio/ecs"
	"tronio/internal/net/invite"
	"tronio/transport"
)

// tickPeriod is all the time that a tick has.
const tickPeriod = time.Second / ecs.TickRate

// AdminConfig describes an Admin. The zero value has no flight recorder.
type AdminConfig struct {
	// FlightDir turns on the flight recorder: a tick that overruns leaves an
	// execution trace in this folder. A process can have only one.
	FlightDir string
	// FlightThreshold is how long after it was due a tick may end. The default is 1/60 s.
	FlightThreshold time.Duration
	// Logger is told of each trace. The default is slog.Default().
	Logger *slog.Logger
}

// Admin serves /debug/pprof/ and Prometheus /metrics. It has no access control,
// so give it a listener of its own, on loopback or a private network.
type Admin struct {
	routes  *http.ServeMux
	metrics *metrics
}

// NewAdmin returns an Admin. Pass its Monitor to the server, and Close it when done.
func NewAdmin(config AdminConfig) (*Admin, error) {
	a := &Admin{routes: http.NewServeMux(), metrics: newMetrics()}
	if config.FlightDir != "" {
		var err error
		a.metrics.flight, err = startFlight(config.FlightDir, cmp.Or(config.FlightThreshold, tickPeriod), cmp.Or(config.Logger, slog.Default()))
		if err != nil {
			return nil, err
		}
	}
	a.routes.Handle("GET /metrics", a.metrics)
	routeProfiles(a.routes)
	a.routes.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><title>Tron.io admin</title><p><a href="debug/pprof/">Profiles</a><p><a href="metrics">Metrics</a>`)
	})
	return a, nil
}

// ServeHTTP serves the metrics, the profiles and an index of both.
func (a *Admin) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if isRebound(r) {
		http.Error(w, "on loopback, this listener answers only to localhost or an IP address", http.StatusForbidden)
		return
	}
	a.routes.ServeHTTP(w, r)
}

// isRebound reports whether a request came to loopback under a name that anybody's DNS could
// point there. That is how a web page reads a port on its visitor's computer.
func isRebound(r *http.Request) bool {
	local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	if !ok || !local.IP.IsLoopback() {
		return false
	}
	host := &url.URL{Host: r.Host}
	return net.ParseIP(host.Hostname()) == nil && !invite.IsLocal(host)
}

// Monitor returns the value for transport.Config.Monitor.
func (a *Admin) Monitor() transport.Monitor { return a.metrics }

// Close stops the flight recorder, after saving the trace of any overrun that is waiting for one.
func (a *Admin) Close() {
	if a.metrics.flight != nil {
		a.metrics.flight.stop()
	}
}
