package profiling

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"tronio/transport"
)

// metrics is the transport.Monitor. Rooms are not a label: they come and go by the
// thousand. A CPU profile tells them apart.
type metrics struct {
	registry *prometheus.Registry
	flight   *flight // nil if off

	tick   prometheus.Histogram
	system *prometheus.HistogramVec
	closes *prometheus.CounterVec

	late, dropped, updates, snapshots, resyncs, bytesOut, bytesIn prometheus.Counter
	rooms, sockets, players, bots, spectators, walls              prometheus.Gauge
}

func newMetrics() *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	auto := promauto.With(prometheus.WrapRegistererWithPrefix("tronio_", registry))
	counter := func(name, help string) prometheus.Counter {
		return auto.NewCounter(prometheus.CounterOpts{Name: name, Help: help})
	}
	gauge := func(name, help string) prometheus.Gauge {
		return auto.NewGauge(prometheus.GaugeOpts{Name: name, Help: help})
	}
	// Halvings of the tick period, from 1 µs, so that one bucket ends exactly at it.
	buckets := prometheus.ExponentialBuckets(tickPeriod.Seconds()/(1<<14), 2, 18)
	return &metrics{
		registry: registry,
		tick: auto.NewHistogram(prometheus.HistogramOpts{
			Name: "tick_seconds", Help: "Time of one room's tick, with its encoding and writing.", Buckets: buckets,
		}),
		system: auto.NewHistogramVec(prometheus.HistogramOpts{
			Name: "system_seconds", Help: "Time of one system, or other stage, in one tick.", Buckets: buckets,
		}, []string{"system"}),
		closes:     auto.NewCounterVec(prometheus.CounterOpts{Name: "closes_total", Help: "Sockets closed."}, []string{"reason"}),
		late:       counter("ticks_late_total", "Ticks that started when the next was already due."),
		dropped:    counter("ticks_dropped_total", "Ticks given up after a stall."),
		updates:    counter("updates_total", "Updates sent, one for each client."),
		snapshots:  counter("snapshots_total", "Snapshots sent, one for each client."),
		resyncs:    counter("resyncs_total", "Snapshots for clients that fell behind or asked."),
		bytesOut:   counter("sent_bytes_total", "Bytes that rooms sent, with WebSocket framing."),
		bytesIn:    counter("received_bytes_total", "Bytes of the requests that rooms received."),
		rooms:      gauge("rooms", "Rooms running."),
		sockets:    gauge("sockets", "WebSockets open."),
		players:    gauge("players", "People with a seat."),
		bots:       gauge("bots", "Bots playing."),
		spectators: gauge("spectators", "People watching."),
		walls:      gauge("walls", "Finished walls."),
	}
}

func (m *metrics) SocketOpened() { m.sockets.Inc() }

func (m *metrics) SocketClosed(reason string) {
	m.closes.WithLabelValues(reason).Inc()
	m.sockets.Dec()
}

func (m *metrics) RoomOpened(name string) transport.RoomMonitor {
	m.rooms.Inc()
	return &roomMetrics{metrics: m, name: name}
}

type roomMetrics struct {
	*metrics
	name   string
	stages []prometheus.Observer // in the order of TickReport.Stages
	counts [4]int                // this room's part of the gauges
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
			r.stages = append(r.stages, r.system.WithLabelValues(report.Stages[i]))
		}
		r.stages[i].Observe(spent.Seconds())
		total += spent
	}
	r.tick.Observe(total.Seconds())
	if report.Late >= tickPeriod {
		r.late.Inc()
	}
	if r.flight != nil {
		r.flight.tickEnded(r.name, report.Late+total)
	}
}

func (r *roomMetrics) Closed() {
	r.setCounts([4]int{})
	r.rooms.Dec()
}

func (r *roomMetrics) setCounts(counts [4]int) {
	for i, gauge := range [4]prometheus.Gauge{r.players, r.bots, r.spectators, r.walls} {
		add(gauge, counts[i]-r.counts[i])
	}
	r.counts = counts
}

// add skips zeros, since every room shares the metric's cache line.
func add(metric interface{ Add(float64) }, n int) {
	if n != 0 {
		metric.Add(float64(n))
	}
}
