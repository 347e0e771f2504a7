package profiling

import (
	"cmp"
	"context"
	"fmt"
	"io"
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
	// RoomSettings, if set, is the JSON of POST /api/rooms. The clients then play in as
	// many such rooms as they fill, and not in the drop-in arenas. In a relay room every
	// client runs the whole game, whatever the Wire.
	RoomSettings string
	// Admin, if set, is the address of the server's /metrics, for its CPU time.
	Admin string
	// Patience is how long to wait for a server that does not listen yet.
	Patience time.Duration
	// Progress, if set, gets a line each second.
	Progress io.Writer
}

// load is a load test under way.
type load struct {
	config  LoadConfig
	began   time.Time
	clients []*loadClient
	rooms   roomMaker
	readers sync.WaitGroup
	ending  atomic.Bool
	// relayed is set once a room has asked for a simulation. All later clients then run the game.
	relayed atomic.Bool

	// sockets bounds the life of every connection, whatever the server does.
	sockets      context.Context
	cutSockets   context.CancelFunc
	stopSteering context.CancelFunc

	tally atomic.Pointer[tally] // It is replaced when measuring starts and ends.

	mu        sync.Mutex
	causes    map[string]int
	exhausted bool // This process has run out of files or ports.
}

// LoadTest plays with real WebSocket clients that steer as in the brawl scenario,
// send 30 inputs a second and respawn. It returns an error only for a wrong config:
// what went wrong in the run is in the report's Failure. If ctx ends, it reports early.
func LoadTest(ctx context.Context, config LoadConfig) (*LoadReport, error) {
	l, err := newLoad(ctx, config, 1)
	if err != nil {
		return nil, err
	}
	defer l.close()

	if err := l.grow(ctx, config.Clients); err != nil {
		return nil, err
	}
	return l.measure(ctx), nil
}

// check returns the config in its tidy form.
func (config LoadConfig) check() (LoadConfig, error) {
	var err error
	config.URL, err = dial.SocketURL(config.URL)
	switch {
	case err != nil:
		return config, wrong("URL", "%v", err)
	case !slices.Contains([]string{"", wireJSON, wireBinary, wireUDP}, config.Wire):
		return config, wrong("Wire", "must be json, binary or udp, not %q", config.Wire)
	case config.Wire == wireUDP && strings.HasPrefix(config.URL, "wss:"):
		return config, wrong("Wire", "cannot be udp with an https address, since plain datagrams are not encrypted")
	case config.Clients < 1 || config.Clients > maxLoadClients:
		return config, wrong("Clients", "must be from 1 to %d, not %d", maxLoadClients, config.Clients)
	case config.Duration <= 0 || config.Duration > maxLoadDuration:
		return config, wrong("Duration", "must be above 0 and at most %v, not %v", maxLoadDuration, config.Duration)
	case config.WarmUp < 0 || config.WarmUp > maxLoadDuration:
		return config, wrong("WarmUp", "must be from 0 to %v, not %v", maxLoadDuration, config.WarmUp)
	case config.RoomSettings != "" && dial.RoomCode(config.URL) != "":
		return config, wrong("RoomSettings", "makes new rooms, so the address cannot have a room code")
	case config.Admin != "":
		config.Admin, err = metricsURL(config.Admin)
	}
	return config, err
}

// newLoad prepares a test that measures at most some number of times.
func newLoad(ctx context.Context, config LoadConfig, measurements int) (*load, error) {
	config, err := config.check()
	if err != nil {
		return nil, err
	}
	l := &load{config: config, began: time.Now(), causes: map[string]int{}, stopSteering: func() {}}
	l.tally.Store(new(tally))
	l.rooms.settings, err = readRoomSettings(config.RoomSettings)
	if err != nil {
		return nil, err
	}
	if err := l.awaitServer(ctx); err != nil {
		return nil, err
	}

	longest := joinLimit + startLimit + config.WarmUp + config.Duration + 3*scrapeLimit + 5*time.Second
	l.sockets, l.cutSockets = context.WithTimeout(context.WithoutCancel(ctx), time.Duration(measurements)*longest)
	return l, nil
}

func (l *load) close() {
	l.ending.Store(true)
	l.stopSteering()
	for _, c := range l.clients {
		c.Close()
	}
	l.cutSockets()
	l.readers.Wait()
}

// grow adds clients, and returns once all of them play and have warmed up.
func (l *load) grow(ctx context.Context, more int) error {
	before := len(l.clients)
	if err := l.join(ctx, more); err != nil || len(l.clients) == before {
		return err
	}
	if err := l.checkAdmin(ctx); err != nil {
		return err
	}

	l.stopSteering()
	steering, stop := context.WithCancel(ctx)
	l.stopSteering = stop
	clients := l.clients
	l.readers.Go(func() { l.steer(steering, clients) })

	l.awaitRounds(ctx)
	l.wait(ctx, "warming up", l.config.WarmUp)
	return nil
}

// join connects more clients, a few at a time.
func (l *load) join(ctx context.Context, more int) error {
	ctx, cancel := context.WithTimeout(ctx, joinLimit)
	defer cancel()
	l.progress("connecting %d clients to %s", more, l.config.URL)
	places, err := l.findPlaces(ctx, more)
	if err != nil {
		return err
	}

	joined := make([]*loadClient, len(places))
	var workers sync.WaitGroup
	for first := range joiners {
		workers.Go(func() {
			for i := first; i < len(places); i += joiners {
				joined[i] = l.connect(ctx, places[i], len(l.clients)+i)
			}
		})
	}
	workers.Wait()
	l.clients = append(l.clients, slices.DeleteFunc(joined, func(c *loadClient) bool { return c == nil })...)
	return nil
}

// measure counts what the clients see for the config's Duration.
func (l *load) measure(ctx context.Context) *LoadReport {
	report := new(LoadReport)
	if len(l.clients) > 0 {
		before := l.meterServer(ctx)
		measured := new(tally)
		began := time.Now()
		l.tally.Store(measured)
		l.wait(ctx, "measuring", l.config.Duration)
		l.tally.Store(new(tally))
		seconds := time.Since(began).Seconds()
		after := l.meterServer(ctx)

		l.awaitFirstUpdates(ctx, began)
		for _, c := range l.clients {
			c.finish(measured)
		}
		*report = measured.report(len(l.clients), seconds)
		report.addServerCost(before, after)
	}

	report.Clients = len(l.clients)
	report.Causes, report.Errors = l.errorsSoFar()
	var lobbyFailure string
	report.Rooms, lobbyFailure = l.reviewRooms()
	report.Failure = cmp.Or(report.errorFailure(l.config.URL), lobbyFailure, report.inputFailure())
	return report
}

// wait lets a phase pass, with a line of progress each second.
func (l *load) wait(ctx context.Context, phase string, length time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, length)
	defer cancel()
	second := time.NewTicker(time.Second)
	defer second.Stop()
	t := l.tally.Load()
	clients := float64(len(l.clients))
	for elapsed := 1; ; elapsed++ {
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
		_, _ = fmt.Fprintf(l.config.Progress, format+"\n", args...) // If this fails, the test goes on unwatched.
	}
}
