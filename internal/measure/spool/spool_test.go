package spool

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
)

func newSpool(t *testing.T) (*Spool, Folder) {
	folder := Folder{Dir: filepath.Join(t.TempDir(), "new"), Suffix: ".log", Files: 10, Bytes: 25}
	if err := folder.Prepare(); err != nil {
		t.Fatal(err)
	}
	os.WriteFile(filepath.Join(folder.Dir, "0.txt"), make([]byte, 99), 0o644)
	return Start(folder, slog.New(slog.DiscardHandler)), folder
}

// finish closes a spool, and returns the names and the contents of its files.
func finish(s *Spool, folder Folder) string {
	s.Close()
	var kept []string
	entries, _ := os.ReadDir(folder.Dir)
	for _, entry := range entries {
		name, isOurs := strings.CutSuffix(entry.Name(), ".log")
		text, _ := os.ReadFile(folder.Path(name))
		if isOurs {
			name += "=" + string(text)
		}
		kept = append(kept, name)
	}
	return strings.Join(kept, " ")
}

func TestFileEndsAtItsCap(t *testing.T) {
	s, folder := newSpool(t)
	f := s.File("1", 12)
	if !f.Append([]byte("12345")) || !f.Append([]byte("67890")) || f.Append([]byte("abc")) || f.Append([]byte("d")) {
		t.Error("it ended in the wrong place")
	}
	if got := finish(s, folder); got != "0.txt 1=1234567890" {
		t.Error(got)
	}
}

func TestOldestFilesGoButNeverOneThatIsBeingWritten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, folder := newSpool(t)
		live := s.File("1", 99)
		live.Append([]byte("live"))
		for _, name := range []string{"2", "3", "4", "5"} {
			f := s.File(name, 99)
			f.Append([]byte("1234567890"))
			f.Close()
			synctest.Wait()
		}
		live.Append([]byte("!"))
		if got := finish(s, folder); got != "0.txt 1=live! 4=1234567890 5=1234567890" {
			t.Error(got)
		}
	})
}

func TestNoFileBeginsWhileLiveOnesFillTheFolder(t *testing.T) {
	s, folder := newSpool(t)
	for _, name := range []string{"1", "2", "3"} {
		s.File(name, 99).Append([]byte("123456789012345"))
	}
	if got := finish(s, folder); got != "0.txt 1=123456789012345 2=123456789012345" {
		t.Error(got)
	}
}
