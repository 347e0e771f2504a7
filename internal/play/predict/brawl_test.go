package predict

import (
	"fmt"
	"math"
	"testing"

	"tronio/ecs"
	"tronio/internal/room"
	"tronio/internal/wire"
)

// brawl is a game of Knockout between the predictor's player, at 150 ms ± 20, and rivals who have no delay.
type brawl struct {
	*session
	own    brawler
	rivals []brawler
}

// brawler plays like a busy person: the mouse never rests, the keys change three times a second, and
// some button is pressed about as often.
type brawler struct {
	// buttons are those that it picks from.
	buttons []ecs.Action
	// pounces is set if it presses only when a rival is near, and then soon.
	pounces bool
	// stray is how far from its target it runs, and still is set while it holds no key.
	stray ecs.Heading
	still bool
}

var (
	everyButton = []ecs.Action{ecs.Jump, ecs.Jump, ecs.Dash, ecs.Fire, ecs.Fire, ecs.Heavy}
	dodges      = []ecs.Action{ecs.Jump, ecs.Dash}
	middle      = ecs.Point{X: 800, Y: 800}
)

// newBrawl returns one whose first countdown is under way. Nobody moves until play is called.
func newBrawl(t testing.TB, seed uint64, people, bots int) *brawl {
	b := &brawl{session: newGame(t, seed, room.Hosted, "knockout", bots, 150, 20), rivals: make([]brawler, people-1)}
	for i := range b.rivals {
		b.room.Join(rivalConn(i), wire.Request{Name: fmt.Sprint("Rival ", i)})
	}
	b.run(600)
	b.send(wire.Request{Kind: wire.KindStart})
	b.run(400)
	if !b.Rules.Catalog.OnFoot || len(b.Riders) != people+bots {
		t.Fatalf("%d riders play %s", len(b.Riders), b.Rules.Catalog.Name)
	}
	return b
}

func rivalConn(i int) room.ConnID { return room.ConnID(2 + i) }

// play sets everybody going. The predictor's player goes by what it draws.
func (b *brawl) play(own, rivals []ecs.Action) {
	b.own.buttons = own
	b.onFrame = b.playOwn
	b.onTick = func() {
		for i := range b.rivals {
			b.rivals[i].buttons = rivals
			if rider := b.Rider(b.rivalID(i)); rider != nil {
				b.decide(&b.rivals[i], rider.ID, rider.Open.B, func(r wire.Request) { b.room.Receive(rivalConn(i), r) })
			}
		}
	}
}

func (b *brawl) playOwn() { b.decide(&b.own, b.Me, b.me.at(), b.send) }

func (b *brawl) rivalID(i int) string {
	for _, rider := range b.Riders {
		if rider.Name == fmt.Sprint("Rival ", i) {
			return rider.ID
		}
	}
	return ""
}

// decide makes a sixtieth of a second's inputs.
func (b *brawl) decide(who *brawler, id string, at ecs.Point, send func(wire.Request)) {
	if b.random.IntN(20) == 0 {
		who.stray = ecs.Heading(b.random.IntN(7)-3) << 13
		who.still = b.random.IntN(8) == 0
	}
	target := b.nearestTo(id, at)
	steering := ecs.Steering{Aim: towards(at, target) + ecs.Heading(b.random.IntN(400)), Throttle: ecs.FullThrottle}
	presses := b.random.IntN(20) == 0
	if who.pounces {
		presses = at.Distance(target) < 140 && b.random.IntN(4) == 0
	}
	button := who.buttons[b.random.IntN(len(who.buttons))]
	switch {
	case at.Distance(middle) > 200:
		steering.Aim = towards(at, middle) + ecs.Heading(b.random.IntN(400))
	case presses && button >= ecs.Fire:
	case who.still:
		steering.Throttle = 0
	default:
		steering.Aim += who.stray
	}

	send(wire.Request{Kind: wire.KindSteer, Steering: steering})
	if presses {
		send(wire.Request{Kind: wire.KindAction, Action: button})
	}
}

// nearestTo returns where the nearest living rival of some rider is drawn.
func (b *brawl) nearestTo(id string, at ecs.Point) ecs.Point {
	nearest := middle
	least := math.Inf(1)
	for _, pose := range b.poses {
		rider := b.Rider(pose.ID)
		if distance := at.Distance(pose.at()); pose.ID != id && rider != nil && rider.Alive() && distance < least {
			nearest = pose.at()
			least = distance
		}
	}
	return nearest
}

// runMatches is run, but starts another match whenever one is over.
func (b *brawl) runMatches(seconds int) {
	for range seconds / 5 {
		b.run(5000)
		b.send(wire.Request{Kind: wire.KindStart})
	}
}

func towards(from, to ecs.Point) ecs.Heading {
	return ecs.HeadingOf(math.Atan2(float64(to.Y-from.Y), float64(to.X-from.X)))
}

// tally counts cases, and those of them in which something held.
type tally struct{ of, held int }

func (t *tally) add(holds bool) {
	t.of++
	if holds {
		t.held++
	}
}

func (t tally) percent() float64 { return 100 * float64(t.held) / float64(t.of) }

func (t tally) String() string { return fmt.Sprintf("%d of %d (%.2f%%)", t.held, t.of, t.percent()) }
