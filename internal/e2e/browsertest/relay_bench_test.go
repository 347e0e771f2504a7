package browsertest

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/tracing"
	"github.com/chromedp/chromedp"

	"tronio/ecs"
	"tronio/internal/net/dial"
	"tronio/internal/play/predict"
	"tronio/internal/wire"
	"tronio/internal/wire/datagram"
	"tronio/transport"
)

//go:embed testdata/rollbacks.js
var rollbacks string

// frameMilliseconds is a frame at 60 Hz.
const frameMilliseconds = 1000.0 / 60

// BenchmarkRollback times rolling a party of 8 back by 15 ticks and playing them again, once a
// frame, from 17 s to 20 s into a round. People ride in spirals, which lays a wall on every tick.
// The time is the CPU time of the page's thread, which other programs on the machine hardly change.
func BenchmarkRollback(b *testing.B) {
	for _, people := range []int{8, 1} {
		b.Run(fmt.Sprintf("people=%d/bots=%d", people, 8-people), func(b *testing.B) {
			var times, alive, walls []float64
			for b.Loop() {
				for _, sample := range sampleRollbacks(b, people) {
					times = append(times, sample.Milliseconds)
					alive = append(alive, sample.Alive)
					walls = append(walls, sample.Walls)
				}
			}
			slices.Sort(times)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(times), "ms/rollback")
			b.ReportMetric(median(times)/frameMilliseconds, "frames/rollback")
			b.ReportMetric(times[len(times)*9/10]/frameMilliseconds, "p90-frames/rollback")
			b.ReportMetric(median(alive), "riders-alive")
			b.ReportMetric(median(walls), "walls")
		})
	}
}

type rollbackSample struct {
	Milliseconds, Alive, Walls float64
}

// sampleRollbacks plays rounds until one lasts long enough.
func sampleRollbacks(b *testing.B, people int) []rollbackSample {
	s := serveWith(b, transport.Config{Seed: new(uint64(1))})
	defer s.stop()
	// A purge would clear the walls, and frost would tighten the spirals.
	settings := fmt.Sprintf(`{"relay":true,"rounds":9,"maxPlayers":8,"bots":%d,"botLevel":"normal","purge":false,"frost":false}`, 8-people)
	p := open(b, s.url, small)
	code := p.createRoom(settings)
	p.wait(`sim.status === "ready"`)
	p.run(`seat.join({name: "Ada", room: %q})`, code)
	p.wait(`shown("#start")`)
	for i := 1; i < people; i++ {
		var startTick atomic.Int64
		game := s.joinNatively(b, code, fmt.Sprint("Rider ", i), func(message wire.Message) {
			if room, ok := message.(*wire.Room); ok && room.Phase == wire.PhaseCountdown {
				startTick.Store(room.EndsTick)
			}
		})
		go spiral(b.Context(), game, &startTick)
	}
	p.wait(`state.room.members.length === 8`)

	p.run(`void (%s)({ seat, sim, state }).then((samples) => (globalThis.samples = samples), (fault) => (globalThis.samples = String(fault)))`, strings.TrimSuffix(rollbacks, ";\n"))
	config := &tracing.TraceConfig{IncludedCategories: []string{"devtools.timeline"}, ExcludedCategories: []string{"*"}}
	p.do(call(tracing.Start, tracing.StartParams{TraceConfig: config}))
	p.run(`seat.send({type: "start"})`)
	for round := 1; !p.holds("globalThis.samples"); round++ {
		p.wait("globalThis.samples || state.room.round > %d", round)
	}
	p.screenshot(fmt.Sprint("rollback-", people))
	if !p.holds("Array.isArray(samples)") {
		b.Fatal(eval[string](p, "samples"))
	}
	samples := eval[[]rollbackSample](p, "samples")
	for i, milliseconds := range p.endTrace("timedRollback", len(samples)) {
		samples[i].Milliseconds = milliseconds
	}
	p.visit("about:blank")
	return samples
}

// endTrace returns the milliseconds of CPU that each of so many calls of a function took.
func (p *tab) endTrace(function string, calls int) (times []float64) {
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	batches := chromedp.Events(ctx, tracing.DataCollected)
	p.do(call(tracing.End, cdp.Empty{}))
	for batch, err := range batches {
		if err != nil {
			break
		}
		for _, text := range batch.Value {
			var event struct {
				Microseconds float64 `json:"tdur"`
				Args         struct{ Data struct{ FunctionName string } }
			}
			if json.Unmarshal(text, &event) == nil && event.Args.Data.FunctionName == function && event.Microseconds > 0 {
				times = append(times, event.Microseconds/1000)
			}
		}
		if len(times) == calls {
			return times
		}
	}
	p.t.Fatalf("the trace has the CPU time of %d calls of %s, not of %d", len(times), function, calls)
	return nil
}

// spiral steers as testdata/rollbacks.js does, until the context or the connection ends.
func spiral(ctx context.Context, game *dial.Game, startTick *atomic.Int64) {
	const firstRadius, spacing = 62, 20
	for ctx.Err() == nil {
		time.Sleep(100 * time.Millisecond)
		steer := wire.Request{Kind: wire.KindSteer}
		game.View(func(p *predict.Predictor, _ datagram.Status, _ float64) {
			own := p.Rider(p.Seats[0])
			if own == nil {
				return
			}
			speed := float64(p.Rules.PlayerSpeed)
			ridden := speed * float64(max(0, p.Tick-startTick.Load()))
			radius := math.Sqrt(firstRadius*firstRadius + spacing*ridden/math.Pi)
			steer.Steering = ecs.Steering{Aim: own.Heading() + ecs.HeadingOf(3), MaxTurn: uint16(ecs.HeadingOf(speed / radius))}
		})
		if game.Send(steer) != nil {
			return
		}
	}
}
