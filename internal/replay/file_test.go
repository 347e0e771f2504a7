package replay

import (
	"bytes"
	"compress/flate"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
)

func fixture(t testing.TB, name string) []byte {
	file, err := os.ReadFile("testdata/" + name + ".tron")
	if err != nil {
		t.Fatal(err)
	}
	return file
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
	for name, want := range map[string]string{"v1-classic": "10 markers, 629d4f349ae9fd65", "v1-party": "32 markers, eaaf4545ca7ea5bd", "v1-snake": "3 markers, 2e1db0ffaa85b57b"} {
		p, digest := open(t, fixture(t, name)), sha256.New()
		watch(t, p, p.JumpTo(0), -1, func(_ int64, state string) { fmt.Fprintln(digest, state) })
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
		watch(t, p, p.JumpTo(p.Info.LastTick), -1, func(tick int64, _ string) { reached = tick })
	}
	if reached < (whole.Info.FirstTick+whole.Info.LastTick)/2 {
		t.Errorf("it got no further than tick %d", reached)
	}
}

func TestDamageEndsAFile(t *testing.T) {
	records, _ := unpack(fixture(t, "v1-classic"))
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
	records, _ := unpack(fixture(t, "v1-classic"))
	for want, file := range map[string][]byte{
		"is empty":              nil,
		"not a Tron.io replay":  []byte("\x89PNG\r\n"),
		"newer Tron.io":         []byte(magic + "\x02"),
		"more than 16 MB":       packed(make([]byte, MaxBytes+1)),
		"damaged":               packed(bytes.Replace(records, []byte(`"arenaSize":3000`), []byte(`"arenaSize":3e30`), 1)),
		"more riders and updat": packed(append(records[:len(records)-2], crowded()...)),
	} {
		if _, err := Open(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// crowded returns a few bytes that bring in 10,000 riders, and updates that each list them all.
func crowded() (records []byte) {
	var frame []byte
	for slot := 200; slot < 10_200; slot++ {
		low, high := byte(slot)|0x80, byte(slot>>7)
		frame = append(frame, 3, 9, low, high, 0, 1, 2, low&0x7f, high, 0, 0) // an identity
		frame = append(append(frame, 4, 15, low, high), make([]byte, 13)...)  // and its spawn
	}
	return append(appendRecord(records, recordFrame, frame), bytes.Repeat([]byte{recordFrame, 2, 1, 0}, 2000)...)
}

// FuzzOpen takes records, as hardly any change to a file would get past its compression.
func FuzzOpen(f *testing.F) {
	for _, name := range []string{"v1-classic", "v1-party", "v1-snake"} {
		records, _ := unpack(fixture(f, name))
		f.Add(records[:min(len(records), 6000)])
	}
	f.Fuzz(func(t *testing.T, records []byte) {
		Open(append([]byte(magic), records...))
		p, err := load(records)
		if err != nil {
			return
		}
		for _, tick := range []int64{p.Info.LastTick, 0, (p.Info.FirstTick + p.Info.LastTick) / 2} {
			for messages, more := p.JumpTo(tick), true; more; messages, more = p.Next() {
				if _, err := json.Marshal(messages); err != nil {
					t.Fatal(err)
				}
			}
		}
	})
}
