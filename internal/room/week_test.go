package room

import (
	"runtime"
	"testing"
	"time"

	"tronio/ecs"
	"tronio/internal/wire"
	"tronio/systems/builtin"
)

const weekTicks = 7 * 24 * 60 * 60 * ecs.TickRate

// longPlay is a room with a player on the binary codec, who is always ready, and three bots.
// In snake it is alone and never dies, so its trail's numbers and distances grow all the while.
type longPlay struct {
	*hall
	lapping *ecs.Rider
}

func newLongPlay(t testing.TB, mode string, firstTick int64) *longPlay {
	kind, bots := DropIn, 3
	switch {
	case builtin.Modes().Find(mode).InRounds():
		kind = Quick
	case mode == "snake":
		bots = 0
	}
	p := &longPlay{hall: newHall(t, 1, kind, func(s *wire.RoomSettings) { s.Mode, s.Bots, s.BotLevel = mode, bots, "easy" })}
	p.world().Tick = firstTick
	p.enter(wire.Request{Binary: wire.BinaryVersion})
	p.run(2)
	if mode == "snake" {
		p.lapping = p.world().Rider(0)
	}
	return p
}

// play runs some seconds. Every checksum is checked on the way, and the whole copy at the end.
func (p *longPlay) play(seconds int) {
	for range seconds {
		p.Receive(1, wire.Request{Kind: wire.KindRespawn})
		if p.config.Kind != DropIn && !p.playing() {
			p.Receive(1, wire.Request{Kind: wire.KindReady, Ready: true})
		}
		for range ecs.TickRate {
			p.steer()
			p.tick()
		}
	}
	for _, peer := range p.peers {
		p.check(peer)
	}
}

// steer has the snake go round the middle of the arena, at a length too short to meet its tail.
func (p *longPlay) steer() {
	r := p.lapping
	if r == nil {
		return
	}
	const radius = 400
	p.lengthen(r, 1000)
	head, middle := r.Head(), ecs.Point{X: 1000, Y: 1000}
	aim, nearest := r.Heading, 1e9
	for _, turn := range [3]ecs.Heading{100, 800, 1<<16 - 800} {
		if miss := head.Ahead(r.Heading+turn, 60).Distance(middle) - radius; miss*miss < nearest {
			aim, nearest = r.Heading+turn, miss*miss
		}
	}
	p.Receive(1, wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: aim}, Stamped: true, Tick: p.world().Tick + 1})
}

// checkPrecision measures the snake's body, which is cut by distances from its spawn.
func (p *longPlay) checkPrecision() {
	open := p.world().OpenWall(p.lapping)
	length := open.A.Distance(open.B)
	for _, wall := range p.world().Walls(0) {
		length += wall.A.Distance(wall.B)
	}
	if miss := length - (p.lapping.Ridden - p.lapping.Tail); miss*miss > 1e-4 || length < 900 {
		p.t.Errorf("after %.0f units, a snake of %.3f is off by %g", p.lapping.Ridden, length, miss)
	}
}

func TestPlayGoesOnAcrossTheTicksWhereNumbersRunOut(t *testing.T) {
	t.Parallel()
	// The ends of float32's integers, of int32 and uint32 milliseconds, and of int32 and uint32.
	for _, edge := range []int64{1 << 24, 1 << 31 * ecs.TickRate / 1000, 1 << 32 * ecs.TickRate / 1000, 1 << 31, 1 << 32} {
		for _, mode := range builtin.Modes().Names() {
			p := newLongPlay(t, mode, edge&^1-6*ecs.TickRate)
			p.play(5)
			json := p.enter(wire.Request{Spectate: true})
			p.play(3)
			hasRidden := p.world().WallCount() > 0 || p.arena().Catalog().OnFoot && p.world().Rider(0).Age > 0
			if p.peers[1].Checked.Tick <= edge || json.Checked.Tick <= edge || !hasRidden {
				t.Errorf("%s across tick %d: checked %+v and %+v, with %d walls", mode, edge, p.peers[1].Checked, json.Checked, p.world().WallCount())
			}
		}
	}
}

// BenchmarkWeek plays every tick of a week in one arena of each mode.
func BenchmarkWeek(b *testing.B) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / 1e6
	}
	for _, mode := range builtin.Modes().Names() {
		b.Run(mode, func(b *testing.B) {
			p, afterAnHour := newLongPlay(b, mode, 0), 0.0
			for minute := 1; p.world().Tick < weekTicks; minute++ {
				p.play(60)
				if minute == 60 {
					afterAnHour = heap()
				}
			}
			grown := heap() - afterAnHour
			p.enter(wire.Request{Spectate: true})
			p.enter(wire.Request{Spectate: true, Binary: wire.BinaryVersion})
			p.play(5)
			if mode == "snake" {
				p.checkPrecision()
				b.ReportMetric(float64(p.world().NextWall(0)), "walls-in-one-life")
				if age := time.Duration(p.lapping.Age) * time.Second / ecs.TickRate; age < 6*24*time.Hour {
					b.Errorf("the snake is only %v old", age)
				}
			}
			b.ReportMetric(grown, "heap-MB-grown")
			if grown > 1 {
				b.Errorf("the heap grew by %.1f MB", grown)
			}
			b.ReportMetric(float64(p.world().Tick), "ticks")
		})
	}
}
