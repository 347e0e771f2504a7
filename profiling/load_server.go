package profiling

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"tronio/internal/measure/promtext"
	"tronio/internal/net/dial"
)

const (
	scrapeLimit     = 5 * time.Second
	maxMetricsBytes = 8 << 20
)

// serverMeter is one reading of the server's metrics. The zero value stands for none.
type serverMeter struct {
	at                           time.Time
	cpuSeconds, updates, sockets float64
}

// metricsURL returns the address of /metrics, given a port or any address on the admin listener.
// It drops the token in a console's address, which /metrics does not need.
func metricsURL(typed string) (string, error) {
	address := strings.TrimSpace(typed)
	if port, err := strconv.Atoi(strings.TrimPrefix(address, ":")); err == nil {
		address = fmt.Sprint("127.0.0.1:", port)
	}
	address, err := dial.SocketURL(address)
	if err != nil {
		return "", wrong("Admin", "must be an address such as 127.0.0.1:6060")
	}
	socket, err := url.Parse(address)
	if err != nil {
		return "", err
	}
	return strings.Replace(socket.Scheme, "ws", "http", 1) + "://" + socket.Host + "/metrics", nil
}

// awaitServer gives a server that has just been started time to listen, and tries its metrics.
func (l *load) awaitServer(ctx context.Context) error {
	deadline := time.Now().Add(l.config.Patience)
	patiently := func(try func() error) error {
		for {
			err := try()
			network, isNetwork := errors.AsType[*net.OpError](err)
			if !isNetwork || network.Op != "dial" || time.Now().After(deadline) || ctx.Err() != nil {
				return err
			}
			time.Sleep(50 * time.Millisecond)
		}
	}

	if l.config.Patience > 0 {
		_ = patiently(func() error { return l.knock(ctx) }) // The clients report a server that is not there.
	}
	if l.config.Admin == "" {
		return nil
	}
	err := patiently(func() error {
		_, err := l.scrape(ctx)
		return err
	})
	if err != nil {
		return wrong("Admin", "must be the server's admin address: %v", err)
	}
	return nil
}

// knock opens a connection to the game's port, and closes it.
func (l *load) knock(ctx context.Context) error {
	socket, err := url.Parse(l.config.URL)
	if err != nil {
		return err
	}
	port := cmp.Or(socket.Port(), map[string]string{"ws": "80", "wss": "443"}[socket.Scheme])
	dialer := net.Dialer{Timeout: l.config.Patience}
	conn, err := dialer.DialContext(ctx, "tcp", net.JoinHostPort(socket.Hostname(), port))
	if err != nil {
		return err
	}
	return conn.Close()
}

func (l *load) scrape(ctx context.Context) (serverMeter, error) {
	// A test that is interrupted still takes its last reading.
	request, err := http.NewRequestWithContext(context.WithoutCancel(ctx), http.MethodGet, l.config.Admin, nil)
	if err != nil {
		return serverMeter{}, err
	}
	web := http.Client{
		Transport:     &http.Transport{DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Timeout:       scrapeLimit,
	}
	response, err := web.Do(request)
	if err != nil {
		return serverMeter{}, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return serverMeter{}, fmt.Errorf("%s answers with status %d", l.config.Admin, response.StatusCode)
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxMetricsBytes))
	if err != nil {
		return serverMeter{}, err
	}

	const cpu, updates, sockets = "process_cpu_seconds_total", "tronio_updates_total", "tronio_sockets"
	values := promtext.Parse(string(body))
	for _, name := range []string{updates, sockets, cpu} {
		if _, has := values[name]; !has {
			return serverMeter{}, fmt.Errorf("%s has no %s", l.config.Admin, name)
		}
	}
	return serverMeter{at: time.Now(), cpuSeconds: values[cpu], updates: values[updates], sockets: values[sockets]}, nil
}

// meterServer reads the metrics, if the config says where. A failure counts as an error of the test.
func (l *load) meterServer(ctx context.Context) serverMeter {
	if l.config.Admin == "" {
		return serverMeter{}
	}
	meter, err := l.scrape(ctx)
	if err != nil {
		l.fail("reading the metrics", err)
	}
	return meter
}

// checkAdmin returns an error if the metrics cannot be those of the server that has the clients.
func (l *load) checkAdmin(ctx context.Context) error {
	meter := l.meterServer(ctx)
	connected := 0
	for _, c := range l.clients {
		if !c.gone.Load() {
			connected++
		}
	}
	if !meter.at.IsZero() && meter.sockets < float64(connected) {
		return wrong("Admin", "belongs to another server: %s counts %.0f sockets, and the load test has %d open",
			l.config.Admin, meter.sockets, connected)
	}
	return nil
}

func (r *LoadReport) addServerCost(before, after serverMeter) {
	updates := after.updates - before.updates
	if before.at.IsZero() || updates <= 0 {
		return
	}
	cpuSeconds := after.cpuSeconds - before.cpuSeconds
	r.ServerCores = cpuSeconds / after.at.Sub(before.at).Seconds()
	r.ServerCPUNsPerUpdate = cpuSeconds * 1e9 / updates
}
