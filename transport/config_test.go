package transport

import (
	"cmp"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"tronio/systems"
)

func resolved(t *testing.T, c Config) *options {
	t.Helper()
	c.Logger = cmp.Or(c.Logger, slog.New(slog.DiscardHandler))
	o, err := c.resolve()
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func request(t *testing.T, from string, headers ...string) *http.Request {
	r := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "http://game.test/socket", nil)
	r.RemoteAddr = from
	for i := 0; i < len(headers); i += 2 {
		r.Header.Add(headers[i], headers[i+1])
	}
	return r
}

func TestSeatsFollowTheArenasSize(t *testing.T) {
	for size, want := range map[int]int{0: 32, 1000: 8, 500: 2, 1500: 18, 2000: 32, 4000: 32} {
		if got := resolved(t, Config{ArenaSize: size}).arena(systems.Classic).MaxPlayers; got != want {
			t.Errorf("size %d: %d seats, want %d", size, got, want)
		}
	}
}

func TestOnlyOwnAndListedOriginsMayConnect(t *testing.T) {
	o := resolved(t, Config{AllowOrigins: []string{" HTTPS://Friend.test:443/ "}, TrustedProxies: []string{"192.0.2.9"}})
	for origin, want := range map[string]bool{
		"": true, "http://game.test": true, "https://GAME.test": true, "https://friend.test": true,
		"http://friend.test": false, "http://game.test:81": false, "http://game.test.evil.test": false, "null": false,
	} {
		if got := o.allowsOrigin(request(t, "192.0.2.1:1", "Origin", origin)); got != want {
			t.Errorf("%q: allowed %v", origin, got)
		}
	}
	for from, want := range map[string]bool{"192.0.2.9:1": true, "192.0.2.1:1": false} {
		if got := o.allowsOrigin(request(t, from, "Origin", "https://front.test", "X-Forwarded-Host", "front.test")); got != want {
			t.Errorf("forwarded by %s: allowed %v", from, got)
		}
	}
	if !resolved(t, Config{AllowOrigins: []string{"*"}}).allowsOrigin(request(t, "", "Origin", "null")) {
		t.Error("* refused an origin")
	}
}

func TestPublicURLIsAnOriginAndARefusedOneIsLoggedOnce(t *testing.T) {
	var log strings.Builder
	o := resolved(t, Config{PublicURL: "https://game.test:8443/tron/", Logger: slog.New(slog.NewTextHandler(&log, nil))})
	for range 3 {
		for origin, want := range map[string]bool{"https://game.test:8443": true, "https://game.test:9443": false} {
			if got := o.allowsOrigin(request(t, "192.0.2.1:1", "Origin", origin)); got != want {
				t.Errorf("%s: allowed %v", origin, got)
			}
		}
	}
	if strings.Count(log.String(), "\n") != 1 || !strings.Contains(log.String(), "game.test:9443") {
		t.Errorf("logged %q", &log)
	}
}

func TestRefusedOriginIsToldOfTheFlag(t *testing.T) {
	s, w := onSockets(t, Config{}), httptest.NewRecorder()
	s.ServeHTTP(w, request(t, "192.0.2.1:1", "Origin", "https://elsewhere.test"))
	if body, _ := io.ReadAll(w.Body); w.Code != 403 || !strings.Contains(string(body), "--allow-origin") {
		t.Errorf("%d %s", w.Code, body)
	}
	if code := s.status("/socket"); code != http.StatusUpgradeRequired {
		t.Errorf("a plain GET of the socket: %d", code)
	}
}

func TestForwardedAddressCountsOnlyAsFarAsProxiesAreTrusted(t *testing.T) {
	o := resolved(t, Config{TrustedProxies: []string{"192.0.2.0/24", "::1"}})
	for _, c := range []struct{ from, forwarded, want string }{
		{"198.51.100.7:1", "127.0.0.1", "198.51.100.7/32"},
		{"[::ffff:198.51.100.7]:1", "", "198.51.100.7/32"},
		{"192.0.2.1:1", "127.0.0.1, 203.0.113.5:99, 192.0.2.2", "203.0.113.5/32"},
		{"192.0.2.1:1", "127.0.0.1, unknown", "0.0.0.0/32"},
		{"[::1]:1", "unix:", "0.0.0.0/32"},
		{"[::1]:1", "[2001:db8::3]", "2001:db8::/64"},
		{"[::1]:1", `"[2001:db8::3]:443"`, "2001:db8::/64"},
		{"[::1]:1", "2001:db8:0:0:1:2:3:4:50123", "2001:db8::/64"},
		{"[::1]:1", "::ffff:203.0.113.5:50123", "203.0.113.5/32"},
		{"[::1]:1", "127.0.0.1 203.0.113.5, ", "203.0.113.5/32"},
		{"[::1]:1", "", "invalid Prefix"},
		{"[::1]:1", "2001:db8:0:1:2::3", "2001:db8:0:1::/64"},
		{"127.0.0.1:1", "203.0.113.5", "invalid Prefix"},
		{"@", "", "invalid Prefix"},
	} {
		if got := o.clientAddress(request(t, c.from, "X-Forwarded-For", c.forwarded)).String(); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestUntrustedProxyOnLoopbackIsWarnedOfOnce(t *testing.T) {
	for _, c := range []struct {
		from, forwarded string
		warnings        int
	}{
		{"127.0.0.1:1", "203.0.113.5", 1}, {"127.0.0.1:1", "", 0}, {"[::1]:1", "203.0.113.5", 0}, {"192.0.2.1:1", "203.0.113.5", 0},
	} {
		var log strings.Builder
		o := resolved(t, Config{TrustedProxies: []string{"::1"}, Logger: slog.New(slog.NewTextHandler(&log, nil))})
		for range 3 {
			o.clientAddress(request(t, c.from, "X-Forwarded-For", c.forwarded))
		}
		if strings.Count(log.String(), "--trusted-proxies") != c.warnings {
			t.Errorf("%+v: logged %q", c, &log)
		}
	}
}

func TestOnlySnakeArenasMayBeLarge(t *testing.T) {
	o := resolved(t, Config{Mode: "snake", ArenaSize: 19_000, Bots: 999})
	if snake, classic := o.arena(systems.Snake), o.arena(systems.Classic); snake.MaxPlayers != 1002 || snake.Bots != 999 || classic.MaxPlayers != 32 || classic.Bots != 3 {
		t.Errorf("snake %+v, classic %+v", snake, classic)
	}
	for want, config := range map[string]Config{
		"ArenaSize must be from 500 to 4000":  {ArenaSize: 4001},
		"ArenaSize must be from 500 to 64000": {Mode: "snake", ArenaSize: 64_001},
		"Bots must be from 0 to 31":           {Mode: "snake", ArenaSize: 4000, Bots: 32},
		"Wire must be auto or json":           {Wire: "binary"},
	} {
		if _, err := config.resolve(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// TestMain fails if a goroutine is left.
func TestServerThatFailsToStartLeavesNothingRunning(t *testing.T) {
	_, err := NewServer(Config{JournalDir: t.TempDir(), Cluster: ClusterConfig{NATS: "nats://127.0.0.1:1"}})
	if err == nil || !strings.HasPrefix(err.Error(), "Cluster.NodeURL ") {
		t.Error(err)
	}
}
