// Package missing ends a test that lacks a tool, such as a browser, and says so where it is seen.
package missing

import (
	"fmt"
	"os"
	"os/exec"
	"testing"
)

// Tool skips the test, or fails it if $CI is set. The advice says what is missing and how to get it.
func Tool(t testing.TB, advice string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(advice)
	}
	Announce(fmt.Sprintf("skipped %s: %s\n", t.Name(), advice))
	t.Skip(advice)
}

// Program returns the path of the first of the names that is on PATH. With none, it calls Tool.
func Program(t testing.TB, debianPackage string, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Tool(t, fmt.Sprintf("no %s on PATH (Debian: sudo apt-get install %s)", names[0], debianPackage))
	return ""
}

// Announce gets round go test, which hides what a passing package prints unless it is verbose.
// It writes to the terminal, or else to the go command's own standard error.
func Announce(line string) {
	if testing.Verbose() {
		return
	}
	for _, path := range []string{"/dev/tty", fmt.Sprintf("/proc/%d/fd/2", os.Getppid())} {
		// In a regular file the go command keeps its own offset, and would write over ours.
		if info, err := os.Stat(path); err != nil || info.Mode().IsRegular() {
			continue
		}
		if out, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0); err == nil {
			defer out.Close()
			fmt.Fprint(out, line)
			return
		}
	}
}
