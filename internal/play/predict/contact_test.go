package predict

import (
	"fmt"
	"testing"

	"tronio/ecs"
	"tronio/internal/room"
	"tronio/internal/wire"
	"tronio/systems"
)

// riderAt returns a living rider with no open wall. It faces right and rides 5 units a tick.
func riderAt(id string, x, y float32, walls ...float32) wire.Full {
	return wire.Full{Brief: wire.Brief{ID: id, X: x, Y: y, State: wire.Alive}, OpenX: x, OpenY: y, Walls: walls}
}

// arenaOf returns the first rider's predictor, on tick 0.
func arenaOf(rules ecs.Settings, riders ...wire.Full) *Predictor {
	p := New(nil)
	messages := []wire.Message{&wire.Login{Player: riders[0]}, &wire.Settings{Rules: rulesOf(rules)}}
	for _, rider := range riders {
		messages = append(messages, &wire.Spawn{Player: rider})
	}
	p.Take(messages, nil, 0)
	return p
}

func TestRiderWaitsOnlyWhereTheServerWouldStopIt(t *testing.T) {
	// In 40 ticks the rider goes from x = 500 to 700, unless a wall at 600 stops it at 595.
	const stopped, free = 595, 700
	me := riderAt("me", 500, 500, 100, 500, 500, 500)
	with := func(powers ...wire.Power) wire.Full {
		rider := me
		rider.Powers = powers
		return rider
	}
	fence := riderAt("other", 600, 900, 600, 400, 600, 900)
	wreck, open := fence, riderAt("other", 600, 900)
	wreck.State = wire.Dead
	open.OpenY = 400
	// A snake's tail moves as fast as its head, and the rider arrives after 95 units.
	snakeFrom := func(tailY float32) wire.Full {
		snake := riderAt("other", 600, 900, 600, tailY, 600, 450, 600, 450, 600, 900)
		snake.Score = uint32(900 - tailY)
		return snake
	}
	crossing := riderAt("other", 600, 450)
	crossing.Angle = float32(ecs.Heading(1 << 14).Radians())

	classic, party, snake := ecs.Classic(), ecs.Party(4), ecs.Snake()
	for name, c := range map[string]struct {
		rules     ecs.Settings
		me, other wire.Full
		want      float32
	}{
		"a finished wall":                 {classic, me, fence, stopped},
		"an open wall":                    {classic, me, open, stopped},
		"a wreck's wall":                  {classic, me, wreck, stopped},
		"a wall that is only expected":    {classic, me, crossing, free},
		"a jump over it":                  {party, with(wire.Power{Name: "jumpUntil", Number: 25}), fence, free},
		"a jump that lands on it":         {party, with(wire.Power{Name: "jumpUntil", Number: 20}), fence, 600},
		"a hammer":                        {party, with(holding("hammer", 99)...), fence, free},
		"a hammer that runs out":          {party, with(holding("hammer", 10)...), fence, stopped},
		"a tail that will have gone":      {snake, me, snakeFrom(430), free},
		"a tail that will still be there": {snake, me, snakeFrom(380), stopped},
	} {
		if pose := arenaOf(c.rules, c.me, c.other).Poses(40)[0]; pose.X != c.want {
			t.Errorf("%s: it is drawn at %g, want %g", name, pose.X, c.want)
		}
	}
}

func TestRiderWaitsWhereTheFloorFallsUnderIt(t *testing.T) {
	p := arenaOf(ecs.Party(4), riderAt("me", 500, 150))
	p.Edge = ecs.Edge{Safe: 100, Warned: 200, FallsAt: 10}
	if pose := p.Poses(40)[0]; pose.X != 550 {
		t.Errorf("it is drawn at %g", pose.X)
	}
}

func TestOtherRidersWaitAtAWallToo(t *testing.T) {
	p := arenaOf(ecs.Classic(), riderAt("me", 600, 900, 600, 400, 600, 900), riderAt("other", 500, 500))
	if pose := p.Poses(40)[1]; pose.X != 595 {
		t.Errorf("it is drawn at %g", pose.X)
	}
}

func TestCrashOnASlowLinkIsDrawnWhereTheServerWillPutIt(t *testing.T) {
	for name, ride := range map[string]func(g *session){
		"the border": func(*session) {},
		"a tight circle": func(g *session) {
			g.steer(g.me.heading() + 1<<14)
		},
		"a wide circle": func(g *session) {
			g.steer(g.me.heading() + 1000)
		},
	} {
		g := newGame(t, 1, room.DropIn, "classic", 0, 500, 0)
		g.run(2000)
		var drawn []ecs.Point
		g.onFrame = func() {
			ride(g)
			drawn = append(drawn, g.me.at())
		}
		for g.alive() {
			g.run(10)
		}
		// The server's word is a round trip of 30 frames late, and only that ends the life.
		contact := g.Rider(g.Me).Open.B
		g.run(100)
		for _, at := range drawn[len(drawn)-30:] {
			if at.Distance(contact) > 1 { // A last turn leaves a small offset.
				t.Fatalf("%s: it crashed at %v, and was drawn at %v", name, contact, at)
			}
		}
	}
}

// BenchmarkFrame predicts 32 riders 12 ticks ahead, among trails of some length.
func BenchmarkFrame(b *testing.B) {
	for _, wallsEach := range []int{0, 100, 1000} {
		b.Run(fmt.Sprint(32*wallsEach, "-walls"), func(b *testing.B) {
			rules := ecs.Classic()
			rules.ArenaSize = 4000
			var riders []wire.Full
			for i := range 32 {
				x, y := float32(100+3*wallsEach), float32(100+100*i)
				rider := riderAt(fmt.Sprint(i), x, y)
				for from := float32(100); from < x; from += 3 {
					rider.Walls = append(rider.Walls, from, y, from+3, y)
				}
				riders = append(riders, rider)
			}
			p := arenaOf(rules, riders...)
			for b.Loop() {
				p.Poses(12)
			}
		})
	}
}

// rulesOf returns what a server tells its clients of a preset.
func rulesOf(preset ecs.Settings) wire.Rules {
	w, err := ecs.NewWorld(preset, 1)
	if err != nil {
		panic(err)
	}
	return wire.RulesOf(systems.New(w))
}

func holding(pickup string, until float64) wire.Powers {
	return wire.Powers{{Name: "holds", Item: pickup}, {Name: "holdsUntil", Number: until}}
}
