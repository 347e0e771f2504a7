package journal

import (
	"os"
	"testing"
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

func FuzzRead(f *testing.F) {
	text, _ := os.ReadFile("testdata/v1.journal")
	f.Add(text)
	f.Fuzz(func(_ *testing.T, text []byte) {
		if j, err := Read(text); err == nil && j.Settings.ArenaSize <= 4000 {
			j.Verify(min(j.Ticks, 50), func() bool { return true })
		}
	})
}
