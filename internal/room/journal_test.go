package room

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"tronio/ecs"
	"tronio/internal/measure/journal"
	"tronio/internal/wire"
	"tronio/systems/builtin"
)

// journals keeps one for each world.
type journals struct {
	*journal.Writer
	texts [][]byte
}

func (j *journals) Began(seed uint64, w *ecs.World) {
	if j.Writer != nil {
		j.Finish()
		if text := j.Take(); text != nil {
			j.texts = append(j.texts, text)
		}
	}
	j.Writer = journal.NewWriter(seed, w)
}

func played(t *testing.T, mode string) [][]byte {
	kept := new(journals)
	h := newHall(t, 1, Hosted, func(s *wire.RoomSettings) { s.Mode, s.Bots = mode, 1 })
	h.config.Journal = kept
	h.Room = New(h.config)
	h.enter(wire.Request{}).records = true
	for tick := range 3000 {
		h.meddle()
		if tick%1500 == 100 {
			h.Receive(1, wire.Request{Kind: wire.KindStart})
		} else if tick == 1500 {
			h.EndMatch()
		}
		h.tick()
	}
	kept.Began(0, nil)
	return kept.texts
}

func verify(t *testing.T, text []byte) journal.Verdict {
	t.Helper()
	j, err := journal.Read(text, builtin.Modes())
	if err != nil {
		t.Fatal(err)
	}
	return j.Verify(j.Ticks, func() bool { return true })
}

func TestJournalsOfEveryModeRunAgainExactly(t *testing.T) {
	t.Parallel()
	for _, mode := range builtin.Modes().Names() {
		matched := 0
		for _, text := range played(t, mode) {
			v := verify(t, text)
			matched += v.Matched
			if v.FirstDifference != nil {
				t.Errorf("%s: it differs on tick %d", mode, *v.FirstDifference)
			}
		}
		if matched < 40 {
			t.Errorf("%s: %d hashes prove little", mode, matched)
		}
	}
}

func TestJournalNamesTheFirstHashAfterAChangedInput(t *testing.T) {
	text := played(t, "classic")[0]
	changed := regexp.MustCompile(`\{"tick":(6[1-5]\d),"steers":\[\[(\d+),\d+`).ReplaceAll(text, []byte(`{"tick":$1,"steers":[[$2,7`))
	if v := verify(t, changed); v.FirstDifference == nil || v.LastMatch > 660 || *v.FirstDifference != v.LastMatch+60 || *v.FirstDifference < 610 {
		t.Errorf("%+v", v)
	}
	if v := verify(t, text[:len(text)/2]); v.Matched < 5 || v.FirstDifference != nil {
		t.Errorf("cut short: %+v", v)
	}
	for want, text := range map[string][]byte{
		"empty": nil, "not a Tron.io journal": []byte("TRON"), "newer": bytes.Replace(text, []byte(`"version":2`), []byte(`"version":3`), 1),
		"line 3": bytes.Replace(text, []byte("\n"), []byte("\n\n?\n"), 1), "line 2": bytes.Replace(text, []byte(`"slot":1`), []byte(`"slot":0`), 1),
	} {
		if _, err := journal.Read(text, builtin.Modes()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
