package replay

import (
	"bytes"
	"compress/flate"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"tronio/internal/play/replica"
	"tronio/internal/room"
	"tronio/internal/wire"
	"tronio/systems/builtin"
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

func packed(version int, records []byte) []byte {
	file := bytes.NewBufferString(magic + string(rune(version)))
	packer, _ := flate.NewWriter(file, flate.BestSpeed)
	packer.Write(records)
	packer.Close()
	return file.Bytes()
}

func TestFileThatIsCutShortPlaysAsFarAsItGoes(t *testing.T) {
	inEachVersion(t, func(t *testing.T, v int) { checkCuts(t, fixture(t, fmt.Sprintf("v%d-classic", v))) })
}

func checkCuts(t *testing.T, file []byte) {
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
	inEachVersion(t, func(t *testing.T, v int) {
		file := fixture(t, fmt.Sprintf("v%d-classic", v))
		whole := open(t, file)
		records := recordsOf(file)
		noticed := 0
		for at := len(records) / 2; at < len(records)/2+40; at++ {
			damaged := bytes.Clone(records)
			damaged[at] ^= 0x55
			if p := open(t, packed(v, damaged)); !p.Info.Complete && p.Info.LastTick < whole.Info.LastTick {
				noticed++
			}
		}
		if noticed < 25 { // Not every byte counts towards a checksum.
			t.Errorf("%d of 40 were noticed", noticed)
		}
	})
}

func TestFileWithNothingToPlayIsRefusedWithTheCause(t *testing.T) {
	vast := func(name string) []byte {
		return bytes.Replace(recordsOf(fixture(t, name)), []byte(`"arenaSize":3000`), []byte(`"arenaSize":3e30`), 1)
	}
	for i, c := range []struct {
		file []byte
		want string
	}{
		{nil, "is empty"},
		{[]byte("\x89PNG\r\n"), "not a Tron.io replay"},
		{[]byte(magic + "\x03"), "newer Tron.io"},
		{packed(1, vast("v1-classic")), "damaged"},
		{packed(2, vast("v2-classic")), "damaged"},
		{packed(2, recordsOf(fixture(t, "v1-classic"))), "damaged"}, // It has no catalog.
	} {
		if _, err := Open(c.file); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%d: got %v, want %s", i, err, c.want)
		}
	}
}

// FuzzOpen takes records, as hardly any change to a file would get past its compression. They stand
// alone, or follow the start of a recording in some version and mode, whose next few are a seed.
func FuzzOpen(f *testing.F) {
	starts := []contents{{version: 1}, {version: version}}
	add := func(version int, start, rest []byte) {
		f.Add(uint8(min(version-1, 1)), slices.Concat(start, rest))
		f.Add(uint8(len(starts)), rest)
		f.Add(uint8(len(starts)), rest[:32])
		starts = append(starts, contents{version: version, records: start})
	}
	for _, name := range []string{"v1-classic", "v1-party", "v1-snake"} {
		start, rest := splitAtFirstUpdate(f, fixture(f, name))
		add(1, start, rest[:500])
	}
	for _, mode := range builtin.Modes() {
		s := newSession(f, room.Hosted, mode.WithEveryRule(), 500, 1, 0)
		s.do(wire.KindStart)
		s.run(24)
		s.Follow("somebody")
		s.Look(true, 4000, 2600)
		s.run(2)
		s.file.snapshot(&s.scene)
		s.Look(false, 0, 0)
		s.run(4)
		start, rest := splitAtFirstUpdate(f, packed(version, s.file.recent()))
		add(version, start, rest)
	}

	f.Fuzz(func(t *testing.T, choice uint8, records []byte) {
		start := starts[int(choice)%len(starts)]
		if start.records == nil {
			Open(append([]byte(magic), records...))
			Open(Retitle(slices.Concat([]byte(header), records, []byte(footerMark)), string(records)))
		}
		p, err := load(slices.Concat(start.records, records), start.version)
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
