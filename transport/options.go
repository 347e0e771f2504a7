package transport

import (
	"cmp"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/netip"
	"net/url"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"tronio/internal/bans"
	"tronio/internal/cluster"
	"tronio/internal/game/setup"
	"tronio/internal/measure/spool"
	"tronio/internal/net/budget"
	"tronio/internal/net/invite"
	"tronio/internal/net/overload"
	"tronio/internal/net/password"
	"tronio/internal/net/poller"
	"tronio/internal/scores"
	"tronio/systems"
)

// The values of Config.Wire.
const wireAuto, wireJSON = "auto", "json"

// options is a Config that has been checked, with its defaults filled in.
type options struct {
	Config
	modes     systems.Modes
	sizeGiven bool     // ArenaSize is not just the default.
	origins   []string // They are in the form that browsers send.
	proxies   []netip.Prefix

	publicUDP           netip.AddrPort
	publicPage, lanPage *url.URL // Each is nil unless the Config sets it.

	secret   string       // Other nodes must show this. It is empty if there are none.
	journals *spool.Spool // It is nil if no journals are kept.

	records cluster.Store // This has the bans and the high scores.

	scores   *scores.Board
	budget   *budget.Budget
	governor *overload.Governor
	files    int // The file descriptors that connections may take.

	bans      *bans.List
	lock      *password.Lock            // It is nil without a password.
	freeBots  atomic.Int64              // This is what no room holds of MaxBots.
	drainedAt atomic.Pointer[time.Time] // It is nil unless the node is draining.

	refusedOrigins originSet
	proxyWarning   sync.Once

	poller poller.Poller
}

func (c Config) resolve() (*options, error) {
	modes, err := resolveModes(&c)
	if err != nil {
		return nil, err
	}
	c.Mode = cmp.Or(c.Mode, systems.Classic.Name)
	mode := modes.DropIn().Find(c.Mode)
	if mode == nil {
		return nil, &ConfigError{"Mode", fmt.Sprintf("must be %v (a mode with rounds is for rooms), not %q", modes.DropIn(), c.Mode)}
	}
	sizeGiven := c.ArenaSize != 0
	c.ArenaSize = cmp.Or(c.ArenaSize, usualSide(mode))
	c.Wire = cmp.Or(c.Wire, wireAuto)
	if c.Wire != wireAuto && c.Wire != wireJSON {
		return nil, &ConfigError{"Wire", fmt.Sprintf("must be auto or json, not %q", c.Wire)}
	}
	most := setup.DropInLimits(mode, c.ArenaSize)
	c.MaxConnections = cmp.Or(c.MaxConnections, 10_000)
	c.MaxConnectionsPerAddress = cmp.Or(c.MaxConnectionsPerAddress, budget.DefaultSockets)
	c.Seed = new(*cmp.Or(c.Seed, new(rand.Uint64())))
	c.Logger = cmp.Or(c.Logger, slog.Default())
	if c.Monitor == nil {
		c.Monitor = noMonitor{}
	}
	mostBots := *cmp.Or(c.MaxBots, new(0))
	for _, r := range []struct {
		field           string
		value, min, max int
	}{
		{"ArenaSize", c.ArenaSize, setup.MinArenaSize, most.Size},
		{"MaxPlayers", cmp.Or(c.MaxPlayers, 1), 1, most.Players},
		{"Bots", c.Bots, 0, most.Bots},
		{"MaxConnections", c.MaxConnections, 1, 1_000_000},
		{"MaxConnectionsPerAddress", c.MaxConnectionsPerAddress, 1, 1_000_000},
		{"MaxRooms", cmp.Or(c.MaxRooms, 1), 1, 1_000_000},
		{"MaxBots", mostBots, 0, 1_000_000},
	} {
		if r.value < r.min || r.value > r.max {
			return nil, &ConfigError{r.field, fmt.Sprintf("must be from %d to %d, not %d", r.min, r.max, r.value)}
		}
	}
	o := &options{
		Config: c, modes: modes, sizeGiven: sizeGiven,
		budget: budget.New(c.MaxConnectionsPerAddress), governor: overload.New(runtime.GOMAXPROCS(0), time.Now()),
	}
	o.freeBots.Store(int64(mostBots))
	if o.lock, err = password.New(c.Password); err != nil {
		return nil, &ConfigError{"Password", err.Error()}
	}
	if err := o.checkRooms(); err != nil {
		return nil, &ConfigError{"Options", "is refused: " + err.Error()}
	}
	if o.origins, err = parseOrigins(c.AllowOrigins); err != nil {
		return nil, &ConfigError{"AllowOrigins", err.Error()}
	}
	if o.proxies, err = parseProxies(c.TrustedProxies); err != nil {
		return nil, &ConfigError{"TrustedProxies", err.Error()}
	}
	if o.publicUDP, err = parsePublicUDP(c.PublicUDP); err != nil {
		return nil, &ConfigError{"PublicUDP", fmt.Sprintf("must be an IP address such as 203.0.113.7, with or without a port, not %.80q", c.PublicUDP)}
	}
	if o.publicPage, err = parsePage("PublicURL", c.PublicURL); err != nil {
		return nil, err
	}
	if page := o.publicPage; page != nil {
		o.origins = append(o.origins, page.Scheme+"://"+plainHost(page.Scheme, page.Host))
	}
	if o.lanPage, err = parsePage("LANURL", c.LANURL); err != nil {
		return nil, err
	}
	return o, nil
}

func parsePublicUDP(typed string) (netip.AddrPort, error) {
	typed = strings.TrimSpace(typed)
	if address, err := netip.ParseAddr(strings.Trim(typed, "[]")); err == nil || typed == "" {
		return netip.AddrPortFrom(address, 0), nil
	}
	return netip.ParseAddrPort(typed)
}

func parsePage(field, typed string) (*url.URL, error) {
	page, ok := invite.ParsePage(typed)
	if !ok && typed != "" {
		return nil, &ConfigError{field, fmt.Sprintf("must be an address such as https://example.org/tron/, not %.80q", typed)}
	}
	return page, nil
}
