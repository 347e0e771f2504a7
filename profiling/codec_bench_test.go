package profiling

import (
	"crypto/rand"
	"encoding/json"
	"testing"
	"time"

	"github.com/google/uuid"

	"tronio/ecs"
	"tronio/internal/room"
	"tronio/internal/wire"
	"tronio/internal/wirejson"
)

// botArena returns a room of 32 bots and a spectator, well into play, and its latest update.
func botArena(b *testing.B) (arena *room.Room, update wire.Message) {
	settings := ecs.Classic()
	settings.ArenaSize = 4000
	arena, err := room.New(room.Config{Settings: settings, Seed: 1, Bots: 32, NewID: uuid.NewString, NewToken: rand.Text})
	if err != nil {
		b.Fatal(err)
	}
	arena.Join(1, wire.Request{Spectate: true})
	for range 1200 {
		arena.Tick(time.Time{})
		for _, send := range arena.Flush() {
			update = send.Messages[len(send.Messages)-1]
		}
	}
	return arena, update
}

// BenchmarkRoom is one tick of a room with 32 bots: their thinking, the systems and
// the messages, but no encoding.
func BenchmarkRoom(b *testing.B) {
	arena, _ := botArena(b)
	for b.Loop() {
		arena.Tick(time.Time{})
		arena.Flush()
	}
}

func BenchmarkEncodeUpdate(b *testing.B) {
	_, update := botArena(b)
	var buf []byte
	for _, codec := range []struct {
		name   string
		encode func()
	}{
		{"sonic", func() { buf = buf[:0]; wirejson.Append(&buf, update) }},
		{"standard", func() { buf, _ = json.Marshal(update) }},
	} {
		b.Run("codec="+codec.name, func(b *testing.B) {
			b.ReportAllocs()
			for codec.encode(); b.Loop(); {
				codec.encode()
			}
			b.ReportMetric(float64(len(buf)), "bytes/update")
		})
	}
}

func BenchmarkDecodeInput(b *testing.B) {
	frame := []byte(`{"type":"update","player":{"angle":-2.3561944,"maxTurn":0.314}}`)
	var decoder wirejson.Decoder
	b.ReportAllocs()
	for decoder.Decode(frame); b.Loop(); {
		if _, problem := decoder.Decode(frame); problem != nil {
			b.Fatal(problem)
		}
	}
}
