//go:build unix

package datafile

import (
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
)

// fillDisk keeps this process from writing past 2 MiB of any file, until the function is called. The limit
// leaves room for the log that go test keeps.
func fillDisk(t *testing.T) (free func()) {
	var usual syscall.Rlimit
	syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual)
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 2 << 20, Max: usual.Max}); err != nil {
		t.Fatal(err)
	}
	return func() { syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual) }
}

func TestFullDiskCostsOnlyWritesAndIsLoggedOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		large := strings.Repeat("x", 3<<20)
		dir := t.TempDir()
		f, _ := open(t, dir)
		set(t, f.Records(), "ban.a", large)

		for _, when := range []string{"while it runs", "from its start"} {
			f.Close()
			var log *strings.Builder
			if when == "while it runs" {
				f, log = open(t, dir)
			}
			free := fillDisk(t)
			defer free()
			if log == nil {
				f, log = open(t, dir)
			}
			for range 10 {
				if _, err := f.Rooms().Swap(t.Context(), when, 0, []byte(large)); err == nil {
					t.Errorf("%s: a write succeeded", when)
				}
				time.Sleep(time.Second)
			}
			free()
			if valueOf(t, f.Records(), "ban.a") != large || valueOf(t, f.Rooms(), when) != "" {
				t.Errorf("%s: what it reads has changed", when)
			}

			set(t, f.Rooms(), when, large)
			if got := log.String(); strings.Count(got, "\n") != 2 || !strings.Contains(got, "cannot be written") || !strings.Contains(got, "written again") {
				t.Errorf("%s: it logged %s", when, got)
			}
		}
		f.Close()
		if f, log := open(t, dir); len(f.Rooms().List("")) != 2 || log.Len() > 0 {
			t.Errorf("afterwards: %s", log)
		}
	})
}
