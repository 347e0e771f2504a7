package profiling

import (
	"slices"
	"testing"
)

// BenchmarkDatagrams is the server's CPU for a plain UDP client against that for a binary
// WebSocket one, with 256 in arenas of 32. It reports the median of three alternating pairs.
func BenchmarkDatagrams(b *testing.B) {
	const clients, pairs = 256, 3
	r := newRig(b)
	measure := func(wire string) float64 {
		cost := r.measure(r.server(), clients, "--wire="+wire)
		if !cost.held() {
			b.Fatalf("the load was not carried:\n%v", &cost.LoadReport)
		}
		return cost.cpuPerUpdate
	}
	median := func(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

	for b.Loop() {
		var udp, socket, ratios []float64
		for i := range pairs {
			udp = append(udp, measure(wireUDP))
			socket = append(socket, measure(wireBinary))
			ratios = append(ratios, udp[i]/socket[i])
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(median(udp), "udp-cpu-ns/update")
		b.ReportMetric(median(socket), "websocket-cpu-ns/update")
		b.ReportMetric(median(ratios), "udp/websocket")
	}
}
