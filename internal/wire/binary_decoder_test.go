package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"runtime"
	"slices"
	"testing"
)

// upTo returns a decoder that has read the frames before the nth, and that frame.
func (g golden) upTo(t testing.TB, n int) (*Decoder, []byte, []Message) {
	d := g.decoder()
	for _, f := range g.frames[:n] {
		frame, _ := f.parse(t)
		d.Decode(frame)
	}
	frame, messages := g.frames[n].parse(t)
	return d, frame, messages
}

func TestFrameThatIsCutShortNeverGivesAnUpdate(t *testing.T) {
	for name, g := range goldens {
		for n := range g.frames {
			_, frame, whole := g.upTo(t, n)
			for cut := range frame {
				d, _, _ := g.upTo(t, n)
				// A cut between two spawns leaves a shorter frame that is sound.
				if got, err := d.Decode(frame[:cut]); err == nil && (len(got) >= len(whole) || len(got) > 0 && jsonOf(got) != jsonOf(whole[:len(got)])) {
					t.Errorf("%s %d, cut to %d bytes, gave %s", name, n, cut, jsonOf(got))
				}
			}
		}
	}
}

func TestUnknownSectionsAreSkipped(t *testing.T) {
	d, frame, want := goldens["classic"].upTo(t, 2)
	unknown := []byte{200, 3, 1, 2, 3}
	if got, err := d.Decode(slices.Concat(unknown, frame, unknown)); err != nil || jsonOf(got) != jsonOf(want) {
		t.Errorf("got %s, %v", jsonOf(got), err)
	}
}

func TestDamagedStreamIsRefusedUntilTheNextSnapshot(t *testing.T) {
	g := goldens["classic"]
	d, frame, _ := g.upTo(t, 0)
	d.Decode([]byte{sectionMoves, 9})
	if _, err := d.Decode(frame); !errors.Is(err, ErrBadFrame) {
		t.Errorf("after a bad frame: %v", err)
	}
	d.Reset(g.rules)
	if _, err := d.Decode(frame); err != nil {
		t.Error(err)
	}
}

func TestClaimsOfGreatSizeAreRefusedCheaply(t *testing.T) {
	huge := []byte{0xff, 0xff, 0xff, 0xff, 0x0f}
	section := func(kind byte, body ...[]byte) []byte {
		return append([]byte{kind, byte(len(slices.Concat(body...)))}, slices.Concat(body...)...)
	}
	for name, frame := range map[string][]byte{
		"length":   append([]byte{sectionItems}, huge...),
		"slot":     section(sectionIdentity, huge, []byte{0, 1, 0, 0, 0}),
		"name":     section(sectionIdentity, []byte{0, 0, 1, 0}, huge),
		"walls":    section(sectionMoves, []byte{0, 0x80, 4, 1, 0, 0, 0, 0, 0, 0}, huge),
		"removed":  section(sectionMoves, []byte{0, 0x80, 8}, huge),
		"updates":  bytes.Repeat(section(sectionMoves), 1000),
		"too long": make([]byte, maxFrame+2),
	} {
		d, _, _ := goldens["classic"].upTo(t, 1)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := d.Decode(frame)
		runtime.ReadMemStats(&after)
		if err == nil || after.TotalAlloc-before.TotalAlloc > 64<<10 {
			t.Errorf("%s: %v, after allocating %d bytes", name, err, after.TotalAlloc-before.TotalAlloc)
		}
	}
}

func TestSenselessValuesInARecordAreRefused(t *testing.T) {
	nan := math.Float32frombits(0x7fc00000)
	for name, c := range map[string]struct {
		golden string
		bits   uint64
		values func(w *writer)
	}{
		"":                            {"tails", hasNewLength, func(w *writer) { w.int(endless) }},
		"a length below zero":         {"tails", hasNewLength, func(w *writer) { w.int(-1 << 40) }},
		"a speed that is no number":   {"strides", hasStride, func(w *writer) { w.stride(stride{speed: nan}) }},
		"a speed below zero":          {"strides", hasStride, func(w *writer) { w.stride(stride{speed: -1}) }},
		"a power that is no number":   {"strides", hasPowers, func(w *writer) { w.uint(1); w.float(nan) }},
		"a velocity beyond any power": {"on foot", hasVelocity, func(w *writer) { w.int(2 * maxTick); w.int(0) }},
		"a height beyond any power":   {"on foot", hasRise, func(w *writer) { w.int(maxTick); w.int(0) }},
		"a slip out of the world":     {"on foot", hasSlip, func(w *writer) { w.int(1 << 40); w.int(0) }},
		"a deadline after all time":   {"strides", hasPowers, func(w *writer) { w.uint(2); w.int(2 * maxTick) }},
	} {
		var w writer
		body := w.open(sectionMoves)
		w.byte(0)
		w.uint(c.bits)
		c.values(&w)
		w.close(body)
		d, _, _ := goldens[c.golden].upTo(t, 1)
		if got, err := d.Decode(w.bytes); (err == nil) != (name == "") {
			t.Errorf("%q gave %s, %v", name, jsonOf(got), err)
		}
	}
}

// FuzzDecode puts a frame into a golden stream, and then an update that lists every rider.
func FuzzDecode(f *testing.F) {
	type place struct {
		golden
		before [][]byte
	}
	var places []place
	for _, name := range []string{"classic", "party", "snake", "turns", "strides", "tails", "on foot", "odd on foot"} {
		at := place{golden: goldens[name]}
		for _, next := range at.frames {
			frame, _ := next.parse(f)
			f.Add(uint8(len(places)), frame)
			places, at.before = append(places, at), append(at.before, frame)
		}
	}
	f.Fuzz(func(t *testing.T, n uint8, frame []byte) {
		at := places[int(n)%len(places)]
		d := at.decoder()
		for _, frame := range at.before {
			d.Decode(frame)
		}
		for _, frame := range [][]byte{frame, {sectionMoves, 0}} {
			glimpse, skimFailure := new(Skimmer).Skim(frame, "b")
			messages, err := d.Decode(frame)
			if err != nil {
				return
			}
			if skimFailure != nil || glimpse.Update != d.updated || len(messages) > len(frame)/2 {
				t.Fatalf("%d messages, but a skimmer saw %+v, %v", len(messages), glimpse, skimFailure)
			}
			for _, message := range messages {
				if _, err := json.Marshal(message); err != nil {
					t.Fatalf("JSON could not have carried %+v: %v", message, err)
				}
			}
		}
	})
}

func FuzzDecodeInput(f *testing.F) {
	f.Add([]byte{0x30, 0, 0x40, 0xcd, 0x0c, 0xac, 2})
	f.Add([]byte{0x90, 0, 0x40, 0xff, 5})
	f.Add([]byte{0xd4, 1, 11, 5})
	f.Add([]byte{ParcelMark, 1, 5})
	f.Fuzz(func(t *testing.T, frame []byte) {
		switch request, problem := DecodeBinary(frame); {
		case problem != nil:
		case request.Kind == KindParcel:
			if frame[0] != ParcelMark || request.Parcel != string(frame[1:]) {
				t.Errorf("%q became the parcel %q", frame, request.Parcel)
			}
		default:
			if again, _ := DecodeInput(AppendInput(nil, request)); again != request || request.Tick < 0 {
				t.Errorf("%+v became %+v", request, again)
			}
		}
	})
}

func TestSkimmerSeesOnlyItsOwnRider(t *testing.T) {
	want := []Glimpse{{Update: true, Spawned: true}, {Update: true}, {Update: true}, {Update: true, Dead: true}, {Update: true}}
	var own, other Skimmer
	for n, f := range goldens["classic"].frames {
		frame, _ := f.parse(t)
		if got, err := own.Skim(frame, "00112233-4455-6677-8899-aabbccddeeff"); got != want[n] || err != nil {
			t.Errorf("frame %d: %+v, %v", n, got, err)
		}
		if got, _ := other.Skim(frame, "b"); got != (Glimpse{Update: true}) {
			t.Errorf("frame %d, for another: %+v", n, got)
		}
	}
}
