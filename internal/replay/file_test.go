package replay

import (
	"bytes"
	"compress/flate"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"tronio/internal/replica"
	"tronio/internal/room"
	"tronio/internal/wire"
)

func fixture(t testing.TB, name string) []byte {
	file, err := os.ReadFile("testdata/" + name + ".tron")
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func recordsOf(file []byte) []byte {
	held, _ := unpack(file)
	return held.records
}

func packed(records []byte) []byte {
	file := bytes.NewBufferString(magic + "\x01")
	packer, _ := flate.NewWriter(file, flate.BestSpeed)
	packer.Write(records)
	packer.Close()
	return file.Bytes()
}

// People have files like these. Never make them again, and never change a digest.
func TestFilesOfEveryVersionPlayAsTheyDid(t *testing.T) {
	for name, want := range map[string]string{"v1-classic": "10 markers, 629d4f349ae9fd65", "v1-party": "32 markers, eaaf4545ca7ea5bd", "v1-snake": "3 markers, 2e1db0ffaa85b57b", "v1-titled": "8 markers, e858a6679acced8a"} {
		p, digest := open(t, fixture(t, name)), sha256.New()
		watch(t, p, p.JumpTo(0), -1, func(r *replica.Replica) {
			riders := map[string]any{}
			for _, rider := range r.Riders {
				riders[rider.ID] = []any{rider.Brief, rider.Bot, rider.Powers}
			}
			text, _ := json.Marshal(riders)
			fmt.Fprintln(digest, fmt.Sprint(r.Tick, r.Edge, r.Checksum(), string(text)))
		})
		if got := fmt.Sprintf("%d markers, %.8x", len(p.Info.Markers), digest.Sum(nil)); got != want || !p.Info.Complete {
			t.Errorf("%s: %q, complete %v", name, got, p.Info.Complete)
		}
	}
}

func TestFileThatIsCutShortPlaysAsFarAsItGoes(t *testing.T) {
	file := fixture(t, "v1-classic")
	whole, reached := open(t, file), int64(0)
	for cut := 1; cut < len(file)-20; cut += 1 + cut/8 {
		p, err := Open(file[:cut])
		if err != nil && (reached > 0 || !strings.Contains(err.Error(), "cut short")) {
			t.Fatalf("%d bytes: %v", cut, err)
		} else if err != nil {
			continue
		}
		if p.Info.Complete || p.Info.LastTick < reached {
			t.Errorf("%d bytes: %+v", cut, p.Info)
		}
		watch(t, p, p.JumpTo(p.Info.LastTick), -1, func(r *replica.Replica) { reached = r.Tick })
	}
	if reached < (whole.Info.FirstTick+whole.Info.LastTick)/2 {
		t.Errorf("it got no further than tick %d", reached)
	}
}

func TestDamageEndsAFile(t *testing.T) {
	records := recordsOf(fixture(t, "v1-classic"))
	whole, noticed := open(t, packed(records)), 0
	for at := len(records) / 2; at < len(records)/2+40; at++ {
		damaged := bytes.Clone(records)
		damaged[at] ^= 0x55
		if p := open(t, packed(damaged)); !p.Info.Complete && p.Info.LastTick < whole.Info.LastTick {
			noticed++
		}
	}
	if noticed < 25 { // not every byte counts towards a checksum
		t.Errorf("%d of 40 were noticed", noticed)
	}
}

func TestFileWithNothingToPlayIsRefusedWithTheCause(t *testing.T) {
	records := recordsOf(fixture(t, "v1-classic"))
	for want, file := range map[string][]byte{
		"is empty":             nil,
		"not a Tron.io replay": []byte("\x89PNG\r\n"),
		"newer Tron.io":        []byte(magic + "\x02"),
		"damaged":              packed(bytes.Replace(records, []byte(`"arenaSize":3000`), []byte(`"arenaSize":3e30`), 1)),
	} {
		if _, err := Open(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// FuzzOpen takes records, as hardly any change to a file would get past its compression.
// They stand alone, or follow the start of a recording in some mode, whose next few are a seed.
func FuzzOpen(f *testing.F) {
	starts := [][]byte{nil}
	for _, mode := range []string{wire.Classic, wire.Party, wire.Snake} {
		s := newSession(f, room.Hosted, mode, 500, 1, 0)
		s.do(wire.KindStart)
		s.run(24)
		s.Follow("somebody")
		s.file.snapshot(&s.scene)
		s.run(4)
		_, _, rest, _ := cutRecord(s.file.records)
		starts = append(starts, slices.Concat(s.file.about, bytes.TrimSuffix(s.file.records, rest)))
		f.Add(uint8(0), s.file.recent())
		f.Add(uint8(len(starts)-1), rest)
		f.Add(uint8(len(starts)-1), rest[:32])
	}
	f.Fuzz(func(t *testing.T, start uint8, records []byte) {
		if start == 0 {
			Open(append([]byte(magic), records...))
			Open(Retitle(slices.Concat([]byte(header), records, []byte(footerMark)), string(records)))
		}
		p, err := load(slices.Concat(starts[int(start)%len(starts)], records))
		if err != nil {
			return
		}
		// From wherever it starts, it gives the updates that it found on opening.
		for _, from := range []int{len(p.updates) - 1, 0} {
			want := p.updates[from:]
			for messages, more := p.JumpTo(want[0].tick), true; more; messages, more = p.Next() {
				for _, message := range messages {
					if settings, ok := message.(*wire.Settings); ok && !playable(&settings.Rules) {
						t.Fatalf("it gave %+v", settings)
					} else if update, ok := message.(*wire.Update); ok {
						if len(want) == 0 || want[0].tick != update.Tick {
							t.Fatalf("it gave tick %d, with %v to come", update.Tick, want)
						}
						want = want[1:]
					}
				}
			}
			if len(want) > 0 {
				t.Fatalf("it never gave %v", want)
			}
		}
	})
}
