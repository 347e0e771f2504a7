package spool

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFilesAndTheFolderKeepWithinTheirCaps(t *testing.T) {
	folder := Folder{Dir: filepath.Join(t.TempDir(), "new"), Suffix: ".log", Files: 10, Bytes: 25}
	if err := folder.Prepare(); err != nil {
		t.Fatal(err)
	}
	os.WriteFile(filepath.Join(folder.Dir, "0.txt"), make([]byte, 99), 0o644)
	s := Start(folder, slog.New(slog.DiscardHandler))
	files := []*File{s.File("1", 12), s.File("2", 12), s.File("3", 12), s.File("4", 12)}
	for _, f := range files[:3] {
		if !f.Append([]byte("12345")) || !f.Append([]byte("67890")) {
			t.Error("a file ended within its cap")
		}
	}
	files[0].Append([]byte("!")) // it has been pruned by then
	if files[2].Append([]byte("abc")) || files[2].Append([]byte("d")) {
		t.Error("a file went on past its cap")
	}
	s.Close()
	var kept []string
	entries, _ := os.ReadDir(folder.Dir)
	for _, entry := range entries {
		kept = append(kept, entry.Name())
	}
	if last, _ := os.ReadFile(folder.Path("3")); strings.Join(kept, " ") != "0.txt 2.log 3.log" || string(last) != "1234567890" {
		t.Errorf("%v, and the last has %q", kept, last)
	}
}
