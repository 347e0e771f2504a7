package profiling

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tronio/transport"
)

func TestServersJournalRunsAgainWithTheSameHashes(t *testing.T) {
	dir := t.TempDir()
	url, stop := serveGame(t, transport.Config{Mode: "snake", Bots: 5, JournalDir: dir})
	LoadTest(t.Context(), LoadConfig{URL: url, Clients: 3, Duration: 1500 * time.Millisecond})
	stop()
	paths, _ := filepath.Glob(filepath.Join(dir, "*"))
	if len(paths) != 1 {
		t.Fatalf("journals: %v", paths)
	}
	report, err := Profile(t.Context(), ProfileConfig{Journal: paths[0], Out: t.TempDir()})
	if err != nil || report.Journal.Matched < 2 || report.Journal.FirstDifference != nil || report.Riders != 6 || len(report.Systems) != 12 {
		t.Fatalf("%v, %+v", err, report)
	}
	text, _ := os.ReadFile(paths[0])
	os.WriteFile(paths[0], []byte(strings.Replace(string(text), `"playerSpeed":5`, `"playerSpeed":4`, 1)), 0o644)
	report, err = Profile(t.Context(), ProfileConfig{Journal: paths[0]})
	if err != nil || !strings.Contains(report.String(), "first differs") {
		t.Errorf("%v\n%v", err, report)
	}
}
