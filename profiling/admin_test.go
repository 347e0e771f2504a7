package profiling

import (
	"bytes"
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"runtime/pprof"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"tronio/ecs"
	"tronio/internal/measure/stopwatch"
	"tronio/systems"
	"tronio/transport"
)

func newTestAdmin(t *testing.T, config AdminConfig) *Admin {
	t.Helper()
	config.Logger = slog.New(slog.DiscardHandler)
	admin, err := NewAdmin(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(admin.Close)
	return admin
}

// serveGame returns the address of a game on loopback, and a function that stops it.
func serveGame(t *testing.T, config transport.Config) (url string, stop func()) {
	t.Helper()
	config.Logger = slog.New(slog.DiscardHandler)
	game, err := transport.NewServer(config)
	if err != nil {
		t.Fatal(err)
	}
	web := httptest.NewServer(game)
	stop = sync.OnceFunc(func() { game.Shutdown(context.Background()); web.Close() })
	t.Cleanup(stop)
	return web.URL, stop
}

func (a *Admin) get(path string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	a.ServeHTTP(w, httptest.NewRequest(http.MethodGet, path, nil))
	return w
}

// metric returns the value of one series, or -1 if there is none.
func (a *Admin) metric(series string) float64 {
	found := regexp.MustCompile(`(?m)^tronio_` + regexp.QuoteMeta(series) + ` (\S+)$`).FindStringSubmatch(a.get("/metrics").Body.String())
	if found == nil {
		return -1
	}
	value, _ := strconv.ParseFloat(found[1], 64)
	return value
}

func TestAdminServesEveryProfile(t *testing.T) {
	admin := newTestAdmin(t, AdminConfig{})
	for _, name := range []string{"", "heap", "heap?gc=1&debug=1", "mutex?seconds=0.01", "allocs", "goroutine", "mutex", "block", "profile?seconds=0.1", "trace?seconds=0.01"} {
		if w := admin.get("/debug/pprof/" + name); w.Code != http.StatusOK || w.Body.Len() == 0 {
			t.Errorf("%s: status %d with %d bytes", name, w.Code, w.Body.Len())
		}
	}
}

func TestAdminGivesAwayNoSecretAndNothingIsOnTheDefaultMux(t *testing.T) {
	admin := newTestAdmin(t, AdminConfig{})
	url, _ := serveGame(t, transport.Config{Monitor: admin.Monitor()})
	response, err := http.Post(url+"/api/rooms", "", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	var room struct{ Code string }
	json.NewDecoder(response.Body).Decode(&room)

	var labels string
	for began := time.Now(); !strings.Contains(labels, `"room":"room-1"`); time.Sleep(10 * time.Millisecond) {
		labels = admin.get("/debug/pprof/goroutine?debug=1").Body.String()
		if strings.Contains(labels, room.Code) || time.Since(began) > time.Minute {
			t.Fatalf("%s has the code %q, or not the room's label", labels, room.Code)
		}
	}
	if w := admin.get("/debug/pprof/cmdline"); w.Code != http.StatusNotFound {
		t.Errorf("the command line: %d %s", w.Code, w.Body)
	}
	for _, path := range []string{"/debug/pprof/", "/debug/vars", "/debug/requests"} {
		if _, pattern := http.DefaultServeMux.Handler(httptest.NewRequest(http.MethodGet, path, nil)); pattern != "" {
			t.Errorf("http.DefaultServeMux has %s", pattern)
		}
	}
}

func TestAdminOnLoopbackAnswersOnlyToLocalNames(t *testing.T) {
	web := httptest.NewServer(newTestAdmin(t, AdminConfig{}))
	defer web.Close()
	for host, want := range map[string]int{
		"127.0.0.1:6060": 200, "LOCALHOST:9000": 200, "[::1]:6060": 200, "example.org": 403, "127.0.0.1.example.org:6060": 403,
	} {
		request, _ := http.NewRequest(http.MethodGet, web.URL+"/metrics", nil)
		request.Host = host
		response, err := web.Client().Do(request)
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		if response.StatusCode != want {
			t.Errorf("%s: %d", host, response.StatusCode)
		}
	}
}

func TestLoadIsInTheMetrics(t *testing.T) {
	admin := newTestAdmin(t, AdminConfig{})
	admin.Monitor().(transport.LoadMonitor).LoadSampled(transport.LoadReport{Load: 0.95, Busy: true})
	for series, want := range map[string]float64{"load": 0.95, "busy": 1, "bots_limited": 0} {
		if got := admin.metric(series); got != want {
			t.Errorf("%s = %g, want %g", series, got, want)
		}
	}
}

func TestFileThatCouldNotBeWrittenWholeIsRemoved(t *testing.T) {
	path := filepath.Join(t.TempDir(), "overrun.trace")
	err := writeFile(path, func(file *os.File) error {
		file.WriteString("half")
		return syscall.ENOSPC
	})
	if _, gone := os.Stat(path); err == nil || gone == nil {
		t.Errorf("%v, %v", err, gone)
	}
}

// progress calls a function when a load test prints a line.
type progress func(line string)

func (p progress) Write(line []byte) (int, error) { p(string(line)); return len(line), nil }

func TestMetricsAgreeWithWhatClientsSaw(t *testing.T) {
	admin := newTestAdmin(t, AdminConfig{})
	url, stop := serveGame(t, transport.Config{MaxPlayers: 3, Bots: 4, Monitor: admin.Monitor()})
	ctx, cancel := context.WithCancel(t.Context())
	gauges := map[string]float64{"rooms": 2, "sockets": 5, "players": 5, "bots": 5, "spectators": 0}
	report, err := LoadTest(ctx, LoadConfig{URL: url, Clients: 5, Duration: time.Minute, Progress: progress(func(line string) {
		// Play until some client has died, which shows that they ride.
		if !strings.HasPrefix(line, "measuring") || admin.metric("updates_total") < 5*30*4 {
			return
		}
		for name, want := range gauges {
			if got := admin.metric(name); got != want {
				t.Errorf("%s = %g, want %g", name, got, want)
			}
		}
		cancel()
		if admin.metric("walls") <= 0 {
			t.Error("no walls")
		}
	})})
	stop()
	if err != nil || report.Errors > 0 || report.Clients != 5 || report.Deaths == 0 || report.InputsPerClientSecond == 0 {
		t.Fatalf("%v\n%v", err, report)
	}
	received := report.BytesPerClientSecond * report.Seconds * 5
	for series, least := range map[string]float64{"updates_total": float64(report.Updates), "sent_bytes_total": received} {
		if got := admin.metric(series); got < least*0.98 || got > least*1.5 {
			t.Errorf("%s = %g, and the clients counted %g", series, got, least)
		}
	}
	ticks := admin.metric("tick_seconds_count")
	after := map[string]float64{`system_seconds_count{system="collision"}`: ticks, `system_seconds_count{system="write"}`: ticks, "snapshots_total": 5, "resyncs_total": 0}
	for _, name := range []string{"rooms", "sockets", "players", "bots", "walls"} {
		after[name] = 0
	}
	for series, want := range after {
		if got := admin.metric(series); got != want || ticks < 100 {
			t.Errorf("afterwards %s = %g, want %g", series, got, want)
		}
	}
	if closes := max(0, admin.metric(`closes_total{reason="client"}`)) + max(0, admin.metric(`closes_total{reason="shutdown"}`)); closes != 5 {
		t.Errorf("%g closes", closes)
	}
}

func tickOf(late, spent time.Duration) *transport.TickReport {
	return &transport.TickReport{Simulated: true, Late: late, Stages: []string{"room"}, Spent: []time.Duration{spent}}
}

func TestLateAndDroppedTicksAreCounted(t *testing.T) {
	admin := newTestAdmin(t, AdminConfig{})
	room := admin.Monitor().RoomOpened("a")
	room.Ticked(tickOf(16*time.Millisecond, 0))
	room.Ticked(tickOf(17*time.Millisecond, 0))
	room.Ticked(&transport.TickReport{Dropped: 7, Resyncs: 2, Late: time.Second})
	for series, want := range map[string]float64{"ticks_late_total": 1, "ticks_dropped_total": 7, "resyncs_total": 2, "tick_seconds_count": 2} {
		if got := admin.metric(series); got != want {
			t.Errorf("%s = %g, want %g", series, got, want)
		}
	}
}

// snooping takes a goroutine profile, which has the same labels as a CPU profile.
type snooping struct {
	systems.System
	profile *bytes.Buffer
}

func (s snooping) Update(*ecs.World) { pprof.Lookup("goroutine").WriteTo(s.profile, 1) }

func TestSamplesInASystemCarryItsRoomAndName(t *testing.T) {
	game, profile := startScenario(t, "brawl", 1), new(bytes.Buffer)
	game.Systems[3] = snooping{game.Systems[3], profile}
	stopwatch.New("arena-x").Watch(game.Simulation, "room")
	game.Tick()
	if !strings.Contains(profile.String(), `{"room":"arena-x", "system":"collision"}`) {
		t.Errorf("no such labels in\n%s", profile)
	}
}
