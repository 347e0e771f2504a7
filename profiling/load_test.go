package profiling

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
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
	gone, stop := serveGame(t, transport.Config{})
	cases := map[string]struct {
		url     string
		clients int
	}{
		"refused":          {gone, 0},
		"server_full":      {full, 1},
		"none came":        {mock(t, login), 3},
		"not JSON":         {mock(t, "hello", login), 3},
		"boom: [2Jcleared": {mock(t, `{"type":"error","code":"boom","message":"\u001b[2Jcleared"}`), 0},
	}
	stop() // only now, or a mock might be given its port
	var tests sync.WaitGroup
	for cause, c := range cases {
		tests.Go(func() {
			report, err := LoadTest(t.Context(), LoadConfig{URL: c.url, Clients: 3, Duration: 100 * time.Millisecond})
			if err != nil || report.Clients != c.clients || report.Errors < 2 || !strings.Contains(report.String(), cause) {
				t.Errorf("%s: %v\n%v", cause, err, report)
			}
		})
	}
	tests.Wait()
}

func TestShortLoadTestWaitsForAFirstUpdate(t *testing.T) {
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, _ := gws.NewUpgrader(gws.BuiltinEventHandler{}, nil).Upgrade(w, r)
		conn.WriteString(`{"type":"login","player":{"id":"a"}}`)
		time.AfterFunc(100*time.Millisecond, func() { conn.WriteString(`{"type":"gameUpdate"}`) })
		conn.ReadLoop()
	}))
	defer web.Close()

	report, err := LoadTest(t.Context(), LoadConfig{URL: web.URL, Clients: 1, Duration: time.Millisecond})
	if err != nil || report.Failure != "" {
		t.Errorf("%v\n%v", err, report)
	}
}

func TestConnectionThatEndsAfterItsLoginIsAnError(t *testing.T) {
	page, stop := serveGame(t, transport.Config{})
	l, err := newLoad(t.Context(), LoadConfig{URL: page, Clients: 3, Duration: time.Second}, 1)
	if err != nil {
		t.Fatal(err)
	}
	defer l.close()
	l.join(t.Context(), 3)
	stop()
	l.readers.Wait()
	ended := 0
	for cause, n := range l.causes {
		if strings.Contains(cause, "connection ended") {
			ended += n
		}
	}
	if len(l.clients) != 3 || ended != 3 {
		t.Errorf("%d clients logged in; causes: %v", len(l.clients), l.causes)
	}
}

func TestGapPercentiles(t *testing.T) {
	var counts tally
	for gap, n := range map[time.Duration]int{33_350_000: 990, 80_010_000: 9, 7 * time.Second: 1} {
		for range n {
			counts.gaps.add(gap)
		}
	}
	if r := counts.report(1, 1); r.GapP99Ms != 33.4 || r.GapP999Ms != 80.1 || r.GapMaxMs != 7000 {
		t.Errorf("%+v", r)
	}
}

func TestBinaryLoadTestPlaysALargeArenaAndNoticesAJSONServer(t *testing.T) {
	for wire, errors := range map[string]int{"auto": 0, "json": 3} {
		url, _ := serveGame(t, transport.Config{Mode: "snake", ArenaSize: 4500, Wire: wire})
		report, err := LoadTest(t.Context(), LoadConfig{URL: url, Clients: 3, Wire: "binary", Duration: time.Second})
		if err != nil || report.Errors != errors || report.Updates == 0 {
			t.Errorf("%s: %v\n%v", wire, err, report)
		}
	}
}
