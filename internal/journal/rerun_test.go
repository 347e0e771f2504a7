package journal

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"tronio/ecs"
)

// People have journals like this one. Never make it again. Its hashes hold only while
// the rules stay as they were, but it must always run.
func TestJournalOfEveryVersionRuns(t *testing.T) {
	text, _ := os.ReadFile("testdata/v1.journal")
	j, err := Read(text)
	if err != nil {
		t.Fatal(err)
	}
	if v := j.Verify(j.Ticks, func() bool { return true }); j.Mode != "snake" || j.Riders != 4 || j.Ticks < 120 || v.Matched == 0 && v.FirstDifference == nil {
		t.Errorf("%+v, %+v", j.Header, v)
	}
}

// headerOf returns the first line of a journal of a small arena.
func headerOf(mode string, settings ecs.Settings) string {
	settings.ArenaSize, settings.SpawnMargin, settings.Countdown = 300, 50, ecs.TicksPerUpdate
	line, _ := json.Marshal(Header{Format: format, Version: version, Mode: mode, Settings: settings})
	return string(line) + "\n"
}

func TestJournalBeyondItsLimitsIsRefused(t *testing.T) {
	header := headerOf("classic", ecs.Classic())
	for want, text := range map[string]string{
		"larger than 64 MB": header + strings.Repeat("\n", MaxBytes),
		"line 1":            strings.Replace(header, `"tick":0`, `"tick":9223372036854775806`, 1) + `{"tick":9223372036854775807}`,
		"line 2":            header + `{"tick":1,"respawns":[0` + strings.Repeat(",0", maxLine/2) + "]}\n",
		"line 3":            header + "{\"tick\":1}\n{\"tick\":9223372036854775807}\n",
	} {
		if _, err := Read([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// FuzzRead takes lines that stand alone, or follow the header of some mode. A journal
// that is not refused must run, and twice alike.
func FuzzRead(f *testing.F) {
	const lines = `{"tick":0,"roster":[{"slot":0,"score":{}},{"slot":2,"score":{"Best":7}}],"start":true}
{"tick":4,"steers":[[0,16384,0],[2,1,900]],"acts":[[0,1],[2,2],[2,3]]}
{"tick":6,"roster":[{"slot":0}],"respawns":[2]}
{"tick":9,"hash":"0","end":true}
`
	headers := []string{"", headerOf("classic", ecs.Classic()), headerOf("party", ecs.Party(2)), headerOf("snake", ecs.Snake())}
	for i, header := range headers[1:] {
		if _, err := Read([]byte(header + lines)); err != nil {
			f.Fatal(err)
		}
		f.Add(uint8(0), header+lines)
		f.Add(uint8(i+1), lines)
	}
	f.Fuzz(func(t *testing.T, header uint8, lines string) {
		j, err := Read([]byte(headers[int(header)%len(headers)] + lines))
		if err != nil {
			if strings.Contains(err.Error(), "\n") || len(err.Error()) > 200 {
				t.Fatalf("%q is not one short line", err)
			}
			return
		}
		if j.Settings.ArenaSize > 1000 {
			t.Skip("a large arena is only slower")
		}
		var hashes [2]uint64
		for i := range hashes {
			r := j.Start()
			for range min(j.Ticks+1, 20) {
				var in ecs.Inputs
				r.Prepare(&in)
				r.Step(in)
			}
			hashes[i] = r.World.Hash()
		}
		if hashes[0] != hashes[1] {
			t.Fatalf("the runs end on %x", hashes)
		}
	})
}
