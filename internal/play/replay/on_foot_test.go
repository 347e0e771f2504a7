package replay

import (
	"math"
	"slices"
	"testing"

	"tronio/ecs"
	"tronio/internal/room"
	"tronio/internal/wire"
	"tronio/systems/knockout"
)

// brawl records a match of Knockout for at most some seconds. The client runs round the middle,
// jumps and swings, with a camera that never rests.
func brawl(t testing.TB, bots, rounds, seconds int) *session {
	s := newSession(t, room.Hosted, knockout.Mode, 0, bots, wire.BinaryVersion)
	s.room.Receive(s.conn, wire.Request{Kind: wire.KindConfigure, Change: &wire.RoomChange{Rounds: &rounds}})
	s.do(wire.KindStart)
	presses := []ecs.Action{ecs.Jump, ecs.Fire, ecs.Heavy, ecs.Fire}
	for tick := range seconds * ecs.TickRate {
		if me := s.live.Rider(s.live.Me); me != nil {
			middle := float64(s.live.Rules.ArenaSize / 2)
			toMiddle := math.Atan2(middle-float64(me.Y), middle-float64(me.X)) / (2 * math.Pi)
			aim := ecs.Heading(int((toMiddle + 0.17) * (1 << 16)))
			s.room.Receive(s.conn, wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: aim, Throttle: 160}})
			s.Look(true, uint32((toMiddle+1)*orbitSteps), uint32(2700+100*math.Sin(float64(tick)/50)))
		}
		if tick%45 == 0 {
			s.room.Receive(s.conn, wire.Request{Kind: wire.KindAction, Action: presses[tick/45%len(presses)]})
		}
		s.tick()
		if tick%90 == 0 {
			s.collect()
		}
	}
	s.finish()
	return s
}

func BenchmarkKnockoutReplaySize(b *testing.B) {
	for b.Loop() {
		s := brawl(b, 7, 9, 180)
		if seconds := s.ended[1].Seconds; seconds < 179 {
			b.Fatalf("the match took %g s", seconds)
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(len(s.files[1])), "7-bots-B")
	}
}

func TestMarkerOfAFallHasTheHitThatLedToIt(t *testing.T) {
	s := brawl(t, 7, 2, 60)
	info := open(t, s.files[1]).Info
	afterHits := 0
	for _, m := range info.Markers {
		if m.HitTick == 0 {
			continue
		}
		afterHits++
		isHit := func(e wire.Effect) bool { return e.Kind == "hit" || e.Kind == "bigHit" }
		if m.Kind != "kill" || m.Tick-m.HitTick > hitTicks || !slices.ContainsFunc(s.effects[m.HitTick], isHit) {
			t.Errorf("%+v, and the effects then were %+v", m, s.effects[m.HitTick])
		}
	}
	hasBigHit := slices.ContainsFunc(info.Markers, func(m Marker) bool { return m.Kind == "bigHit" })
	if afterHits < 3 || !hasBigHit || !info.OnFoot {
		t.Errorf("%d falls after hits in %+v", afterHits, info.Markers)
	}
}
