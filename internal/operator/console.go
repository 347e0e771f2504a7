package operator

import (
	"crypto/sha256"
	"log/slog"
	"net/http"
	"time"

	"tronio/internal/bans"
	"tronio/internal/scores"
)

// Config describes a console. All but Hosts and Metrics are needed.
type Config struct {
	Server Server
	Bans   *bans.List
	Scores *scores.Board
	// Metrics reads this node's metrics. It is nil if the server keeps none.
	Metrics func() map[string]float64
	// Page serves all that is not under /api/.
	Page http.Handler
	// Token must have passed CheckToken.
	Token string
	// Hosts are the names that it answers to, besides localhost and IP addresses.
	Hosts  []string
	Logger *slog.Logger
}

// console is the handler.
type console struct {
	Config
	tokenSum [sha256.Size]byte
	routes   http.ServeMux
	tickets  tickets
	started  time.Time
}

// New returns the handler for the page and the routes of docs/console.md.
func New(config Config) http.Handler {
	c := &console{Config: config, tokenSum: sha256.Sum256([]byte(config.Token)), started: time.Now()}
	for _, r := range []struct {
		pattern string
		status  int
		answer  route
	}{
		{"GET /api/overview", http.StatusOK, c.overview},
		{"POST /api/rooms/{room}/watch", http.StatusOK, c.allowWatching},
		{"POST /api/rooms/{room}/kick", http.StatusOK, c.kick},
		{"POST /api/rooms/{room}/close", http.StatusOK, c.closeRoom},
		{"POST /api/announcements", http.StatusOK, c.announce},
		{"GET /api/bans", http.StatusOK, c.listBans},
		{"POST /api/bans", http.StatusCreated, c.impose(bans.Ban)},
		{"POST /api/mutes", http.StatusCreated, c.impose(bans.Mute)},
		{"DELETE /api/bans/{id}", http.StatusOK, c.lift},
		{"POST /api/nodes/{node}/drain", http.StatusOK, c.orderNode(Drain)},
		{"DELETE /api/nodes/{node}/drain", http.StatusOK, c.orderNode(Undrain)},
		{"GET /api/scores", http.StatusOK, c.listScores},
		{"DELETE /api/scores/{id}", http.StatusOK, c.removeScore},
		{"GET /api/metrics", http.StatusOK, c.readMetrics},
		{"POST /api/profile", http.StatusOK, takeProfile},
		{"/api/", 0, noRoute},
	} {
		c.routes.Handle(r.pattern, c.withToken(r.status, r.answer))
	}
	c.routes.HandleFunc("GET /"+watchPath+"{ticket}", c.watch)
	c.routes.Handle("/", config.Page)
	return c
}

func noRoute(r *http.Request) (any, *problem) {
	return nil, notFound("The console has no route %s %.80q.", r.Method, r.URL.Path)
}

// record writes an act's line in the log. Text that people typed goes in attributes, which a handler
// quotes. Addresses stay out, since a log outlasts a ban.
func (c *console) record(act Act, attributes ...any) {
	c.Logger.Info("the operator acted", append([]any{"act", string(act)}, attributes...)...)
}
