package profiling

import (
	"crypto/rand"
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/google/uuid"

	"tronio/ecs"
	"tronio/internal/feed"
	"tronio/internal/game/setup"
	"tronio/internal/measure/scenario"
	"tronio/internal/net/outbox"
	"tronio/internal/play/replica"
	"tronio/internal/room"
	"tronio/internal/wire"
	"tronio/internal/wire/wirejson"
	"tronio/systems"
	"tronio/systems/builtin"
)

// crowd is a room of people who steer as the load test does, with no sockets.
type crowd struct {
	*room.Room
	copies   []*replica.Replica // by connection
	headings []ecs.Heading
	tick     int64
	// bytes counts what all have been sent, with WebSocket framing; summaries is the
	// leaderboards' part of it.
	bytes, summaries int
}

// frozen is classic with everybody under frost, which is renewed every three seconds.
var frozen = &systems.Mode{Name: "frozen", Rules: []*systems.Rule{systems.Pickups, systems.Frost, {
	Name:   "winter",
	Stage:  systems.AfterScore,
	Update: chillEverybody,
}}, Defaults: map[string]float64{"pickupEvery": ecs.Minute}}

func chillEverybody(w *ecs.World) {
	chill := systems.Frost.Components[0].Declaration()
	for r := range w.Living() {
		if r.Age <= 1 || w.Tick%(3*ecs.TickRate) == 1 {
			chill.Write(w, r, []ecs.Word{ecs.Word(w.Tick + 4*ecs.TickRate)})
		}
	}
}

func newCrowd(mode string, size, people, binary int) *crowd {
	modes := append(builtin.Modes(), frozen)
	settings := setup.Default(modes)
	settings.Mode, settings.ArenaSize, settings.MaxPlayers = mode, size, people
	c := &crowd{Room: room.New(room.Config{Modes: modes, Settings: settings, Seed: 1, NewID: uuid.NewString, NewToken: rand.Text}), headings: make([]ecs.Heading, people)}
	for i := range people {
		c.Join(room.ConnID(i), wire.Request{Name: fmt.Sprint("load", i), Binary: binary})
		c.copies = append(c.copies, replica.New(wirejson.Unmarshal))
	}
	return c
}

func (c *crowd) play(tb testing.TB, seconds int) {
	var payload outbox.Payload
	for range seconds * ecs.TickRate {
		for i := 0; c.tick%ecs.TicksPerUpdate == 0 && i < len(c.copies); i++ {
			c.headings[i] += scenario.BrawlTurn(i, c.tick) + scenario.BrawlTurn(i, c.tick+1)
			c.Receive(room.ConnID(i), wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: c.headings[i]}})
			if me := c.copies[i].Rider(c.copies[i].Me); me != nil && !me.Alive() {
				c.Receive(room.ConnID(i), wire.Request{Kind: wire.KindRespawn})
			}
		}
		c.tick++
		c.Tick(time.Time{})
		for _, send := range c.Flush() {
			for _, message := range send.Messages {
				var frame []byte
				if packed, ok := message.(*wire.Binary); ok {
					frame = packed.Bytes
				} else {
					wirejson.Append(&frame, message)
				}
				payload.Reset()
				payload.AddText(frame)
				c.bytes += len(payload.Bytes) * len(send.To)
				if _, ok := message.(*wire.Leaderboard); ok {
					c.summaries += len(payload.Bytes)
				}
				for _, conn := range send.To {
					c.hear(tb, conn, message)
				}
			}
		}
	}
}

func (c *crowd) hear(tb testing.TB, conn room.ConnID, message wire.Message) {
	mirror, messages := c.copies[conn], []wire.Message{message}
	if packed, ok := message.(*wire.Binary); ok {
		var err error
		if messages, err = mirror.Read(packed.Bytes, true); err != nil {
			tb.Fatal(err)
		}
	} else {
		mirror.Apply(message)
	}
	for _, message := range messages {
		if spawn, ok := message.(*wire.Spawn); ok && spawn.Player.ID == mirror.Me {
			c.headings[conn] = ecs.HeadingOf(float64(spawn.Player.Angle))
		}
	}
}

// rate returns the bytes a second to one client once play has settled, and the same without leaderboards.
func (c *crowd) rate(tb testing.TB, seconds int) (all, stream float64) {
	c.play(tb, seconds/2)
	c.bytes, c.summaries = 0, 0
	c.play(tb, seconds)
	each := float64(seconds * len(c.copies))
	return float64(c.bytes) / each, float64(c.bytes-c.summaries) / each
}

func TestBinaryStreamOf32RidersIsSmallWhateverTheirSpeed(t *testing.T) {
	for mode, most := range map[string]float64{"classic": 1000, "frozen": 1200} {
		c := newCrowd(mode, 4000, 32, wire.BinaryVersion)
		if rate, _ := c.rate(t, 6); rate > most {
			t.Errorf("%s: %.0f bytes a second", mode, rate)
		}
		slowed := 0
		for _, rider := range c.copies[0].Riders {
			if rider.Speed == 3 {
				slowed++
			}
		}
		if (slowed > 24) != (mode == "frozen") {
			t.Errorf("%s: %d riders are slowed", mode, slowed)
		}
	}
}

// BenchmarkStream is the bytes to one of 32 riders in a classic arena of 4,000.
func BenchmarkStream(b *testing.B) {
	for b.Loop() {
		text, _ := newCrowd("classic", 4000, 32, 0).rate(b, 60)
		binary, _ := newCrowd("classic", 4000, 32, wire.BinaryVersion).rate(b, 60)
		slowed, _ := newCrowd("frozen", 4000, 32, wire.BinaryVersion).rate(b, 60)
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(slowed, "slowed-binary-B/client-second")
		b.ReportMetric(text, "json-B/client-second")
		b.ReportMetric(binary, "binary-B/client-second")
	}
}

// BenchmarkInterest is the bytes to one of 1,000 snakes against those to one of 100,
// each with the same floor.
func BenchmarkInterest(b *testing.B) {
	for i, codec := range []string{"json", "binary"} {
		b.Run("codec="+codec, func(b *testing.B) {
			rate := func(people int) (all, stream float64) {
				return newCrowd("snake", int(600*math.Sqrt(float64(people))), people, i*wire.BinaryVersion).rate(b, 20)
			}
			for b.Loop() {
				few, fewStream := rate(100)
				many, manyStream := rate(1000)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(many, "B/client-second")
				b.ReportMetric(many/few, "1000/100")
				b.ReportMetric(manyStream/fewStream, "1000/100-without-leaderboard")
			}
		})
	}
}

func TestEncodingABinaryUpdateAllocatesNothing(t *testing.T) {
	for _, mode := range []string{"classic", "snake"} {
		encode := encodeAgain(mode)
		if n := testing.AllocsPerRun(200, func() { encode() }); n != 0 {
			t.Errorf("%s: %v allocations", mode, n)
		}
	}
}

// encodeAgain returns a function that encodes the next of 600 recorded updates of 32
// riders, with their spawns and deaths, and starts over after the last.
func encodeAgain(mode string) func() (frame []byte) {
	arena, _ := botArena(mode, "normal")
	arena.Receive(1, wire.Request{Kind: wire.KindResync})
	var recorded [][]wire.Message
	for len(recorded) <= 600 {
		arena.Tick(time.Time{})
		for _, send := range arena.Flush() {
			if send.Class == feed.Snapshot || recorded != nil {
				var copies []wire.Message
				for _, message := range send.Messages {
					var text []byte
					wirejson.Append(&text, message)
					message, _ = wire.Parse(text, wirejson.Unmarshal)
					copies = append(copies, message)
				}
				recorded = append(recorded, copies)
			}
		}
	}
	var encoder wire.Encoder
	var frame []byte
	encoder.Observe(recorded[0][0])
	recorded[0] = recorded[0][1:] // without the settings, starting over keeps the storage
	stream, next := encoder.NewStream(), 0
	encode := func() []byte {
		encoder.Observe(recorded[next]...)
		frame, next = stream.Append(frame[:0], recorded[next]...), (next+1)%len(recorded)
		return frame
	}
	for range len(recorded) + 1 {
		encode()
	}
	return encode
}
