package transport

import (
	"context"
	"io"
	"net/http"
	"runtime/pprof"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"tronio/internal/measure/flame"
	"tronio/internal/operator"
)

// readingCounter is a MetricsMonitor whose one series counts how often it has been read.
type readingCounter struct {
	noMonitor
	readings atomic.Int64
}

func (c *readingCounter) Metrics() map[string]float64 {
	return map[string]float64{"readings": float64(c.readings.Add(1))}
}

func TestConsoleReadsTheMonitorsMetrics(t *testing.T) {
	var first, second, none operator.Metrics
	d := newDesk(t, Config{Monitor: new(readingCounter)})
	d.request("GET /api/metrics", "", &first)
	d.request("GET /api/metrics", "", &second)
	if first.Series["readings"] != 1 || second.Series["readings"] != 2 {
		t.Errorf("two readings gave %v and %v", first.Series, second.Series)
	}
	if !second.Started.Equal(first.Started) || second.ElapsedMs <= first.ElapsedMs {
		t.Errorf("the clock went from %+v to %+v", first, second)
	}

	status, _ := newDesk(t, Config{}).request("GET /api/metrics", "", &none)
	if status != http.StatusOK || none.Series != nil || none.Started.Equal(first.Started) {
		t.Errorf("another server, with no monitor, answered %d %+v", status, none)
	}
}

func TestConsoleTakesAProfile(t *testing.T) {
	d := newDesk(t, Config{})
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	go pprof.Do(ctx, pprof.Labels("system", "spinning"), spinUntilDone)

	var graph flame.Graph
	d.request("POST /api/profile", `{"seconds":0.5}`, &graph)
	if !slices.Contains(graph.Systems, "spinning") || !slices.Contains(graph.Functions, "transport.spinUntilDone") {
		t.Errorf("the profile has the systems %q and the functions %q", graph.Systems, graph.Functions)
	}
}

func spinUntilDone(ctx context.Context) {
	for ctx.Err() == nil {
		continue
	}
}

func TestConsoleRefusesAProfileThatItCannotTake(t *testing.T) {
	d := newDesk(t, Config{})
	for _, body := range []string{`{"seconds":0}`, `{"seconds":-1}`, `{"seconds":30.5}`, `{"seconds":"five"}`, `{"second":1}`} {
		d.refuses("bad_request", "POST /api/profile", "%s", body)
	}

	// With go test -cpuprofile this fails, and that profile is the other one.
	if pprof.StartCPUProfile(io.Discard) == nil {
		defer pprof.StopCPUProfile()
	}
	var got answer
	status, _ := d.request("POST /api/profile", "", &got)
	if status != http.StatusConflict || got.Code != "profiling" || !strings.Contains(got.Message, "Another CPU profile") {
		t.Errorf("during another profile it answered %d %+v", status, got)
	}
}
