package predict

import (
	"fmt"
	"math"
	"testing"

	"tronio/ecs"
	"tronio/internal/room"
	"tronio/internal/wire"
	"tronio/systems"
)

// wander plays like a restless person: a new aim on most frames, moves, and respawns.
func (g *session) wander() {
	var swerve int
	g.onFrame = func() {
		switch roll := g.random.IntN(100); {
		case !g.alive():
			g.send(wire.Request{Kind: wire.KindRespawn})
		case roll < 5:
			swerve = g.random.IntN(1600) - 800
		case roll < 7:
			g.send(wire.Request{Kind: wire.KindAction, Action: ecs.Action(1 + roll%2)})
		case roll < 70:
			g.steer(g.me.heading() + ecs.Heading(swerve))
		}
	}
}

// corrected returns the share of the own rider's ticks that needed a correction in a minute.
func corrected(t testing.TB, seed uint64, mode string) float64 {
	g := newGame(t, seed, room.Hosted, mode, 3, 150, 20)
	g.wander()
	for range 6 {
		g.send(wire.Request{Kind: wire.KindStart})
		g.run(10_000)
	}
	if g.stats.Compared < 100 || len(g.stats.Checks) != checksKept {
		t.Fatalf("%s: %+v proves little", mode, g.stats)
	}
	return float64(g.stats.Corrected) / float64(g.stats.Compared)
}

func TestUnderOnePercentOfOwnTicksAreCorrectedAt150ms(t *testing.T) {
	t.Parallel()
	for _, mode := range systems.Cycles().Names() { // on_foot_test.go has the same for Knockout.
		if share := (corrected(t, 1, mode) + corrected(t, 2, mode)) / 2; share >= 0.01 {
			t.Errorf("%s: %.2f%%", mode, 100*share)
		}
	}
}

func TestTurnShowsOnTheNextFrame(t *testing.T) {
	g := newGame(t, 1, room.DropIn, "classic", 0, 150, 20)
	g.run(500)
	for i := range 40 { // at every phase of a frame and of a tick
		g.run(23)
		before, frames := g.me, 0
		g.steer(before.heading() + ecs.Heading(2000-i%2*4000))
		for g.onFrame = func() { frames++ }; frames == 0; {
			g.run(1)
		}
		if g.me.Angle == before.Angle || !g.alive() {
			t.Fatalf("turn %d: %+v, then %+v", i, before, g.me)
		}
	}
}

// survivesLateTurn rides round three sides of a box, and back at the wall that it laid
// first. It turns away at once, on the last frame that shows 3 ticks before the crash.
func survivesLateTurn(t testing.TB, seed uint64, rtt float64, predicts bool) bool {
	g := newGame(t, seed, room.DropIn, "classic", 0, rtt, min(rtt/2, 20))
	g.run(500)
	turn := func(by ecs.Heading) {
		g.send(wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: g.me.heading() + by}})
	}
	g.steer(ecs.HeadingOf(math.Atan2(float64(2000-g.me.Y), float64(2000-g.me.X)))) // away from the border
	g.run(3000)
	wall := ecs.Segment{A: g.me.at().Ahead(g.me.heading(), -700), B: g.me.at()}
	for _, milliseconds := range []float64{900, 900, 300} {
		turn(1 << 14)
		g.run(milliseconds)
	}
	if !g.alive() {
		t.Fatalf("seed %d did not get as far as the wall", seed)
	}
	g.unstamped = !predicts
	g.onFrame = func() {
		seen := g.me.at()
		if !predicts { // 100 ms behind the updates, of which the latest is a tick old
			me := g.Rider(g.Me)
			seen = me.Open.B.Ahead(me.Heading(), -5*(6-1))
		}
		if wall.Distance(ecs.Segment{A: seen, B: seen}) < 10+(3+1)*5 {
			turn(1 << 14)
			g.onFrame = nil
		}
	}
	g.run(1200)
	return g.alive() && g.onFrame == nil
}

func survival(t testing.TB, rtt float64, predicts bool, trials uint64) float64 {
	survived := 0
	for seed := range trials {
		if survivesLateTurn(t, seed, rtt, predicts) {
			survived++
		}
	}
	return float64(survived) / float64(trials)
}

var delays = []float64{0, 75, 150, 250}

func TestTurnThreeTicksBeforeAWallSurvives(t *testing.T) {
	t.Parallel()
	for _, rtt := range delays {
		if with, without := survival(t, rtt, true, 100), survival(t, rtt, false, 5); with < 0.99 || without > 0.5 {
			t.Errorf("%g ms: %g survive, and %g without prediction", rtt, with, without)
		}
	}
}

// recovery returns the milliseconds from a step in the delay to the last correction.
func recovery(t testing.TB, seed uint64) (last float64) {
	g := newGame(t, seed, room.DropIn, "classic", 0, 50, 5)
	g.wander()
	g.run(5000 + 250*g.random.Float64())
	g.rtt = 200
	for began := g.now; g.now < began+6000; {
		before := g.stats.Corrected
		g.run(10)
		if g.stats.Corrected > before {
			last = g.now - began
		}
	}
	return last
}

func TestCorrectionsEndWithinTwoSecondsOfAStepInTheDelay(t *testing.T) {
	var worst float64
	for seed := range uint64(10) {
		worst = max(worst, recovery(t, seed))
	}
	if worst == 0 || worst > 2000 {
		t.Errorf("the last came after %g ms", worst)
	}
}

func TestLeadComesBackDownAfterAStall(t *testing.T) {
	g := newGame(t, 1, room.DropIn, "classic", 0, 50, 0)
	g.run(2000)
	usual := g.stats.Lead
	g.rtt = 1500
	g.run(20)
	g.rtt = 50
	g.run(9000)
	if usual > 7 || math.Abs(g.stats.Lead-usual) > 2.5 {
		t.Errorf("the lead was %g ticks, and is %g", usual, g.stats.Lead)
	}
}

func TestOthersAreDrawnWithoutJumpsAndJoinedToTheirTrails(t *testing.T) {
	g := newGame(t, 1, room.DropIn, "classic", 8, 150, 20)
	g.run(1000)
	last, offsets := map[string]Pose{}, 0
	g.onFrame = func() {
		for _, pose := range g.poses {
			rider := g.Rider(pose.ID)
			if before, ok := last[pose.ID]; ok && rider.Alive() && before.at().Distance(pose.at()) > 16 {
				t.Fatalf("%+v, then %+v", before, pose)
			}
			if n := len(pose.Laid); n > 0 && (wire.SegmentOf(pose.Laid).A != rider.Open.B || wire.SegmentOf(pose.Laid[n-4:]).B != pose.at()) {
				t.Fatalf("%+v does not start at %v", pose, rider.Open.B)
			}
			last[pose.ID] = pose
			if len(pose.Laid) == 0 {
				delete(last, pose.ID)
			} else if g.drawn[pose.ID].offset.Distance(ecs.Point{}) > 16 {
				offsets++
			}
		}
	}
	g.run(20_000)
	if offsets < 100 {
		t.Errorf("%d large corrections prove little", offsets)
	}
	if left := systems.CorrectionLeft(1); math.Abs(left-0.5) > 0.01 {
		t.Errorf("%g is left after a half-life", left)
	}
}

func TestArenaAndPageThatAreYearsOldDrawAsNewOnesDo(t *testing.T) {
	draw := func(tick int64, now float64) Pose {
		p, me := New(nil), wire.Full{Brief: wire.Brief{ID: "a", X: 500, Y: 500, State: wire.Alive}, OpenX: 500, OpenY: 500}
		p.Take([]wire.Message{
			&wire.Login{Player: me}, &wire.Settings{Rules: rulesOf(ecs.Classic())},
			&wire.Spawn{Tick: tick, Player: me}, &wire.Pong{Tick: tick + 3, Time: now},
		}, nil, now)
		p.Sending(wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: 1 << 14}}, now+5)
		ahead, _ := p.Ahead(now + 55)
		return p.Poses(ahead)[0]
	}
	if young, old := draw(2, 1000), draw(1<<32, 1e11); young.Y < 510 || young.at().Distance(old.at()) > 0.001 {
		t.Errorf("%+v, and years on %+v", young, old)
	}
}

// BenchmarkPrediction takes the figures that the tests above only bound.
func BenchmarkPrediction(b *testing.B) {
	for b.Loop() {
		b.ReportMetric(0, "ns/op")
		for _, mode := range systems.Cycles().Names() {
			var sum float64
			for seed := range uint64(20) {
				sum += corrected(b, seed, mode)
			}
			b.ReportMetric(100*sum/20, mode+"-corrected-%")
		}
		for _, rtt := range delays {
			b.ReportMetric(100*survival(b, rtt, true, 500), fmt.Sprint("survive-", rtt, "ms-%"))
			b.ReportMetric(100*survival(b, rtt, false, 100), fmt.Sprint("unpredicted-survive-", rtt, "ms-%"))
		}
		var worst float64
		for seed := range uint64(100) {
			worst = max(worst, recovery(b, seed))
		}
		b.ReportMetric(worst, "worst-recovery-ms")
	}
}
