package profiling

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/lxzan/gws"

	"tronio/transport"
)

// mock is a server that says some things to each client, and then nothing.
func mock(t *testing.T, frames ...string) string {
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, _ := gws.NewUpgrader(gws.BuiltinEventHandler{}, nil).Upgrade(w, r)
		for _, frame := range frames {
			conn.WriteString(frame)
		}
		conn.ReadLoop()
	}))
	t.Cleanup(web.Close)
	return web.URL
}

func TestLoadTestCountsWhatGoesWrongByCause(t *testing.T) {
	const login = `{"type":"login","player":{"id":"a"}}`
	full, _ := serveGame(t, transport.Config{MaxConnections: 1})
	dying, stop := serveGame(t, transport.Config{})
	for cause, c := range map[string]struct {
		url     string
		clients int
	}{
		"refused":          {"127.0.0.1:1", 0},
		"server_full":      {full, 1},
		"none came":        {mock(t, login), 3},
		"not JSON":         {mock(t, "hello", login), 3},
		"boom: [2Jcleared": {mock(t, `{"type":"error","code":"boom","message":"\u001b[2Jcleared"}`), 0},
		"connection ended": {dying, 3},
	} {
		config := LoadConfig{URL: c.url, Clients: 3, Duration: 100 * time.Millisecond}
		if c.url == dying {
			config.Duration, config.Progress = 1200*time.Millisecond, progress(func(line string) {
				if strings.HasPrefix(line, "measuring") {
					stop()
				}
			})
		}
		report, err := LoadTest(t.Context(), config)
		if err != nil || report.Clients != c.clients || report.Errors < 2 || !strings.Contains(report.String(), cause) {
			t.Errorf("%s: %v\n%v", cause, err, report)
		}
	}
}

func TestGapPercentiles(t *testing.T) {
	var counts tally
	for gap, n := range map[time.Duration]int{33_350_000: 990, 80_010_000: 9, 7 * time.Second: 1} {
		for range n {
			counts.countGap(gap)
		}
	}
	if r := counts.report(1, 1); r.GapP99Ms != 33.4 || r.GapP999Ms != 80.1 || r.GapMaxMs != 7000 {
		t.Errorf("%+v", r)
	}
}
