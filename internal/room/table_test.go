package room

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"tronio/ecs"
	"tronio/internal/feed"
	"tronio/internal/game/setup"
	"tronio/internal/wire"
	"tronio/systems/builtin"
)

// table is a room with clients round it, on a hand-turned clock.
type table struct {
	*Room
	t       *testing.T
	now     time.Time
	clients []*client // by ConnID
	updates int       // Sends of that class
}

func newTable(t *testing.T, change func(*Config)) *table {
	t.Helper()
	serial := 0
	next := func() string { serial++; return fmt.Sprint("x", serial) }
	config := Config{Settings: setup.Default(builtin.Modes()), Seed: 1, NewID: next, NewToken: next}
	config.Settings.Mode = "classic"
	if change != nil {
		change(&config)
	}
	return &table{Room: New(config), t: t, now: time.Unix(1e9, 0)}
}

func roomy(c *Config) { c.Settings.ArenaSize = 4000 }

func (tb *table) connect() *client {
	c := &client{table: tb, conn: ConnID(len(tb.clients)), riders: map[string]*copied{}}
	tb.clients = append(tb.clients, c)
	return c
}

// enter logs in, without waiting for the answer.
func (tb *table) enter(login wire.Request) *client {
	tb.t.Helper()
	c := tb.connect()
	if refusal := tb.Join(c.conn, login); refusal != nil {
		tb.t.Fatalf("%+v was refused: %v", login, refusal)
	}
	return c
}

func (tb *table) join(name string) *client {
	return tb.enter(wire.Request{Name: name}).await(wire.TypeLogin)
}

func (tb *table) watch() *client { return tb.enter(wire.Request{Spectate: true}).await(wire.TypeLogin) }

func (tb *table) run(ticks int) {
	for range ticks {
		tb.now = tb.now.Add(time.Second / ecs.TickRate)
		tb.Tick(tb.now)
		tb.deliver()
	}
}

// deliver hands out the room's messages by way of JSON, as a server would.
func (tb *table) deliver() {
	for _, send := range tb.Flush() {
		if send.Class == feed.Update {
			tb.updates++
		}
		for _, sent := range send.Messages {
			text, err := json.Marshal(sent)
			var m message
			if err != nil || json.Unmarshal(text, &m) != nil {
				tb.t.Fatalf("%+v: %v", sent, err)
			}
			for _, conn := range send.To {
				if c := tb.clients[conn]; c.deaf && send.Class >= feed.Update {
					tb.Stall(conn)
				} else {
					c.take(m)
					c.closed = send.Class == feed.Farewell
				}
			}
		}
	}
}

// message is any of the server's messages.
type message struct {
	Type, Token, KillerID, Code         string
	Tick                                int64
	Time                                float64
	Early                               *int64
	Sync                                bool
	ContactX, ContactY                  float32
	Player                              wire.Full
	Members                             []wire.Member
	HostID, Phase, WinnerID, Text, Name string
	Round                               int
	EndsTick                            int64
	Edge                                *ecs.Edge
	GameSettings                        wire.Rules
	Players                             []wire.Moving
	Items                               []wire.Item
	ItemsGone                           []uint32
	ID, OwnerID, Scoring                string
	Seat                                int
	Decided                             bool
	Lines                               []wire.Chat
	Spectators                          []wire.Spectator
	Standings                           []wire.Standing
	Result                              *wire.Result
}

// client keeps a copy of the arena, from messages alone.
type client struct {
	table        *table
	conn         ConnID
	id, token    string
	riders       map[string]*copied
	items        map[uint32]wire.Item
	log          []message
	deaf, closed bool
}

func (c *client) send(request wire.Request) *client {
	c.table.Receive(c.conn, request)
	c.table.deliver()
	return c
}

func (c *client) do(kind wire.Kind) *client { return c.send(wire.Request{Kind: kind}) }

func (c *client) aim(heading ecs.Heading, maxTurn uint16) *client {
	return c.send(wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: heading, MaxTurn: maxTurn}})
}

// await runs the room until another message of a type has come.
func (c *client) await(kind string) *client {
	c.table.t.Helper()
	for before, waited := len(c.all(kind)), 0; len(c.all(kind)) == before; waited++ {
		c.table.run(1)
		if waited > 5000 {
			c.table.t.Fatalf("no %s came", kind)
		}
	}
	return c
}

func (c *client) all(kind string) (found []message) {
	for _, m := range c.log {
		if m.Type == kind {
			found = append(found, m)
		}
	}
	return found
}

func (c *client) last(kind string) message {
	c.table.t.Helper()
	found := c.all(kind)
	if len(found) == 0 {
		c.table.t.Fatalf("no %s has come", kind)
	}
	return found[len(found)-1]
}

func (c *client) me() *copied { return c.riders[c.id] }

func (c *client) rider() *ecs.Rider { return c.table.riderOf(c.conn) }

func (c *client) bots() (n int) {
	for _, rider := range c.riders {
		if rider.Bot {
			n++
		}
	}
	return n
}
