package room

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"tronio/ecs"
	"tronio/internal/feed"
	"tronio/internal/game/setup"
	"tronio/internal/play/replica"
	"tronio/internal/wire"
	"tronio/internal/wire/wirejson"
	"tronio/systems"
	"tronio/systems/builtin"
)

// testModes are the built-in ones with every rule on, so that a new rule is tested with no line here.
var testModes = func() (modes systems.Modes) {
	for _, mode := range builtin.Modes() {
		modes = append(modes, mode.WithEveryRule())
	}
	return modes
}()

// hall is a room whose clients keep replicas, fed with the bytes that a server would send.
type hall struct {
	*Room
	t      testing.TB
	random *rand.Rand
	peers  map[ConnID]*peer
	serial ConnID
	now    time.Time
	seen   map[string]bool // These are the items, effects and powers that clients have heard of.
}

type peer struct {
	*replica.Replica
	conn    ConnID
	deaf    bool
	records bool
	heard   []string   // each message as JSON, if it records
	window  *wire.Rect // This is its part of a large arena, once it has been told.
	board   wire.Leaderboard
	spawns  int // sync ones, outside snapshots
}

func newHall(t testing.TB, seed uint64, kind Kind, change func(*wire.RoomSettings)) *hall {
	h := &hall{t: t, random: rand.New(rand.NewPCG(seed, 0)), peers: map[ConnID]*peer{}, seen: map[string]bool{}}
	ids := rand.NewChaCha8([32]byte{})
	newID := func() string { return uuid.Must(uuid.NewRandomFromReader(ids)).String() }
	settings := setup.Default(testModes)
	change(&settings)
	h.Room = New(Config{Kind: kind, Modes: testModes, Settings: settings, Seed: seed, NewID: newID, NewToken: newID})
	return h
}

// enter returns nil if the room is full.
func (h *hall) enter(login wire.Request) *peer {
	h.serial++
	if h.Join(h.serial, login) != nil {
		return nil
	}
	h.peers[h.serial] = &peer{Replica: replica.New(wirejson.Unmarshal), conn: h.serial}
	return h.peers[h.serial]
}

func (h *hall) tick() {
	h.now = h.now.Add(time.Second / ecs.TickRate)
	h.Tick(h.now)
	for _, send := range h.Flush() {
		for _, message := range send.Messages {
			var frame []byte
			packed, binary := message.(*wire.Binary)
			if binary {
				frame = packed.Bytes
			} else if err := wirejson.Append(&frame, message); err != nil {
				h.t.Fatal(err)
			}
			for _, conn := range send.To {
				if p := h.peers[conn]; p.deaf && send.Class >= feed.Update {
					h.Stall(conn)
				} else {
					h.hear(p, frame, binary, send.Class)
				}
			}
		}
	}
}

func (h *hall) hear(p *peer, frame []byte, binary bool, class feed.Class) {
	messages, err := p.Read(frame, binary)
	if err != nil {
		h.t.Fatalf("tick %d, client %d, binary %v: %v", h.world().Tick, p.conn, binary, err)
	}
	for _, message := range messages {
		switch m := message.(type) {
		case *wire.Leaderboard:
			p.board = *m
		case *wire.Items:
			h.note(&wire.Update{Items: m.Items})
		case *wire.Settings:
			p.window = nil
		case *wire.Spawn:
			if m.Sync && class == feed.Update {
				p.spawns++
			}
		case *wire.Update: // the order of riders means nothing, and checksums come by turns
			slices.SortFunc(m.Players, func(a, b *wire.Moving) int { return strings.Compare(a.ID, b.ID) })
			m.Checksum = 0
			if m.View != nil {
				p.window = new(*m.View)
			}
			h.note(m)
		}
		if p.records && wire.Carries(message) {
			text, _ := json.Marshal(message)
			p.heard = append(p.heard, string(text))
		}
	}
}

func (h *hall) note(update *wire.Update) {
	for _, item := range update.Items {
		h.seen["item "+item.Kind] = true
	}
	for _, effect := range update.Effects {
		h.seen["effect "+effect.Kind] = true
	}
	for _, rider := range update.Players {
		for _, power := range rider.Powers {
			h.seen["power "+power.Name] = true
		}
	}
}

// unseen returns what the rules declare, and no client has heard of.
func (h *hall) unseen() (names []string) {
	catalog := new(wire.RulesOf(h.arena().Simulation).Catalog)
	for _, item := range catalog.Items {
		names = append(names, "item "+item.Name)
	}
	for _, effect := range catalog.Effects {
		if effect.Announce == "" { // Random play may never bring about a feat.
			names = append(names, "effect "+effect.Name)
		}
	}
	for _, power := range catalog.Powers {
		names = append(names, "power "+power.Name)
	}
	return slices.DeleteFunc(names, func(name string) bool { return h.seen[name] })
}

// dropPickup puts one of the rules' under a rider that is about to need it, so that all get used.
func (h *hall) dropPickup() {
	w := h.world()
	rule := h.arena().Rules[h.random.IntN(len(h.arena().Rules))]
	if rule.Pickup == nil || w.Match.Phase != ecs.Round || !rule.Pickup.Held && h.random.IntN(10) > 0 {
		return
	}
	for r := range w.Living() {
		if !systems.HoldsAny(w, r) && w.Clearance(r.Slot, r.Head(), r.Heading, 60) < 60 {
			w.AddItem(ecs.Item{Kind: rule.Name, At: r.Head(), Lies: true, Until: w.Tick + 9})
		}
	}
}

// check compares replicas that are up to date with the world.
func (h *hall) check(peers ...*peer) {
	// These are slow to get, so all share them.
	items := h.world().Items()
	described := map[ecs.Slot]wire.Full{}
	for rider := range h.world().Riders() {
		described[rider.Slot] = h.feed.Describe(h.arena().PlayerIn(rider.Slot), ecs.Score{})
	}
	for _, p := range peers {
		h.checkOne(p, items, described)
	}
}

func (h *hall) checkOne(p *peer, allItems []ecs.Item, described map[ecs.Slot]wire.Full) {
	w := h.world()
	fail := func(format string, args ...any) {
		h.t.Fatalf("tick %d, client %d, binary %v: %s", w.Tick, p.conn, p.Rules.Binary, fmt.Sprintf(format, args...))
	}
	inWindow := func(at ecs.Point) bool { return !h.isLarge() || p.window != nil && p.window.Has(at) }
	// The server may overlook a trail that only cuts a corner of the window.
	const margin = 18
	wellInWindow := func(at ecs.Point) bool {
		return inWindow(at.Plus(ecs.Point{X: margin, Y: margin})) && inWindow(at.Plus(ecs.Point{X: -margin, Y: -margin}))
	}
	var own *ecs.Rider
	if slot := h.arena().SlotOf(p.Me); slot != ecs.Nobody && w.Rider(slot).Alive {
		own = w.Rider(slot)
	}
	// What is this close to its rider is on the viewer's screen, or will be before an input could arrive.
	near := func(s ecs.Segment) bool {
		return wellInWindow(s.A) || wellInWindow(s.B) || own != nil && s.Distance(ecs.Segment{A: own.Head(), B: own.Head()}) < 750
	}
	riders := 0
	var walls []replica.Wall
	for rider := range w.Riders() {
		walls = walls[:0]
		needed := near(w.OpenWall(rider))
		for n, wall := range w.Walls(rider.Slot) {
			walls, needed = append(walls, replica.Wall{Segment: wall.Segment, Number: n}), needed || near(wall.Segment)
		}
		want := described[rider.Slot]
		got := p.Rider(want.ID)
		if got == nil && needed {
			fail("%s is withheld", want.Name)
		} else if got == nil {
			continue
		}
		riders++
		traits := want.Traits
		sameTraits := got.Speed == traits.Speed && got.Gap == traits.Gap && slices.Equal(got.Powers, traits.Powers)
		hasLeft := want.State == wire.Watching // Its rider goes with the next update, and the feed describes it no more.
		isAsDescribed := hasLeft || sameTraits && got.Brief == want.Brief
		if !slices.Equal(got.Walls, walls) || got.Open != w.OpenWall(rider) || !isAsDescribed || got.Heading() != rider.Heading {
			fail("has %+v, want walls %v, %+v and %+v", got, walls, rider.Trail, traits)
		}
	}
	if h.isLarge() && p.window == nil {
		return // It learns of its window with the update after a snapshot.
	}
	items := 0
	for _, item := range allItems {
		if inWindow(item.At) {
			items++
			if p.Items[item.ID] != wire.ItemOf(item) {
				fail("has %+v, want %+v", p.Items[item.ID], item)
			}
		}
	}
	if len(p.Riders) != riders || len(p.Items) != items {
		fail("has %d riders and %d items, want %d and %d", len(p.Riders), len(p.Items), riders, items)
	}
}

// meddle has a client do something at random.
func (h *hall) meddle() {
	v := h.logins()[h.random.IntN(len(h.logins()))]
	p, request := h.peers[v.conn], wire.Request{Kind: wire.KindRespawn}
	switch roll := h.random.IntN(200); {
	case roll < 4 && len(h.logins()) < 8:
		h.enter(wire.Request{Spectate: roll == 0, Hold: roll == 1, Binary: h.random.IntN(2) * wire.BinaryVersion})
	case p.records:
		return
	case roll < 7:
		request.Kind = wire.KindLogout
	case roll < 9:
		request.Kind = wire.KindResync
	case roll < 13:
		request = wire.Request{Kind: wire.KindWire, Binary: h.random.IntN(3)}
	case roll < 15:
		p.deaf = true
	case roll < 25:
		request = wire.Request{Kind: wire.KindWatch, Target: h.lobby.Players()[h.random.IntN(len(h.lobby.Players()))].ID}
	case roll < 50:
		p.deaf = false
		h.Drained(p.conn)
	case roll < 60:
		request = wire.Request{Kind: wire.KindAction, Action: ecs.Action(1 + h.random.IntN(3))}
	case roll < 150:
		request = wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: ecs.Heading(h.random.Uint32()), MaxTurn: uint16(h.random.IntN(3000))}}
	}
	h.Receive(v.conn, request)
}

func TestReplicasOfBothCodecsAgreeWithTheServerAtEveryUpdate(t *testing.T) {
	type trial struct {
		mode              string
		kind              Kind
		size, bots, ticks int
	}
	var trials []trial
	for _, mode := range testModes {
		if mode.InRounds() {
			trials = append(trials, trial{mode.Name, Quick, 0, 7, 3000})
		} else {
			// This is more floor than the crowd needs, so an arena that can shrink does.
			trials = append(trials, trial{mode.Name, DropIn, 2300, 8, 2000})
		}
		if mode.Large {
			trials = append(trials, trial{mode.Name, DropIn, 4500, 40, 1500})
		}
	}
	for _, arena := range trials {
		for seed := range uint64(2) {
			t.Run(fmt.Sprint(arena.mode, arena.size, "/", seed), func(t *testing.T) {
				t.Parallel()
				h := newHall(t, seed, arena.kind, func(s *wire.RoomSettings) {
					s.Mode, s.ArenaSize, s.Bots, s.Rounds = arena.mode, arena.size, arena.bots, setup.MaxRounds
				})
				h.Receive(h.enter(wire.Request{}).conn, wire.Request{Kind: wire.KindReady})
				h.peers[1].records = true
				var twins [2]*peer
				var checks [2]int
				for tick := 0; tick < arena.ticks || len(h.unseen()) > 0 && tick < 5*arena.ticks; tick++ {
					if tick == arena.ticks/3 { // so the encoder also stops and starts before this
						for binary := range twins {
							twins[binary] = h.enter(wire.Request{Spectate: true, Binary: binary * wire.BinaryVersion})
							twins[binary].records = true
						}
					}
					h.meddle()
					if tick%20 == 0 { // Only the first player stays for long enough to be a ghost.
						h.Receive(1, wire.Request{Kind: wire.KindAction, Action: ecs.Fire})
					}
					if len(h.arena().Rules) > 0 && !h.BetweenUpdates() { // A new delta would forget the item.
						h.dropPickup()
					}
					h.tick()
					if h.world().Tick%ecs.TicksPerUpdate == 0 {
						var current []*peer
						for _, v := range h.logins() {
							if h.feed.Live(v.conn) {
								current = append(current, h.peers[v.conn])
								checks[min(1, h.peers[v.conn].Rules.Binary)]++
							}
						}
						h.check(current...)
					}
					h.peers[1].heard = nil
					if twins[0] != nil {
						if !slices.Equal(twins[0].heard, twins[1].heard) {
							t.Fatalf("JSON said\n%s\nand binary\n%s", twins[0].heard, twins[1].heard)
						}
						twins[0].heard, twins[1].heard = nil, nil
					}
				}
				if unseen := h.unseen(); len(unseen) > 0 {
					t.Errorf("nobody heard of %v", unseen)
				}
				if min(checks[0], checks[1]) < arena.ticks/2 || twins[1].Checked.Tick == 0 || setup.Culled(arena.size) != (twins[1].spawns > 5) {
					t.Errorf("%v checks, %+v and %d riders coming into view prove little", checks, twins[1].Checked, twins[1].spawns)
				}
			})
		}
	}
}
