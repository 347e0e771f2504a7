//go:build unix

package clustertest

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"tronio/ecs"
	"tronio/internal/net/dial"
	"tronio/internal/wire"
	"tronio/internal/wire/wirejson"
)

// client keeps its seat as the page does: it comes back with its token, through the
// balancer, 300 ms after its socket ends or has been silent for 5 s.
type client struct {
	mu sync.Mutex
	seen
	socket *dial.Client
	cut    func() // drops the socket as a network would

	rematches bool
	simulates bool
	gaps      []time.Duration // These are between updates, since takeGaps was first called.
}

// seen is what a client has been told.
type seen struct {
	id, token  string
	logins     int
	room       wire.Room
	wins, best uint32
	updates    int
	updatedAt  time.Time
	longestGap time.Duration
	refusal    string
	resumings  int
	hostAway   bool // it has seen a host who was not connected
	losses     []string

	hasRoom     bool   // A room message has come since the last login.
	matches     uint32 // These are the ones that it has finished, by the standings.
	moves       int
	isMoving    bool  // No update has come since it was told of a move.
	tick        int64 // This is that of the last update.
	ticksMissed int64 // These passed unseen during moves.
}

func (r *rig) join(address func() string, query string) *client {
	c := &client{rematches: r.rematches, simulates: r.simulates}
	var running sync.WaitGroup
	r.Cleanup(running.Wait)
	running.Go(func() {
		for ; r.Context().Err() == nil; time.Sleep(300 * time.Millisecond) {
			c.play(r.Context(), address(), query)
		}
	})
	return c
}

func (c *client) play(ctx context.Context, address, query string) {
	if address == "" {
		return
	}
	ctx, cut := context.WithCancel(ctx)
	defer cut()
	silence := time.AfterFunc(5*time.Second, cut)
	address, _ = dial.SocketURL(address)
	socket, err := dial.Dial(ctx, address+"?"+query)
	if err != nil {
		return
	}
	login := wire.Request{Kind: wire.KindLogin, Binary: wire.BinaryVersion}
	c.mu.Lock()
	c.socket, c.cut = socket, cut
	login.Token = c.token
	c.mu.Unlock()

	observer := dial.Observer{
		Frame: func(int, bool) { silence.Reset(5 * time.Second) },
		Lost: func(err error) {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.losses = append(c.losses, err.Error())
		},
		Message: func(message wire.Message) {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.hear(message)
		},
	}
	if !c.simulates {
		socket.Send(login)
		decodeAll(socket, observer)
		return
	}
	game := dial.NewGame(socket, false, observer)
	game.Send(login)
	game.Run()
}

// decodeAll is a dial.Game's Run that keeps no copy of the arena, which would be too slow for hundreds of clients.
func decodeAll(socket *dial.Client, observer dial.Observer) {
	var decoder wire.Decoder
	socket.Read(func(frame []byte, binary bool) {
		observer.Frame(len(frame), false)
		var err error
		messages := make([]wire.Message, 1)
		if binary {
			messages, err = decoder.Decode(frame)
		} else {
			messages[0], err = wire.Parse(frame, wirejson.Unmarshal)
		}
		if err != nil {
			observer.Lost(err)
		}
		for _, message := range messages {
			if settings, ok := message.(*wire.Settings); ok {
				decoder.Reset(settings.Rules)
			}
			observer.Message(message)
		}
	})
}

func (c *client) hear(message wire.Message) {
	keep := func(what string, most *uint32, now uint32) {
		if now < *most {
			c.losses = append(c.losses, fmt.Sprintf("%s went from %d to %d", what, *most, now))
		}
		*most = now
	}
	switch m := message.(type) {
	case *wire.Login:
		if c.id != "" && c.id != m.Player.ID {
			c.losses = append(c.losses, "its seat")
		}
		c.id, c.token, c.logins = m.Player.ID, m.Token, c.logins+1
		c.hasRoom = false
		if !c.rematches {
			keep("its best score", &c.best, m.Player.Best)
		}
	case *wire.Room:
		c.room = *m
		c.hasRoom = true
		var matches uint32
		if i := slices.IndexFunc(m.Standings, func(line wire.Standing) bool { return line.ID == c.id }); i >= 0 {
			matches = m.Standings[i].Matches
		}
		keep("its finished matches", &c.matches, matches)
		for _, member := range m.Members {
			if member.ID == c.id && !c.rematches {
				keep("its wins", &c.wins, member.Wins)
			}
			c.hostAway = c.hostAway || member.ID == m.HostID && !member.Connected
		}
	case *wire.Error:
		if m.Code != wire.NotNow {
			c.refusal = m.Code
			c.cut()
		}
	case *wire.Moved:
		c.moves++
		c.isMoving = true
	case *wire.Resuming:
		c.resumings++
	case *wire.Death:
		if m.Player.ID == c.id && c.room.Code == "" {
			c.best = m.Best
			c.socket.Send(wire.Request{Kind: wire.KindRespawn})
		}
	case *wire.Update:
		c.updates++
		if c.updates > 1 {
			c.longestGap = max(c.longestGap, time.Since(c.updatedAt))
		}
		if c.gaps != nil && c.updates > 1 {
			c.gaps = append(c.gaps, time.Since(c.updatedAt))
		}
		c.updatedAt = time.Now()
		if c.isMoving {
			c.ticksMissed += m.Tick - c.tick - ecs.TicksPerUpdate
		}
		c.isMoving = false
		c.tick = m.Tick
	}
}

// takeGaps returns the times between updates since it was last called.
func (c *client) takeGaps() []time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	gaps := c.gaps
	c.gaps = []time.Duration{}
	return gaps
}

func (c *client) now() seen {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.seen
}

func (c *client) send(request wire.Request) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.socket.Send(request)
}

func (c *client) drop() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.cut()
}

// playing waits until every client has had a fresh second of updates, and fails for any that has lost something.
func (r *rig) playing(clients ...*client) {
	r.Helper()
	before := make([]int, len(clients))
	for i, c := range clients {
		before[i] = c.now().updates
	}
	for i, c := range clients {
		r.eventually("updates come", func() bool { return c.now().updates >= before[i]+30 })
		if losses := c.now().losses; losses != nil {
			r.Fatalf("client %d lost %v", i, losses)
		}
	}
}

// match starts one among some clients, and returns them, the host first.
func (r *rig) match(code string, people int) (clients []*client) {
	for range people {
		clients = append(clients, r.join(r.balance, "room="+code))
		r.eventually("a login", func() bool {
			return len(clients[0].now().room.Members) == len(clients) && clients[len(clients)-1].now().logins > 0
		})
	}
	clients[0].send(wire.Request{Kind: wire.KindStart})
	return clients
}

// win waits until somebody has won a round in each match. All but the host dash, so not all crash
// at once. Rounds before that are drawn, and three of those end a match, which is then started again.
func (r *rig) win(matches ...[]*client) {
	r.Helper()
	r.eventually("a win", func() bool {
		won := 0
		for _, clients := range matches {
			if slices.ContainsFunc(clients, func(c *client) bool { return c.now().wins > 0 }) {
				won++
			} else if clients[0].now().room.Phase == wire.PhaseMatchOver {
				clients[0].send(wire.Request{Kind: wire.KindStart})
			}
			dash(clients[1:])
		}
		return won == len(matches)
	})
}

func dash(clients []*client) {
	for _, c := range clients {
		c.send(wire.Request{Kind: wire.KindAction, Action: ecs.Dash})
	}
}
