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
	"time"

	"golang.org/x/time/rate"

	"tronio/ecs"
	"tronio/internal/budget"
	"tronio/internal/invite"
	"tronio/internal/overload"
	"tronio/internal/room"
	"tronio/internal/spool"
	"tronio/internal/wire"
)

// The values of Config.Wire.
const wireAuto, wireJSON = "auto", "json"

// floorPerSnake is the area that a large arena has for each seat, in square units.
const floorPerSnake = 600 * 600

// options is a Config that has been checked, with its defaults filled in.
type options struct {
	Config
	origins []string // normalised
	proxies []netip.Prefix

	publicUDP           netip.AddrPort
	publicPage, lanPage *url.URL // nil if not set

	secret   string       // shown by other nodes; empty if there are none
	journals *spool.Spool // nil if none are kept

	budget   *budget.Budget
	governor *overload.Governor
	files    int // The file descriptors that connections may take.

	refusedOrigins originSet
	proxyWarning   sync.Once
	peerWarning    rate.Sometimes
}

func (c Config) resolve() (*options, error) {
	if c.Mode = cmp.Or(c.Mode, wire.Classic); dropInSizes[c.Mode] == 0 {
		return nil, &ConfigError{"Mode", fmt.Sprintf("must be classic or snake (party is for rooms), not %q", c.Mode)}
	}
	c.ArenaSize = cmp.Or(c.ArenaSize, dropInSizes[c.Mode])
	if c.Wire = cmp.Or(c.Wire, wireAuto); c.Wire != wireAuto && c.Wire != wireJSON {
		return nil, &ConfigError{"Wire", fmt.Sprintf("must be auto or json, not %q", c.Wire)}
	}
	most := room.DropInLimits(c.Mode, c.ArenaSize)
	c.MaxConnections = cmp.Or(c.MaxConnections, 10_000)
	c.MaxConnectionsPerAddress = cmp.Or(c.MaxConnectionsPerAddress, budget.DefaultSockets)
	c.Seed = new(*cmp.Or(c.Seed, new(rand.Uint64())))
	c.Logger = cmp.Or(c.Logger, slog.Default())
	if c.Monitor == nil {
		c.Monitor = noMonitor{}
	}
	for _, r := range []struct {
		field           string
		value, min, max int
	}{
		{"ArenaSize", c.ArenaSize, room.MinArenaSize, most.Size},
		{"MaxPlayers", cmp.Or(c.MaxPlayers, 1), 1, most.Players},
		{"Bots", c.Bots, 0, most.Bots},
		{"MaxConnections", c.MaxConnections, 1, 1_000_000},
		{"MaxConnectionsPerAddress", c.MaxConnectionsPerAddress, 1, 1_000_000},
	} {
		if r.value < r.min || r.value > r.max {
			return nil, &ConfigError{r.field, fmt.Sprintf("must be from %d to %d, not %d", r.min, r.max, r.value)}
		}
	}
	o := &options{Config: c, budget: budget.New(c.MaxConnectionsPerAddress), governor: overload.New(runtime.GOMAXPROCS(0), time.Now())}
	var err error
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

// dropInSizes has the modes that one can drop into, and the usual side of their arenas.
var dropInSizes = map[string]int{wire.Classic: int(ecs.Classic().ArenaSize), wire.Snake: int(ecs.Snake().ArenaSize)}

// arena returns the settings of a drop-in arena.
func (o *options) arena(mode string) wire.RoomSettings {
	s := room.DefaultSettings()
	s.Mode, s.ArenaSize, s.Bots = mode, dropInSizes[mode], o.Bots
	if mode == o.Mode {
		s.ArenaSize = o.ArenaSize
	}
	if area := int64(s.ArenaSize) * int64(s.ArenaSize); room.Culled(s.ArenaSize) {
		s.MaxPlayers = cmp.Or(o.MaxPlayers, min(room.DropInLimits(mode, s.ArenaSize).Players, int(area/floorPerSnake)))
	} else if s.MaxPlayers = min(32, int(8*area/1e6)); room.Culled(o.ArenaSize) {
		s.Bots = min(s.Bots, 3) // the numbers that were given are for the other mode's large arena
	} else {
		s.MaxPlayers = cmp.Or(o.MaxPlayers, s.MaxPlayers)
	}
	return s
}
