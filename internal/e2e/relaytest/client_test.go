package relaytest

import (
	"encoding/json"
	"slices"
	"strconv"

	"tronio/ecs"
	"tronio/internal/play/predict"
	"tronio/internal/room"
	"tronio/internal/wire"
)

// client is a person's screen.
type client struct {
	*predict.Predictor
	party    *party
	conn     room.ConnID // It is 0 while the client is not connected.
	login    wire.Request
	up, down link

	// drive, if set, is called on each tick of a life.
	drive func(c *client)
	// draws has it ask for poses on each tick.
	draws bool
	// isFrozen stops it as a locked phone stops a tab, and tamper, if set, replaces each frame that it sends.
	isFrozen bool
	tamper   func(frame []byte) []byte
	// isFaulty is set for one whose copy is meant to go wrong.
	isFaulty bool

	room       *wire.Room
	poses      []predict.Pose
	deaths     []wire.Death
	notes      []wire.Message // These are its errors and hashes.
	eventTicks []int64
	snapshots  int
	bytes      int
	sentBytes  int // These are those of its parcels.
	hashTick   int64
	aim        ecs.Heading
}

// join adds a client whose link has a round trip, and a tenth of that as jitter each way.
func (p *party) join(roundTripMs float64, login wire.Request) *client {
	p.t.Helper()
	login.Name = "P" + strconv.Itoa(len(p.clients))
	login.Device = "device of " + login.Name
	login.Simulation = build
	half := link{delay: roundTripMs / 2, jitter: roundTripMs / 10, random: p.random}
	c := &client{party: p, login: login, up: half, down: half}
	p.clients = append(p.clients, c)
	c.connect()
	return c
}

// connect resumes the client's seat, or else asks for a new one.
func (c *client) connect() {
	p := c.party
	p.t.Helper()
	p.conns++
	c.conn = p.conns
	c.Predictor = predict.New(json.Unmarshal)
	c.room = nil
	if p.room.Resume(c.conn, c.login) {
		return
	}
	if refusal := p.room.Join(c.conn, c.login); refusal != nil {
		p.t.Fatal(refusal.Message)
	}
}

// drop cuts its connection.
func (c *client) drop() {
	c.party.room.Drop(c.conn, c.party.time())
	c.forgetLine()
}

// leave gives up its seat.
func (c *client) leave() {
	c.party.room.Receive(c.conn, wire.Request{Kind: wire.KindLogout})
	c.forgetLine()
}

func (c *client) forgetLine() {
	c.conn = 0
	c.up.frames = nil
	c.down.frames = nil
}

func (c *client) send(request wire.Request) {
	c.up.put(c.party.now(), frame{request: c.Sending(request, c.party.now())})
}

func (c *client) steer(aim ecs.Heading) {
	c.aim = aim
	c.send(wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: aim, MaxTurn: 3000, Throttle: ecs.FullThrottle}})
}

func (c *client) configure(change wire.RoomChange) {
	c.send(wire.Request{Kind: wire.KindConfigure, Change: &change})
}

// act is the client's part of a tick.
func (c *client) act() {
	if c.conn == 0 || c.isFrozen {
		return
	}
	now := c.party.now()
	for _, f := range c.down.take(now) {
		c.read(f)
	}
	if c.party.ticks%(second/4) == 0 {
		c.send(wire.Request{Kind: wire.KindPing, Time: now})
	}
	if c.drive != nil && c.Rider(c.Me) != nil {
		c.drive(c)
	}
	if tick, isKnown := c.Ahead(now); isKnown && c.draws {
		c.poses = c.Poses(tick)
	}
}

func (c *client) read(f frame) {
	const header = 2 // This is that of a short WebSocket frame.
	c.bytes += header + len(f.bytes)
	messages, err := c.Read(f.bytes, f.isBinary, c.party.now())
	if err != nil && !c.isFaulty {
		c.party.t.Fatalf("%s on tick %d: %v", c.login.Name, c.Tick, err)
	}
	for _, message := range messages {
		c.see(message)
	}
	for _, parcel := range c.Outgoing() {
		if c.tamper != nil {
			parcel = c.tamper(parcel)
		}
		if parcel != nil {
			c.sentBytes += len(parcel)
			c.up.put(c.party.now(), frame{bytes: parcel})
		}
	}
	if stats := c.Stats().Relay; stats != nil && stats.HashTick > c.hashTick && !c.isFaulty {
		c.hashTick = stats.HashTick
		c.party.noteHash(stats.HashTick, stats.Hash)
	}
}

func (c *client) see(message wire.Message) {
	switch m := message.(type) {
	case *wire.Login:
		c.login.Token = m.Token
	case *wire.Settings:
		c.snapshots++
	case *wire.Room:
		c.room = new(*m)
	case *wire.Death:
		c.deaths = append(c.deaths, *m)
	case *wire.Event:
		c.eventTicks = append(c.eventTicks, c.Tick)
	case *wire.Error, *wire.Hashes:
		c.notes = append(c.notes, m)
	}
}

// notesOf returns those of a type that a client has had.
func notesOf[M any](c *client) (notes []*M) {
	for _, note := range c.notes {
		if m, isWanted := note.(*M); isWanted {
			notes = append(notes, m)
		}
	}
	return notes
}

func (c *client) restores() int { return c.Stats().Relay.Restores }

// isInStep reports whether its latest hash is the one that the sound clients have for that tick.
func (c *client) isInStep() bool {
	stats := c.Stats().Relay
	return stats != nil && stats.Hash != "" && stats.Hash == c.party.hashes[stats.HashTick]
}

func (c *client) member(id string) wire.Member {
	return c.room.Members[slices.IndexFunc(c.room.Members, func(m wire.Member) bool { return m.ID == id })]
}

func (c *client) poseOf(id string) predict.Pose {
	return c.poses[slices.IndexFunc(c.poses, func(pose predict.Pose) bool { return pose.ID == id })]
}

// wander steers and presses buttons at random, and asks for a new life after each.
func wander(c *client) {
	random := c.party.random
	own := c.Rider(c.Me)
	centre := ecs.Point{X: c.Rules.ArenaSize / 2, Y: c.Rules.ArenaSize / 2}
	switch chance := random.IntN(100); {
	case !own.Alive() && chance < 5:
		c.send(wire.Request{Kind: wire.KindRespawn})
	case chance < 2:
		c.steer(own.Open.B.HeadingTo(centre))
	case chance < 20:
		c.steer(c.aim + ecs.Heading(random.IntN(6000)-3000))
	case chance < 23:
		c.send(wire.Request{Kind: wire.KindAction, Action: ecs.Action(1 + random.IntN(len(ecs.ActionNames)-1))})
	}
}
