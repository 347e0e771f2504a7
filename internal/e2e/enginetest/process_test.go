package enginetest

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"
)

// process is a program that runs until the test ends.
type process struct {
	t *testing.T
	// log is the file that gets all that it prints.
	log string
}

// start runs a program with a home folder of its own. It inherits only PATH, so that it can reach
// neither the developer's desktop nor their proxy.
func start(t *testing.T, environment []string, program string, args ...string) *process {
	t.Helper()
	home := t.TempDir()
	log, err := os.Create(filepath.Join(home, "output.log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()

	// The test's own context would end it before the browser has been asked to close.
	ctx, stop := context.WithCancel(context.Background())
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "DBUS_SESSION_BUS_ADDRESS=disabled:", "NO_AT_BRIDGE=1"}
	cmd.Env = append(cmd.Env, environment...)
	cmd.Stdout = log
	cmd.Stderr = log
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = 10 * time.Second
	if err := cmd.Start(); err != nil {
		stop()
		t.Fatal(err)
	}

	p := &process{t: t, log: log.Name()}
	t.Cleanup(func() {
		stop()
		cmd.Wait()
		if t.Failed() {
			t.Logf("%s printed:\n%s", program, p.output())
		}
	})
	return p
}

func (p *process) output() string {
	p.t.Helper()
	output, err := os.ReadFile(p.log)
	if err != nil {
		p.t.Fatal(err)
	}
	return string(output)
}

// announced waits for the program to print a pattern, and returns the pattern's first group.
func (p *process) announced(pattern string) string {
	p.t.Helper()
	expression := regexp.MustCompile(pattern)
	if !eventually(func() bool { return expression.MatchString(p.output()) }) {
		p.t.Fatalf("it never printed %s", pattern)
	}
	return expression.FindStringSubmatch(p.output())[1]
}

const (
	// patience bounds every wait. Only a failing test waits that long.
	patience     = 90 * time.Second
	pollInterval = 100 * time.Millisecond
)

// eventually reports whether a condition comes to hold.
func eventually(holds func() bool) bool {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(pollInterval) {
		if holds() {
			return true
		}
	}
	return false
}
