package browsertest

import (
	_ "embed"
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"tronio/transport"
)

//go:embed testdata/netcode.js
var netcode string

// small keeps software drawing from limiting the frame rate.
var small = chromedp.EmulateViewport(320, 240)

// rideDelayed plays alone in a classic arena, at a round trip in milliseconds.
func rideDelayed(t testing.TB, arenaSize, rtt, jitter int, predicts bool) (*tab, *delayer) {
	t.Helper()
	s := serveWith(t, transport.Config{ArenaSize: arenaSize, Seed: new(uint64(1))})
	link, status := s.delayed(t), "ready"
	if !predicts {
		s.noSim.Store(true)
		status = "failed"
	}
	p := open(t, link.url, small, unheld)
	p.expected = "403"
	p.wait("sim.status === %q", status)
	link.set(rtt, jitter)
	p.join("Ada")
	p.wait("state.lead > 0 === %t", predicts)
	p.do(chromedp.Evaluate[chromedp.Void](netcode, chromedp.EvalAwaitPromise))
	return p, link
}

func TestInputShowsOnTheNextFrameThroughADelay(t *testing.T) {
	t.Parallel()
	p, _ := rideDelayed(t, 4000, 200, 0, true)
	for _, phase := range []float64{0, 1.0 / 3, 2.0 / 3} {
		p.check("await netcode.turnInOneFrame(%g) > 0.3", phase)
	}
	p.check("seat.socket.rtt >= 200 && probe.sent.filter((m) => m.type === 'update').every((m) => m.tick > 0)")
}

// tally is so many out of so many, and the frame rate meanwhile.
type tally struct {
	Count float64 `json:"count"`
	Of    float64 `json:"of"`
	FPS   float64 `json:"fps"`
}

func (c tally) report(b *testing.B, share, whole string) {
	b.ReportMetric(100*c.Count/c.Of, share)
	b.ReportMetric(c.Of, whole)
	b.ReportMetric(c.FPS, "fps")
}

// BenchmarkPrediction takes in Chromium, through a proxy on loopback, the measures that
// package predict takes over a simulated link.
func BenchmarkPrediction(b *testing.B) {
	measure := func(name string, once func(*testing.B)) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				once(b)
			}
			b.ReportMetric(0, "ns/op")
		})
	}
	measure("Turn", func(b *testing.B) {
		p, _ := rideDelayed(b, 4000, 150, 20, true)
		frames := eval[[]float64](p, "await netcode.framesToTurn(16)")
		b.ReportMetric(slices.Max(frames), "most-frames")
	})
	measure("Corrections", func(b *testing.B) {
		p, _ := rideDelayed(b, 4000, 150, 20, true)
		eval[tally](p, "await netcode.corrections(15000)").report(b, "%corrected", "updates")
	})
	measure("DelayStep", func(b *testing.B) {
		p, link := rideDelayed(b, 4000, 50, 0, true)
		p.run("await netcode.corrections(1000)")
		link.set(200, 0)
		b.ReportMetric(eval[float64](p, "await netcode.lastCorrection(4000)"), "ms-to-last-correction")
	})
	rtts := []int{0, 75, 150, 250}
	for _, rtt := range rtts {
		measure(fmt.Sprintf("LateTurn/rtt=%d", rtt), func(b *testing.B) {
			p, _ := rideDelayed(b, 1000, rtt, min(rtt/2, 20), true)
			eval[tally](p, "await netcode.lateTurns(10000)").report(b, "%survived", "turns")
		})
	}
	// Here a turn costs a life and a new ride to the border, so the four run side by side.
	measure("LateTurnUnpredicted", func(b *testing.B) {
		var tabs []*tab
		for _, rtt := range rtts {
			p, _ := rideDelayed(b, 500, rtt, min(rtt/2, 20), false)
			p.run("void (globalThis.turns = netcode.lateTurns(18000))")
			tabs = append(tabs, p)
		}
		for i, p := range tabs {
			eval[tally](p, "await turns").report(b, fmt.Sprintf("%%survived@%dms", rtts[i]), fmt.Sprintf("turns@%dms", rtts[i]))
		}
	})
}
