package profiling

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"tronio/internal/net/dial"
)

const (
	maxLoadClients  = 20_000
	maxLoadDuration = time.Hour
	// joinLimit bounds the time for all clients to connect and log in.
	joinLimit = 30 * time.Second
	// joiners is how many clients connect at once.
	joiners = 32
)

// The values of LoadConfig.Wire.
const wireJSON, wireBinary, wireUDP = "json", "binary", "udp"

// LoadConfig describes a load test.
type LoadConfig struct {
	// URL is the server's socket, or its page.
	URL string
	// Password is the server's, if it has one.
	Password string
	// Clients is the number of connections, from 1 to 20,000.
	Clients int
	// WarmUp is the time to play before measuring, and Duration the time to
	// measure. Each is at most an hour.
	WarmUp, Duration time.Duration
	// Wire is "json", the default, "binary" or "udp". With "udp" every client keeps a whole
	// copy of its arena, and with "binary" one in eight. A checksum that does not match is
	// then an error.
	Wire string
	// Progress, if set, gets a line each second.
	Progress io.Writer
}

// LoadReport is what the clients saw while they measured.
type LoadReport struct {
	// Clients is the number that logged in.
	Clients                int     `json:"clients"`
	Seconds                float64 `json:"seconds"`
	Updates                int64   `json:"updates"`
	UpdatesPerClientSecond float64 `json:"updatesPerClientSecond"`
	InputsPerClientSecond  float64 `json:"inputsPerClientSecond"`
	// BytesPerClientSecond covers all messages received, with WebSocket framing.
	BytesPerClientSecond float64 `json:"bytesPerClientSecond"`
	// DatagramShare is the share of those bytes that came as datagrams, from 0 to 1.
	DatagramShare float64 `json:"datagramShare"`
	// The gaps are between one client's updates, to 0.1 ms. 33.3 is perfect.
	GapP99Ms  float64 `json:"gapP99Ms"`
	GapP999Ms float64 `json:"gapP999Ms"`
	GapMaxMs  float64 `json:"gapMaxMs"`
	Deaths    int64   `json:"deaths"`
	// Resyncs counts the times that a client fell behind and was sent a snapshot.
	Resyncs int64 `json:"resyncs"`
	// Errors counts, over the whole run, the connections that failed, ended early
	// or fell silent, and the error messages. Causes has the count of each kind.
	Errors int            `json:"errors"`
	Causes map[string]int `json:"causes,omitempty"`
}

// load is a load test under way.
type load struct {
	config  LoadConfig
	began   time.Time
	clients []*loadClient
	readers sync.WaitGroup
	ending  atomic.Bool

	tally atomic.Pointer[tally] // replaced when measuring starts and ends

	mu     sync.Mutex
	causes map[string]int
}

// LoadTest plays with real WebSocket clients that steer as in the brawl scenario,
// send 30 inputs a second and respawn. It returns an error only for a wrong config:
// what went wrong in the run is in the report. If ctx ends, it reports early.
func LoadTest(ctx context.Context, config LoadConfig) (*LoadReport, error) {
	var err error
	config.URL, err = dial.SocketURL(config.URL)
	switch {
	case err != nil:
		return nil, wrong("URL", "%v", err)
	case !slices.Contains([]string{"", wireJSON, wireBinary, wireUDP}, config.Wire):
		return nil, wrong("Wire", "must be json, binary or udp, not %q", config.Wire)
	case config.Wire == wireUDP && strings.HasPrefix(config.URL, "wss:"):
		return nil, wrong("Wire", "cannot be udp with an https address, since plain datagrams are not encrypted")
	case config.Clients < 1 || config.Clients > maxLoadClients:
		return nil, wrong("Clients", "must be from 1 to %d, not %d", maxLoadClients, config.Clients)
	case config.Duration <= 0 || config.Duration > maxLoadDuration:
		return nil, wrong("Duration", "must be above 0 and at most %v, not %v", maxLoadDuration, config.Duration)
	case config.WarmUp < 0 || config.WarmUp > maxLoadDuration:
		return nil, wrong("WarmUp", "must be from 0 to %v, not %v", maxLoadDuration, config.WarmUp)
	}
	l := &load{config: config, began: time.Now(), causes: map[string]int{}}
	l.tally.Store(new(tally))

	// Whatever the server does, every socket is cut by this deadline.
	sockets, cut := context.WithTimeout(context.WithoutCancel(ctx), joinLimit+config.WarmUp+config.Duration+5*time.Second)
	defer l.readers.Wait()
	defer cut()
	l.join(ctx, sockets)
	var report LoadReport
	if len(l.clients) > 0 {
		report = l.play(ctx)
	}
	l.ending.Store(true)
	for _, c := range l.clients {
		c.Close()
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	report.Clients = len(l.clients)
	report.Causes = maps.Clone(l.causes)
	for _, n := range l.causes {
		report.Errors += n
	}
	return &report, nil
}

// join connects the clients, a few at a time.
func (l *load) join(ctx, sockets context.Context) {
	ctx, cancel := context.WithTimeout(ctx, joinLimit)
	defer cancel()
	l.progress("connecting %d clients to %s", l.config.Clients, l.config.URL)
	all := make([]*loadClient, l.config.Clients)
	var workers sync.WaitGroup
	for first := range joiners {
		workers.Go(func() {
			for i := first; i < len(all); i += joiners {
				all[i] = l.connect(ctx, sockets, i)
			}
		})
	}
	workers.Wait()
	l.clients = slices.DeleteFunc(all, func(c *loadClient) bool { return c == nil })
}

func (l *load) play(ctx context.Context) LoadReport {
	steering, stop := context.WithCancel(ctx)
	defer stop()
	l.readers.Go(func() { l.steer(steering) })

	l.wait(ctx, "warming up", l.config.WarmUp)
	measured := new(tally)
	began := time.Now()
	l.tally.Store(measured)
	l.wait(ctx, "measuring", l.config.Duration)
	l.tally.Store(new(tally))
	seconds := time.Since(began).Seconds()
	for _, c := range l.clients {
		c.finish(measured)
	}
	return measured.report(len(l.clients), seconds)
}

// wait lets a phase pass, with a line of progress each second.
func (l *load) wait(ctx context.Context, phase string, length time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, length)
	defer cancel()
	second := time.NewTicker(time.Second)
	defer second.Stop()
	t := l.tally.Load()
	for elapsed, clients := 1, float64(len(l.clients)); ; elapsed++ {
		updates := t.updates.Load()
		bytes := t.bytes.Load()
		select {
		case <-ctx.Done():
			return
		case <-second.C:
			l.progress("%s %3ds of %v: %.1f updates/s and %.1f KB/s a client", phase, elapsed, length,
				float64(t.updates.Load()-updates)/clients, float64(t.bytes.Load()-bytes)/clients/1e3)
		}
	}
}

func (l *load) progress(format string, args ...any) {
	if l.config.Progress != nil {
		_, _ = fmt.Fprintf(l.config.Progress, format+"\n", args...) // the test goes on unwatched
	}
}

// String returns the report as lines of text.
func (r *LoadReport) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "clients  %d for %.1f s\n", r.Clients, r.Seconds)
	fmt.Fprintf(&b, "updates  %.2f a second and client, %d in all\n", r.UpdatesPerClientSecond, r.Updates)
	fmt.Fprintf(&b, "inputs   %.2f a second and client\n", r.InputsPerClientSecond)
	fmt.Fprintf(&b, "bytes    %.1f KB a second and client\n", r.BytesPerClientSecond/1e3)
	if r.DatagramShare > 0 {
		fmt.Fprintf(&b, "         %.1f%% of them as datagrams\n", 100*r.DatagramShare)
	}
	fmt.Fprintf(&b, "gaps     99%% within %.1f ms, 99.9%% within %.1f ms, the longest %.1f ms\n", r.GapP99Ms, r.GapP999Ms, r.GapMaxMs)
	fmt.Fprintf(&b, "deaths   %d\nresyncs  %d\nerrors   %d\n", r.Deaths, r.Resyncs, r.Errors)
	for _, cause := range slices.Sorted(maps.Keys(r.Causes)) {
		fmt.Fprintf(&b, "  %d × %s\n", r.Causes[cause], cause)
	}
	return b.String()
}
