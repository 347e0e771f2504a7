package replay

import (
	"hash/maphash"
	"iter"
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
	"tronio/internal/wire/wirejson"
	"tronio/systems"
)

// session is a room, and a client in it that records.
type session struct {
	*Recorder
	t       testing.TB
	room    *room.Room
	random  *rand.Rand
	conn    room.ConnID
	token   string
	told    *wire.Room // This is the latest, as the client got it.
	live    *replica.Replica
	states  map[int64]state         // of the client, at each update
	effects map[int64][]wire.Effect // of each update
	files   map[int][]byte
	ended   map[int]Summary
	people  int // besides the client, who steer on every update
}

func newSession(t testing.TB, kind room.Kind, mode *systems.Mode, size, bots, binary int) *session {
	ids := rand.NewChaCha8([32]byte{})
	newID := func() string { return uuid.Must(uuid.NewRandomFromReader(ids)).String() }
	modes := systems.Modes{mode}
	settings := setup.Default(modes)
	settings.ArenaSize = size
	settings.Bots = bots
	settings.Rounds = 2
	s := &session{
		Recorder: NewRecorder(), t: t, random: rand.New(rand.NewPCG(1, 0)), conn: 1, live: replica.New(wirejson.Unmarshal),
		room:   room.New(room.Config{Kind: kind, Code: "K7QXM", Modes: modes, Settings: settings, Seed: 3, NewID: newID, NewToken: newID}),
		states: map[int64]state{}, effects: map[int64][]wire.Effect{}, files: map[int][]byte{}, ended: map[int]Summary{},
	}
	s.room.Join(s.conn, wire.Request{Name: "<b>Ada", Binary: binary})
	return s
}

func (s *session) do(kind wire.Kind) { s.room.Receive(s.conn, wire.Request{Kind: kind}) }

func (s *session) run(ticks int) {
	for range ticks {
		s.steer()
		s.tick()
		if s.random.IntN(120) == 0 {
			s.collect()
		}
	}
}

func (s *session) tick() {
	s.room.Tick(time.Time{})
	for _, send := range s.room.Flush() {
		for _, message := range send.Messages {
			if slices.Contains(send.To, s.conn) {
				s.hear(message)
			}
		}
	}
}

// steer has the people weave about the middle, as a hand on a mouse never quite rests.
func (s *session) steer() {
	middle := s.live.Rules.ArenaSize / 2
	for i, rider := range s.live.Riders {
		if !rider.Bot && s.live.Tick%2 == 0 && (i <= s.people || rider.ID == s.live.Me) {
			conn := room.ConnID(i + 1)
			if rider.ID == s.live.Me {
				conn = s.conn
			}
			ahead := rider.Open.B.Ahead(rider.Heading(), 300)
			turn := ecs.Heading(s.random.IntN(400) - 200)
			if max(ahead.X-middle, middle-ahead.X, ahead.Y-middle, middle-ahead.Y) > middle {
				turn += 1500
			}
			s.room.Receive(conn, wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: rider.Heading() + turn}})
		}
	}
}

func (s *session) hear(sent wire.Message) {
	var frame []byte
	packed, binary := sent.(*wire.Binary)
	if binary {
		frame = packed.Bytes
	} else {
		wirejson.Append(&frame, sent)
	}
	messages, err := s.live.Read(frame, binary)
	if err != nil {
		s.t.Fatal(err)
	}
	for _, message := range messages {
		s.Observe(message, 1_700_000_000_000)
		switch m := message.(type) {
		case *wire.Login:
			s.token = m.Token
		case *wire.Room:
			s.told = m
		case *wire.Update:
			s.states[m.Tick] = stateOf(s.scene.Replica)
			s.effects[m.Tick] = slices.Clone(m.Effects)
			if m == messages[len(messages)-1] && s.states[m.Tick] != stateOf(s.live) {
				s.t.Fatal("the recorder's scene is not the client's")
			}
		}
	}
}

func (s *session) collect() {
	for _, piece := range s.Take() {
		s.files[piece.Serial] = append(s.files[piece.Serial], piece.Bytes...)
		if piece.Last {
			s.ended[piece.Serial] = piece.Summary
		}
	}
}

func (s *session) finish() {
	s.Stop()
	s.collect()
}

// state is all that a replica has, whatever the order of its riders. The zero value is none.
type state struct {
	tick   int64
	edge   ecs.Edge
	sum    wire.Checksum
	riders uint64
	items  uint64
}

var seed = maphash.MakeSeed()

func stateOf(r *replica.Replica) state {
	s := state{tick: r.Tick, edge: r.Edge, sum: r.Checksum()}
	for _, rider := range r.Riders {
		s.riders += maphash.Comparable(seed, struct {
			wire.Brief
			speed    float32
			gap, bot bool
		}{rider.Brief, rider.Speed, rider.Gap, rider.Bot})
		for _, power := range rider.Powers {
			s.riders += maphash.Comparable(seed, power) ^ maphash.String(seed, rider.ID)
		}
	}
	for _, item := range r.Items {
		s.items += maphash.Comparable(seed, item)
	}
	return s
}

// watch plays to the end, or for some updates, and calls seen with a copy of the arena after each.
func watch(t testing.TB, p *Player, start []wire.Message, updates int, seen func(*replica.Replica)) {
	mirror := replica.New(nil)
	for messages, more := start, true; more && updates != 0; messages, more = p.Next() {
		for _, message := range messages {
			if !mirror.Apply(message) {
				t.Fatalf("%+v does not fit", message)
			}
			if _, ok := message.(*wire.Update); ok {
				seen(mirror)
				updates--
			}
		}
	}
}

// play yields every message of a file, each valid until the next.
func play(p *Player) iter.Seq[wire.Message] {
	return func(yield func(wire.Message) bool) {
		for messages, more := p.JumpTo(0), true; more; messages, more = p.Next() {
			for _, message := range messages {
				if !yield(message) {
					return
				}
			}
		}
	}
}

// rulesAt returns those that a viewer is given when it seeks a tick.
func rulesAt(p *Player, tick int64) wire.Rules { return p.JumpTo(tick)[1].(*wire.Settings).Rules }

func open(t testing.TB, file []byte) *Player {
	t.Helper()
	p, err := Open(file)
	if err != nil {
		t.Fatal(err)
	}
	return p
}
