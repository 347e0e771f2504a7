package predict

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"tronio/ecs"
	"tronio/internal/game/setup"
	"tronio/internal/room"
	"tronio/internal/wire"
	"tronio/internal/wire/wirejson"
	"tronio/systems/builtin"
)

// session is a room and one player's predictor, joined by a simulated link and stepped a
// millisecond at a time. The page's clock and frames are out of step with the room's.
type session struct {
	*Predictor
	t      testing.TB
	room   *room.Room
	random *rand.Rand

	rtt, jitter float64 // each way takes half the round trip, give or take the jitter
	up          []parcel[wire.Request]
	down        []parcel[frame]
	unstamped   bool // it sends inputs as a page with no prediction does
	noBehind    bool // Its actions do not say how old its news is.
	received    int  // These are bytes, with WebSocket framing.

	now, nextTick, nextFrame, nextPing float64
	me                                 Pose   // as of the latest frame
	poses                              []Pose // likewise
	onFrame                            func()
	onTick                             func()             // It is called before each of the room's ticks.
	onUpdate                           func(*wire.Update) // It is called once the predictor has taken one.
}

type parcel[T any] struct {
	due      float64
	contents T
}

type frame struct {
	data   []byte
	binary bool
}

func newGame(t testing.TB, seed uint64, kind room.Kind, mode string, bots int, rtt, jitter float64) *session {
	return newGameWith(t, seed, kind, mode, bots, rtt, jitter, wire.Request{})
}

func newGameWith(t testing.TB, seed uint64, kind room.Kind, mode string, bots int, rtt, jitter float64, login wire.Request) *session {
	serial := 0
	next := func() string { serial++; return fmt.Sprint("x", serial) }
	modes := builtin.Modes()
	for i, builtin := range modes {
		modes[i] = builtin.WithEveryRule()
	}
	settings := setup.Default(modes)
	settings.Mode = mode
	settings.Bots = bots
	if !modes.Find(mode).FullCatalog().OnFoot {
		settings.ArenaSize = 4000
	}
	g := &session{
		Predictor: New(wirejson.Unmarshal), t: t, random: rand.New(rand.NewPCG(seed, 0)), rtt: rtt, jitter: jitter,
		room: room.New(room.Config{Kind: kind, Modes: modes, Settings: settings, Seed: seed, NewID: next, NewToken: next}),
	}
	g.now = 5000 + 1000*g.random.Float64()
	g.nextTick, g.nextFrame, g.nextPing = g.now, g.now+16*g.random.Float64(), g.now
	login.Binary = int(seed%2) * wire.BinaryVersion
	g.room.Join(1, login)
	return g
}

// post keeps the order, as TCP does.
func post[T any](g *session, queue []parcel[T], contents T) []parcel[T] {
	due := g.now + max(0, g.rtt/2+g.jitter*(2*g.random.Float64()-1))
	if n := len(queue); n > 0 {
		due = max(due, queue[n-1].due)
	}
	return append(queue, parcel[T]{due, contents})
}

func (g *session) send(request wire.Request) {
	if !g.unstamped || request.Kind == wire.KindPing {
		request = g.Sending(request, g.now)
	}
	if g.noBehind {
		request.Behind = 0
	}
	g.up = post(g, g.up, request)
}

// steer turns as the page does, by 18° a tick.
func (g *session) steer(aim ecs.Heading) {
	g.send(wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: aim, MaxTurn: 3277}})
}

func (g *session) run(milliseconds float64) {
	for end := g.now + milliseconds; g.now < end; g.now++ {
		for ; len(g.up) > 0 && g.up[0].due <= g.now; g.up = g.up[1:] {
			g.room.Receive(1, g.up[0].contents)
		}
		g.flush()
		if g.now >= g.nextTick {
			g.nextTick += 1000.0 / ecs.TickRate
			if g.onTick != nil {
				g.onTick()
			}
			g.room.Tick(time.Time{})
			g.flush()
		}
		for ; len(g.down) > 0 && g.down[0].due <= g.now; g.down = g.down[1:] {
			g.hear(g.down[0].contents)
		}
		if g.now >= g.nextPing {
			g.nextPing += 250
			g.send(wire.Request{Kind: wire.KindPing, Time: g.now})
		}
		if g.now >= g.nextFrame {
			g.nextFrame += 1000 / 59.94
			g.draw()
		}
	}
}

func (g *session) hear(f frame) {
	g.received += 2 + len(f.data)
	if len(f.data) > 125 {
		g.received += 2
	}
	messages, err := g.Read(f.data, f.binary, g.now)
	if err != nil {
		g.t.Fatal(err)
	}
	for _, message := range messages {
		if update, ok := message.(*wire.Update); ok && g.onUpdate != nil {
			g.onUpdate(update)
		}
	}
}

func (g *session) flush() {
	for _, send := range g.room.Flush() {
		if !slices.Contains(send.To, 1) {
			continue
		}
		for _, message := range send.Messages {
			var f frame
			if packed, ok := message.(*wire.Binary); ok {
				f = frame{append(f.data, packed.Bytes...), true}
			} else {
				wirejson.Append(&f.data, message)
			}
			g.down = post(g, g.down, f)
		}
	}
}

func (g *session) draw() {
	tick, known := g.Ahead(g.now)
	if !known {
		return
	}
	g.poses = g.Poses(tick)
	for _, pose := range g.poses {
		if pose.ID == g.Me {
			g.me = pose
		}
	}
	if g.onFrame != nil {
		g.onFrame()
	}
}

func (g *session) alive() bool { return g.Rider(g.Me) != nil && g.Rider(g.Me).Alive() }

func (p Pose) at() ecs.Point { return ecs.Point{X: p.X, Y: p.Y} }

func (p Pose) heading() ecs.Heading { return ecs.HeadingOf(float64(p.Angle)) }
