package journal

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"tronio/ecs"
	"tronio/systems"
	"tronio/systems/builtin"
)

func sample(t testing.TB, name string) []byte {
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	if !strings.HasSuffix(name, ".gz") {
		return text
	}
	unpacked, err := gzip.NewReader(bytes.NewReader(text))
	if err == nil {
		text, err = io.ReadAll(unpacked)
	}
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func verify(t testing.TB, text []byte, modes systems.Modes) Verdict {
	t.Helper()
	j, err := Read(text, modes)
	if err != nil {
		t.Fatal(err)
	}
	return j.Verify(j.Ticks, func() bool { return true })
}

// People have journals like these. Never make one again. Their hashes also show that no rule's
// results have changed since the release that wrote them.
func TestJournalsOfEveryVersionMatchTheirHashes(t *testing.T) {
	files, _ := os.ReadDir("testdata")
	samples := 0
	for _, file := range files {
		if file.IsDir() {
			continue
		}
		samples++
		t.Run(file.Name(), func(t *testing.T) {
			t.Parallel()
			text := sample(t, file.Name())
			hashes := bytes.Count(text, []byte(`"hash"`))
			if v := verify(t, text, builtin.Modes()); v.Matched != hashes || hashes < 3 {
				t.Errorf("%d of %d hashes match, the last on tick %d", v.Matched, hashes, v.LastMatch)
			}
		})
	}
	if samples < 10 {
		t.Errorf("there are only %d samples", samples)
	}
}

func TestVersion1JournalShowsAChangedInput(t *testing.T) {
	text := sample(t, "v1.journal")
	changed := regexp.MustCompile(`\{"tick":(7\d),"steers":\[\[(\d+),\d+`).ReplaceAll(text, []byte(`{"tick":$1,"steers":[[$2,7`))
	if v := verify(t, changed, builtin.Modes()); v.FirstDifference == nil || v.LastMatch != 60 || *v.FirstDifference != 120 {
		t.Errorf("%+v", v)
	}
}

func TestVersion1JournalKeepsItsRulesInAProgramWithOthers(t *testing.T) {
	modes := systems.Modes{{Name: systems.Snake.Name}}
	if v := verify(t, sample(t, "v1.journal"), modes); v.Matched < 3 || v.FirstDifference != nil {
		t.Errorf("%+v", v)
	}
}

// journalOf logs two riders for two seconds.
func journalOf(t *testing.T, mode *systems.Mode) []byte {
	w, _ := ecs.NewWorld(mode.Settings(2), 5)
	sim, err := mode.Start(w)
	if err != nil {
		t.Fatal(err)
	}
	j := NewWriter(5, w)
	for slot := range ecs.Slot(2) {
		w.AddRider(slot)
		j.Added(slot, ecs.Score{})
	}
	for range 2 * ecs.TickRate {
		j.Stepping(&ecs.Inputs{})
		sim.Step(ecs.Inputs{})
	}
	j.Finish()
	return j.Take()
}

func TestJournalHasThrottlesAndTheAgeOfAnAttackersNews(t *testing.T) {
	mode := builtin.Modes().Find("knockout").With(map[string]float64{"countdown": ecs.TicksPerUpdate})
	w, _ := ecs.NewWorld(mode.Settings(2), 5)
	sim, err := mode.Start(w)
	if err != nil {
		t.Fatal(err)
	}
	j := NewWriter(5, w)
	for slot := range ecs.Slot(2) {
		w.AddRider(slot)
		j.Added(slot, ecs.Score{})
	}
	script := map[int64]ecs.Inputs{
		0:  {StartMatch: true},
		10: {Steers: []ecs.Steer{{Slot: 0}, {Slot: 1, Steering: ecs.Steering{Throttle: 40}}}},
		20: {Acts: []ecs.Act{{Slot: 0, Action: ecs.Jump}, {Slot: 1, Action: ecs.Heavy, Behind: 9}}},
	}
	for w.Tick < ecs.TickRate/2 {
		in := script[w.Tick]
		j.Stepping(&in)
		sim.Step(in)
	}
	j.Finish()

	text := j.Take()
	if v := verify(t, text, builtin.Modes()); v.Matched != 2 || v.FirstDifference != nil {
		t.Errorf("%+v", v)
	}
	for _, field := range []string{`,"throttles":[0,40]`, `,"behind":[0,9]`} {
		if v := verify(t, bytes.Replace(text, []byte(field), nil, 1), builtin.Modes()); v.FirstDifference == nil {
			t.Errorf("it matches without %s", field)
		}
	}
}

func TestJournalOfAModeFromElsewhereRunsWithItsOwnOptionsWhereThatModeIs(t *testing.T) {
	factor := ecs.Number("crawlFactor", 0.5, 0.2, 1, "Share of the usual speed")
	crawl := &systems.Mode{Name: "crawl", Rules: []*systems.Rule{{
		Name:    "slow",
		Options: []*ecs.Option{factor},
		Speed:   func(w *ecs.World, _ *ecs.Rider) float32 { return factor.Float(w) },
	}}}
	text := journalOf(t, crawl.With(map[string]float64{factor.Name: 0.75}))

	if v := verify(t, text, systems.Modes{crawl}); v.Matched != 3 {
		t.Errorf("%+v", v)
	}
	if v := verify(t, text, systems.Modes{{Name: crawl.Name}}); v.FirstDifference == nil {
		t.Error("it matches without its rule")
	}
	if _, err := Read(text, builtin.Modes()); err == nil || !strings.Contains(err.Error(), "the mode crawl") {
		t.Errorf("without its mode: %v", err)
	}
	wrong := bytes.Replace(text, []byte("0.75"), []byte("7"), 1)
	if _, err := Read(wrong, systems.Modes{crawl}); err == nil || !strings.Contains(err.Error(), "line 1: crawlFactor") {
		t.Errorf("with a wrong option: %v", err)
	}
}

// headerOf returns the first line of a journal of a small arena, with every rule on.
func headerOf(mode *systems.Mode) string {
	mode = mode.WithEveryRule().With(map[string]float64{"arenaSize": 300, "spawnMargin": 50, "countdown": ecs.TicksPerUpdate})
	settings, _ := mode.Resolve(mode.Settings(2))
	line, _ := json.Marshal(Header{Format: format, Version: version, Settings: settings})
	return string(line) + "\n"
}

func TestJournalBeyondItsLimitsIsRefused(t *testing.T) {
	header := headerOf(systems.Classic)
	for want, text := range map[string]string{
		"larger than 64 MB": header + strings.Repeat("\n", MaxBytes),
		"line 1":            strings.Replace(header, `"tick":0`, `"tick":9223372036854775806`, 1) + `{"tick":9223372036854775807}`,
		"line 2":            header + `{"tick":1,"respawns":[0` + strings.Repeat(",0", maxLine/2) + "]}\n",
		"line 3":            header + "{\"tick\":1}\n{\"tick\":9223372036854775807}\n",
	} {
		if _, err := Read([]byte(text), builtin.Modes()); err == nil || !strings.Contains(err.Error(), want) {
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
	modes := builtin.Modes()
	first, _, _ := strings.Cut(string(sample(f, "v1.journal")), "\n")
	headers := []string{"", strings.Replace(first, `"arenaSize":2000`, `"arenaSize":300`, 1) + "\n"}
	for _, mode := range modes {
		headers = append(headers, headerOf(mode))
	}
	for i, header := range headers[1:] {
		if _, err := Read([]byte(header+lines), modes); err != nil {
			f.Fatal(err)
		}
		f.Add(uint8(0), header+lines)
		f.Add(uint8(i+1), lines)
	}
	f.Fuzz(func(t *testing.T, header uint8, lines string) {
		j, err := Read([]byte(headers[int(header)%len(headers)]+lines), modes)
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
		j.Verify(20, func() bool { return true })
	})
}
