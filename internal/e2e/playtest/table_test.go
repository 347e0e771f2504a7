package playtest

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"

	"tronio/ecs"
	"tronio/internal/play/replica"
	"tronio/internal/room"
	"tronio/internal/wire"
)

// screen is the connection whose picture all the players see. It is the first player's.
const screen room.ConnID = 1

// table is a room and the scripted players in it.
type table struct {
	t       testing.TB
	room    *room.Room
	players []*player
	now     int64

	// Frames wait in unseen for a player's reaction time, and then make up seen.
	unseen []frame
	seen   *replica.Replica
	match  *wire.Room // This is the latest that the players have seen, and nil in a drop-in arena.

	setOff map[string]int64 // This has the tick on which each player's latest life began to move.
	lives  []float64        // These are the seconds of each that has ended.
	causes map[string]int   // This counts them by what the rider hit.
}

type frame struct {
	bytes  []byte
	binary bool
	tick   int64
}

// newTable seats some players, who ask to be held on their first life as the page does.
func newTable(t testing.TB, kind room.Kind, settings wire.RoomSettings, players int, seed uint64) *table {
	ids := rand.NewChaCha8([32]byte{})
	newID := func() string { return uuid.Must(uuid.NewRandomFromReader(ids)).String() }
	g := &table{
		t: t, seen: replica.New(json.Unmarshal), setOff: map[string]int64{}, causes: map[string]int{},
		room: room.New(room.Config{Kind: kind, Settings: settings, Seed: seed, NewID: newID, NewToken: newID}),
	}
	for i := range players {
		conn := screen + room.ConnID(i)
		if refusal := g.room.Join(conn, wire.Request{Hold: true, Device: newID(), Binary: wire.BinaryVersion}); refusal != nil {
			t.Fatal(refusal.Message)
		}
		g.players = append(g.players, &player{conn: conn, id: g.room.PlayerID(conn), random: rand.New(rand.NewPCG(seed, uint64(i)))})
	}
	return g
}

// tick lets the players act, and runs the room for one tick.
func (g *table) tick() {
	if g.match == nil || g.match.Phase == wire.PhaseRound {
		for _, p := range g.players {
			if request, sends := p.decide(g.now, g.seen); sends {
				g.room.Receive(p.conn, request)
			}
		}
	}

	g.room.Tick(time.Time{})
	g.now++
	for _, send := range g.room.Flush() {
		if slices.Contains(send.To, screen) {
			g.queue(send.Messages)
		}
	}
	for len(g.unseen) > 0 && g.unseen[0].tick+reactionTicks <= g.now {
		g.see(g.unseen[0])
		g.unseen = g.unseen[1:]
	}
}

func (g *table) queue(messages []wire.Message) {
	for _, message := range messages {
		if packed, ok := message.(*wire.Binary); ok {
			g.unseen = append(g.unseen, frame{bytes.Clone(packed.Bytes), true, g.now})
			continue
		}
		text, err := json.Marshal(message)
		if err != nil {
			g.t.Fatal(err)
		}
		g.unseen = append(g.unseen, frame{text, false, g.now})
	}
}

func (g *table) see(f frame) {
	messages, err := g.seen.Read(f.bytes, f.binary)
	if err != nil {
		g.t.Fatal(err)
	}
	for _, message := range messages {
		switch m := message.(type) {
		case *wire.Room:
			g.match = m
		case *wire.Spawn:
			if _, known := g.setOff[m.Player.ID]; !m.Sync || !known {
				g.setOff[m.Player.ID] = m.Tick
			}
		case *wire.Update:
			g.noteHeld(m.Tick)
		case *wire.Death:
			g.noteDeath(m)
		}
	}
}

// noteHeld keeps the wait at a spawn from counting as life.
func (g *table) noteHeld(tick int64) {
	for _, rider := range g.seen.Riders {
		if isHeld(rider) {
			g.setOff[rider.ID] = tick
		}
	}
}

func (g *table) noteDeath(m *wire.Death) {
	if !slices.ContainsFunc(g.players, func(p *player) bool { return p.id == m.Player.ID }) {
		return
	}
	g.lives = append(g.lives, float64(m.Tick-g.setOff[m.Player.ID])/ecs.TickRate)
	switch m.KillerID {
	case "":
		g.causes["border"]++
	case m.Player.ID:
		g.causes["own-trail"]++
	default:
		g.causes["rival"]++
	}
}
