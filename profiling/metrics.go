package profiling

import (
	"fmt"
	"maps"
	"net/http"
	"strings"
	"time"

	// Prometheus's own client imports expvar, which puts the command line on http.DefaultServeMux.
	prom "github.com/VictoriaMetrics/metrics"

	"tronio/internal/measure/promtext"
	"tronio/transport"
)

// tickBuckets are halvings of the tick period, from 1 µs, so that one bucket ends exactly at it.
var tickBuckets = prom.ExponentialBuckets(tickPeriod.Seconds()/(1<<14), 2, 18)

// metrics is the transport.Monitor. docs/monitoring.md says what each means. Rooms are not a
// label: they come and go by the thousand. A CPU profile tells them apart.
type metrics struct {
	set    *prom.Set
	flight *flight // It is nil without a flight recorder.

	tick *prom.PrometheusHistogram

	late, dropped, updates, snapshots, resyncs, bytesOut, bytesIn *prom.Counter
	rooms, sockets, players, bots, spectators, walls              *prom.Gauge
	load, botsLimited, busy                                       *prom.Gauge
}

// closeReasons have a series from the start, since Prometheus sees no rise in a counter's first value.
var closeReasons = []string{
	"client", "lost", "stalled", "silent", "no_login", "busy", "flood", "protocol", "dismissed", "moved", "full", "fault", "shutdown",
}

func closesSeries(reason string) string { return fmt.Sprintf("tronio_closes_total{reason=%q}", reason) }

func newMetrics() *metrics {
	prom.ExposeMetadata(true) // Scrapers tell a counter from a gauge by its TYPE line.
	set := prom.NewSet()
	set.RegisterMetricsWriter(prom.WriteProcessMetrics)
	set.RegisterMetricsWriter(prom.WriteFDMetrics)
	for _, reason := range closeReasons {
		set.NewCounter(closesSeries(reason))
	}

	counter := func(name string) *prom.Counter { return set.NewCounter("tronio_" + name) }
	gauge := func(name string) *prom.Gauge { return set.NewGauge("tronio_"+name, nil) }
	return &metrics{
		set:  set,
		tick: set.NewPrometheusHistogramExt("tronio_tick_seconds", tickBuckets),

		late:      counter("ticks_late_total"),
		dropped:   counter("ticks_dropped_total"),
		updates:   counter("updates_total"),
		snapshots: counter("snapshots_total"),
		resyncs:   counter("resyncs_total"),
		bytesOut:  counter("sent_bytes_total"),
		bytesIn:   counter("received_bytes_total"),

		rooms:      gauge("rooms"),
		sockets:    gauge("sockets"),
		players:    gauge("players"),
		bots:       gauge("bots"),
		spectators: gauge("spectators"),
		walls:      gauge("walls"),

		load:        gauge("load"),
		botsLimited: gauge("bots_limited"),
		busy:        gauge("busy"),
	}
}

func (m *metrics) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	m.set.WritePrometheus(w)
}

var _ transport.MetricsMonitor = (*metrics)(nil)

func (m *metrics) Metrics() map[string]float64 {
	var text strings.Builder
	m.set.WritePrometheus(&text)
	series := promtext.Parse(text.String())
	maps.DeleteFunc(series, func(name string, _ float64) bool {
		return !strings.HasPrefix(name, "tronio_") || strings.Contains(name, "_bucket{")
	})
	return series
}

func (m *metrics) LoadSampled(report transport.LoadReport) {
	value := map[bool]float64{true: 1}
	m.load.Set(report.Load)
	m.botsLimited.Set(value[report.BotsLimited])
	m.busy.Set(value[report.Busy])
}

func (m *metrics) SocketOpened() { m.sockets.Inc() }

func (m *metrics) SocketClosed(reason string) {
	m.set.GetOrCreateCounter(closesSeries(reason)).Inc()
	m.sockets.Dec()
}

func (m *metrics) RoomOpened(name string) transport.RoomMonitor {
	m.rooms.Inc()
	return &roomMetrics{metrics: m, name: name}
}

type roomMetrics struct {
	*metrics
	name   string
	stages []*prom.PrometheusHistogram // They are in the order of TickReport.Stages.
	counts [4]int                      // These are this room's part of the gauges, in the order of setCounts.
}

func (r *roomMetrics) Ticked(report *transport.TickReport) {
	r.setCounts([4]int{report.Players, report.Bots, report.Spectators, report.Walls})
	add(r.dropped, report.Dropped)
	add(r.updates, report.Updates)
	add(r.snapshots, report.Snapshots)
	add(r.resyncs, report.Resyncs)
	add(r.bytesOut, report.BytesOut)
	add(r.bytesIn, report.BytesIn)
	if !report.Simulated {
		return
	}
	var total time.Duration
	for i, spent := range report.Spent {
		if i == len(r.stages) {
			name := fmt.Sprintf("tronio_system_seconds{system=%q}", report.Stages[i])
			r.stages = append(r.stages, r.set.GetOrCreatePrometheusHistogramExt(name, tickBuckets))
		}
		r.stages[i].Update(spent.Seconds())
		total += spent
	}
	r.tick.Update(total.Seconds())
	if report.Late >= tickPeriod {
		r.late.Inc()
	}
	if r.flight != nil {
		r.flight.tickEnded(r.name, time.Duration(report.Dropped)*tickPeriod+report.Ended)
	}
}

func (r *roomMetrics) Closed() {
	r.setCounts([4]int{})
	r.rooms.Dec()
}

func (r *roomMetrics) setCounts(counts [4]int) {
	for i, gauge := range [4]*prom.Gauge{r.players, r.bots, r.spectators, r.walls} {
		if counts[i] != r.counts[i] {
			gauge.Add(float64(counts[i] - r.counts[i]))
		}
	}
	r.counts = counts
}

// add skips zeros, since every room shares the metric's cache line.
func add(counter *prom.Counter, n int) {
	if n != 0 {
		counter.Add(n)
	}
}
