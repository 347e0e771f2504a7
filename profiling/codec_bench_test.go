package profiling

import (
	"encoding/json"
	"testing"

	"tronio/internal/wire/wirejson"
)

func BenchmarkEncodeUpdate(b *testing.B) {
	_, update := botArena("classic", "normal")
	binary := encodeAgain("classic")
	var buf []byte
	for _, codec := range []struct {
		name   string
		encode func()
	}{
		{"sonic", func() { buf = buf[:0]; wirejson.Append(&buf, update) }},
		{"binary", func() { buf = binary() }},
		{"standard", func() { buf, _ = json.Marshal(update) }},
	} {
		b.Run("codec="+codec.name, func(b *testing.B) {
			b.ReportAllocs()
			bytes := 0
			for codec.encode(); b.Loop(); bytes += len(buf) {
				codec.encode()
			}
			b.ReportMetric(float64(bytes)/float64(b.N), "bytes/update")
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
