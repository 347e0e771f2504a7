package datagram

import (
	"bytes"
	"encoding/json"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"

	"tronio/ecs"
	"tronio/internal/game/setup"
	"tronio/internal/play/replica"
	"tronio/internal/room"
	"tronio/internal/wire"
	"tronio/systems/builtin"
)

// network is a room and one client, joined by a simulated socket and a path that
// misbehaves, and stepped a millisecond at a time.
type network struct {
	t        testing.TB
	random   *rand.Rand
	now      float64
	nextTick float64

	room     *room.Room
	dealer   dealer
	server   *Server
	client   *Client
	down, up direction
	copy     *replica.Replica
	truth    *replica.Replica         // fed straight from the room
	states   map[string]wire.Checksum // of each rider in truth, by ID and tick

	sent, received []ecs.Heading // the client's inputs
	updatedAt      []float64
	behind, ahead  int // riders listed as behind, and others in the same updates
	checks, pongs  int
}

// dealer puts plain messages into lanes as a feed does, so that a test can have both forms.
type dealer struct {
	encoder wire.Encoder
	lanes   *wire.Lanes
	frames  wire.LaneFrames
}

func (d *dealer) deal(messages []wire.Message) []wire.Message {
	rest := slices.DeleteFunc(slices.Clone(messages), func(m wire.Message) bool {
		_, isSettings := m.(*wire.Settings)
		if isSettings {
			d.lanes = d.encoder.NewLanes()
		}
		return isSettings || wire.Carries(m)
	})
	if len(rest) == len(messages) {
		return messages
	}
	d.encoder.Observe(messages...)
	d.lanes.Deal(&d.frames, messages...)
	return append(rest, &d.frames)
}

// direction is a Carrier.
type direction struct {
	*network
	delay, jitter, loss, repeats float64
	blocked                      bool // the WebSocket takes nothing
	flying                       []flight
	lastReliable                 float64
	datagrams, reliables, most   int
}

type flight struct {
	due      float64
	packet   []byte
	reliable bool
}

func (d *direction) Datagram(packet []byte) {
	d.datagrams, d.most = d.datagrams+1, max(d.most, len(packet))
	for again := true; again; again = d.random.Float64() < d.repeats {
		if d.random.Float64() >= d.loss {
			d.flying = append(d.flying, flight{d.now + d.delay + d.jitter*d.random.Float64(), bytes.Clone(packet), false})
		}
	}
}

func (d *direction) Reliable(packet []byte) bool {
	if !d.blocked {
		d.reliables, d.lastReliable = d.reliables+1, max(d.lastReliable, d.now+d.delay+3*d.jitter*d.random.Float64())
		d.flying = append(d.flying, flight{d.lastReliable, bytes.Clone(packet), true})
	}
	return !d.blocked
}

func (d *direction) land(each func(flight) error) {
	d.flying = slices.DeleteFunc(d.flying, func(f flight) bool {
		if f.due <= d.now {
			if err := each(f); err != nil {
				d.t.Fatal(err)
			}
		}
		return f.due <= d.now
	})
}

// newNetwork numbers its datagrams so that they wrap within a few seconds.
func newNetwork(t testing.TB, kind room.Kind, mode string, size, bots int) *network {
	ids := rand.NewChaCha8([32]byte{})
	newID := func() string { return uuid.Must(uuid.NewRandomFromReader(ids)).String() }
	settings := setup.Default(builtin.Modes())
	settings.Mode, settings.ArenaSize, settings.Bots, settings.BotLevel = mode, size, bots, "easy"
	n := &network{
		t: t, random: rand.New(rand.NewPCG(1, 0)), room: room.New(room.Config{Kind: kind, Settings: settings, Seed: 1, NewID: newID, NewToken: newID}),
		server: NewServer(math.MaxUint32 - 100), client: NewClient(math.MaxUint32-100, json.Unmarshal),
		copy: replica.New(nil), truth: replica.New(nil), states: map[string]wire.Checksum{},
	}
	n.down, n.up = direction{network: n, delay: 30}, direction{network: n, delay: 30}
	n.room.Join(1, wire.Request{})
	return n
}

// age numbers the lanes' entries as if the connection were years old.
func (n *network) age() {
	for _, lanes := range [][]lane{n.server.link.out, n.server.link.in, n.client.link.out, n.client.link.in} {
		for i := range lanes {
			lanes[i].first, lanes[i].end = math.MaxUint32-100, math.MaxUint32-100
		}
	}
}

func (n *network) both(change func(*direction)) { change(&n.down); change(&n.up) }

func (n *network) run(milliseconds float64) {
	for end := n.now + milliseconds; n.now < end; n.now++ {
		n.up.land(func(f flight) error { return n.server.Receive(f.packet, f.reliable, n.now, n.request) })
		if n.now >= n.nextTick {
			n.nextTick += 1000.0 / ecs.TickRate
			n.room.Tick(time.Time{})
			n.deliver()
		}
		n.down.land(func(f flight) error { return n.client.Receive(f.packet, f.reliable, n.now) })
		n.apply()
		if aim := ecs.Heading(n.now * 5); int(n.now)%40 == 0 && n.client.Send(wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: aim}}) {
			n.sent = append(n.sent, aim)
		}
		if int(n.now)%250 == 0 {
			n.client.Send(wire.Request{Kind: wire.KindPing, Time: n.now})
			n.room.Receive(1, wire.Request{Kind: wire.KindRespawn})
		}
		n.client.Flush(n.now, &n.up)
	}
}

func (n *network) request(request wire.Request) {
	n.room.Receive(1, request)
	if request.Kind == wire.KindSteer {
		n.received = append(n.received, request.Steering.Aim)
	}
}

func (n *network) deliver() {
	for _, send := range n.room.Flush() {
		for _, message := range send.Messages {
			n.truth.Apply(message)
		}
		for _, rider := range n.truth.Riders {
			key, sum := stateOf(rider)
			n.states[key] = sum
		}
		n.copy.Take(n.server.Take(n.dealer.deal(send.Messages)), nil)
		if !n.server.Flush(n.now, &n.down) {
			n.room.Stall(1)
		}
	}
	if !n.down.blocked {
		n.room.Drained(1)
	}
}

// apply checks every rider at every update against the server's on the rider's own tick.
func (n *network) apply() {
	for messages, err := range n.client.Ready(n.now) {
		if err := n.copy.Take(messages, err); err != nil {
			n.t.Fatalf("at %g ms: %v", n.now, err)
		}
		for _, message := range messages {
			switch m := message.(type) {
			case *wire.Pong:
				n.pongs++
			case *wire.Update:
				n.checkUpdate(m)
			}
		}
	}
}

func (n *network) checkUpdate(update *wire.Update) {
	behind := 0
	for _, rider := range n.copy.Riders {
		if key, sum := stateOf(rider); n.states[key] != sum {
			n.t.Fatalf("tick %d: %+v is not as it was on the server", update.Tick, rider)
		} else if rider.Tick < update.Tick {
			behind++
		}
	}
	n.updatedAt, n.checks = append(n.updatedAt, n.now), n.checks+int(min(update.Checksum, 1))
	if behind > 0 {
		n.behind, n.ahead = n.behind+behind, n.ahead+len(n.copy.Riders)-behind
	}
}

func stateOf(rider *replica.Rider) (key string, sum wire.Checksum) {
	sum.AddRider(rider.Open, rider.Heading(), rider.Alive(), rider.Score)
	traits, _ := json.Marshal(rider.Traits)
	sum.AddItem(crc32.ChecksumIEEE(traits), ecs.Point{})
	for _, wall := range rider.Walls {
		sum.AddWall(wall.Number, wall.Segment)
	}
	return rider.ID + string(rune(rider.Tick)), sum
}

// settle stops the room and mends the path, and checks that both ends then agree.
func (n *network) settle() {
	n.t.Helper()
	n.both(func(d *direction) { d.loss = 0 })
	n.run(500)
	n.nextTick = math.Inf(1)
	sent := len(n.sent)
	n.run(900)
	if n.copy.Tick != n.truth.Tick || n.copy.Checksum() != n.truth.Checksum() || len(n.copy.Riders) == 0 {
		n.t.Errorf("the copy is at tick %d with %d riders, and the server at %d with %d", n.copy.Tick, len(n.copy.Riders), n.truth.Tick, len(n.truth.Riders))
	}
	if len(n.received) < sent || !slices.Equal(n.received, n.sent[:len(n.received)]) {
		n.t.Errorf("%d inputs were sent, and the %d that came are not those", sent, len(n.received))
	}
	if most := max(n.down.most, n.up.most); most > maxPacket {
		n.t.Errorf("a datagram had %d bytes", most)
	}
}

// longestGap returns the most milliseconds between updates since some time.
func (n *network) longestGap(since float64) (gap float64) {
	for i, at := range n.updatedAt[1:] {
		if at > since {
			gap = max(gap, at-n.updatedAt[i])
		}
	}
	return gap
}
