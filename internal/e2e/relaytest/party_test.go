package relaytest

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"tronio/ecs"
	"tronio/internal/game/setup"
	"tronio/internal/room"
	"tronio/internal/wire"
	"tronio/systems"
	"tronio/systems/builtin"
)

const (
	build  = "0123456789abcdef"
	second = ecs.TickRate
	tickMs = 1000.0 / ecs.TickRate
)

// party is a room and its clients.
type party struct {
	t       testing.TB
	config  room.Config
	room    *room.Room
	random  *rand.Rand
	ticks   int64
	clients []*client
	conns   room.ConnID

	events []room.Event
	// worlds counts those that the server has made.
	worlds int
	// hashes has the first that a client computed for each tick. agreeing and divergent count the later ones.
	hashes              map[int64]string
	agreeing, divergent int
}

// newParty returns an empty relay room with some settings, in JSON.
func newParty(t testing.TB, seed uint64, settings string) *party {
	t.Helper()
	change := wire.RoomChange{Relay: new(true), Strict: true}
	if err := json.Unmarshal([]byte(settings), &change); err != nil {
		t.Fatal(err)
	}
	checked, err := setup.Apply(builtin.Modes(), setup.Default(builtin.Modes()), &change)
	if err != nil {
		t.Fatal(err)
	}

	p := &party{t: t, random: rand.New(rand.NewPCG(seed, 7)), hashes: map[int64]string{}}
	serial := 0
	newID := func() string {
		serial++
		return "00000000-0000-4000-8000-" + strconv.Itoa(100_000_000_000+serial)
	}
	p.config = room.Config{
		Kind: room.Hosted, Code: "TEST", Settings: checked, Seed: seed, NewID: newID, NewToken: newID, Relays: room.RelaysFor(build),
		Instrument: func(*systems.Simulation) { p.worlds++ },
		Observe:    func(event room.Event) { p.events = append(p.events, event) },
	}
	p.room = room.New(p.config)
	return p
}

func (p *party) now() float64 { return float64(p.ticks) * tickMs }

func (p *party) time() time.Time { return time.UnixMilli(1e12 + int64(p.now())) }

// gather has some people join over links with a round trip, and waits until they are in.
func (p *party) gather(people int, roundTripMs float64) []*client {
	p.t.Helper()
	var joined []*client
	for range people {
		joined = append(joined, p.join(roundTripMs, wire.Request{}))
	}
	p.until("all are in", 5*second, func() bool {
		return !slices.ContainsFunc(joined, func(c *client) bool { return c.room == nil })
	})
	return joined
}

// start has the host start a match, and runs until its first round is on for the host.
func (p *party) start() {
	p.t.Helper()
	host := p.clients[0]
	host.send(wire.Request{Kind: wire.KindStart})
	p.until("the round starts", 6*second, func() bool { return host.room.Phase == wire.PhaseRound })
}

func (p *party) run(ticks int) {
	for range ticks {
		p.tick()
	}
}

// until runs until something holds, and returns the ticks that this took.
func (p *party) until(what string, limit int, holds func() bool) int {
	p.t.Helper()
	for ticks := range limit {
		if holds() {
			return ticks
		}
		p.tick()
	}
	p.t.Fatalf("after %d ticks, this does not hold: %s", limit, what)
	return limit
}

func (p *party) tick() {
	p.ticks++
	for _, c := range p.clients {
		for _, f := range c.up.take(p.now()) {
			p.receive(c, f)
		}
	}
	p.room.Tick(p.time())
	p.deliver()
	for _, c := range p.clients {
		c.act()
	}
}

func (p *party) receive(c *client, f frame) {
	request := f.request
	if f.bytes != nil {
		var problem *wire.Error
		if request, problem = wire.DecodeBinary(f.bytes); problem != nil {
			p.t.Fatal(problem.Message)
		}
	}
	p.room.Receive(c.conn, request)
}

func (p *party) deliver() {
	for _, send := range p.room.Flush() {
		for _, message := range send.Messages {
			f := p.encode(message)
			for _, c := range p.clients {
				if slices.Contains(send.To, c.conn) {
					c.down.put(p.now(), f)
				}
			}
		}
	}
}

func (p *party) encode(message wire.Message) frame {
	if packed, isBinary := message.(*wire.Binary); isBinary {
		return frame{bytes: bytes.Clone(packed.Bytes), isBinary: true}
	}
	text, err := json.Marshal(message)
	if err != nil {
		p.t.Fatal(err)
	}
	return frame{bytes: text}
}

func (p *party) noteHash(tick int64, hash string) {
	switch first, isKnown := p.hashes[tick]; {
	case !isKnown:
		p.hashes[tick] = hash
	case first == hash:
		p.agreeing++
	default:
		p.divergent++
	}
}

// restart saves the room, drops every connection, and brings the room back as another server would.
func (p *party) restart() {
	p.t.Helper()
	p.until("an update ends", 2, p.room.BetweenUpdates)
	saved := p.room.Save().Bytes()
	for _, c := range p.clients {
		c.drop()
	}
	peeked, err := room.Peek(builtin.Modes(), saved)
	if err != nil {
		p.t.Fatal(err)
	}
	p.config.Settings = peeked.Settings
	if p.room, err = room.Restore(p.config, saved, p.time()); err != nil {
		p.t.Fatal(err)
	}
}

func (p *party) eventsOf(kind room.EventKind) []room.Event {
	return slices.DeleteFunc(slices.Clone(p.events), func(event room.Event) bool { return event.Kind != kind })
}

// frame is one on a link. A client's request goes as it is, unless it has bytes.
type frame struct {
	due      float64
	bytes    []byte
	isBinary bool
	request  wire.Request
}

// link is one direction of a WebSocket: it delays frames, and keeps their order.
type link struct {
	delay, jitter float64 // These are in milliseconds.
	random        *rand.Rand
	frames        []frame
}

func (l *link) put(now float64, f frame) {
	f.due = now + l.delay + l.jitter*l.random.Float64()
	if len(l.frames) > 0 {
		f.due = max(f.due, l.frames[len(l.frames)-1].due)
	}
	l.frames = append(l.frames, f)
}

func (l *link) take(now float64) []frame {
	count := 0
	for count < len(l.frames) && l.frames[count].due <= now {
		count++
	}
	taken := l.frames[:count]
	l.frames = l.frames[count:]
	return taken
}
