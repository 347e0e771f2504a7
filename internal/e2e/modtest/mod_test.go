// Package modtest has no code, only tests of the module in docs/modding, which is outside this one
// and so can use only what any other program can. The browser tests play it on the page.
package modtest

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"tronio/internal/net/dial"
	"tronio/internal/play/replica"
	"tronio/internal/wire"
)

const module = "../../../docs/modding"

func output(t *testing.T, program string, args ...string) string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), program, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", program, args, err, out)
	}
	return string(out)
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestGuideShowsTheCodeThatIsTestedAndItsModeHasUnder100Lines(t *testing.T) {
	mode := read(t, module+"/gems.go")
	code := mode + read(t, module+"/main.go") + read(t, module+"/gems_test.go") + read(t, module+"/walk_test.go")
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(read(t, module+".md"), -1)
	for _, block := range blocks {
		if !strings.Contains(strings.Join(strings.Fields(code), " "), strings.Join(strings.Fields(block[1]), " ")) {
			t.Errorf("the module does not have\n%s", block[1])
		}
	}
	if lines := strings.Count(mode, "\n"); lines >= 100 || len(blocks) < 3 {
		t.Errorf("the mode has %d lines, and the guide %d blocks", lines, len(blocks))
	}
}

func TestOutsideModeIsSavedAndRestored(t *testing.T) {
	if out := output(t, "go", "test", "-C", module, "-v", "-count=1"); !strings.Contains(out, "--- PASS: TestGemSlowsItsBearerAlsoAfterASave") {
		t.Error(out)
	}
}

func TestOutsideModeIsServedJournalledAndProfiled(t *testing.T) {
	dir := t.TempDir()
	gems := filepath.Join(dir, "gems")
	output(t, "go", "build", "-C", module, "-o", gems, ".")

	server := exec.CommandContext(t.Context(), gems, "-addr=127.0.0.1:0", "-journal="+dir)
	printed, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	page, _ := bufio.NewReader(printed).ReadString('\n')
	watchUntilAGemIsTaken(t, page)
	server.Process.Signal(os.Interrupt)
	if err := server.Wait(); err != nil {
		t.Fatal(err)
	}

	journals, _ := filepath.Glob(filepath.Join(dir, "*.journal"))
	if len(journals) != 1 {
		t.Fatalf("the journals are %v", journals)
	}
	if out := output(t, gems, "-profile", "-journal="+journals[0]); !regexp.MustCompile(`all [2-9]\d* of|all 1\d+ of`).MatchString(out) {
		t.Error(out)
	}
	if out := output(t, gems, "-profile"); !strings.Contains(out, "gathering") {
		t.Error(out)
	}
}

// watchUntilAGemIsTaken follows the arena in the binary codec, for two seconds at least.
func watchUntilAGemIsTaken(t *testing.T, page string) {
	address, err := dial.SocketURL(page)
	if err != nil {
		t.Fatal(err)
	}
	client, err := dial.Dial(t.Context(), address)
	if err != nil {
		t.Fatal(err)
	}
	client.Send(wire.Request{Kind: wire.KindLogin, Spectate: true, Binary: wire.BinaryVersion})

	arena := replica.New(json.Unmarshal)
	slowed := false
	client.Read(func(frame []byte, binary bool) {
		if _, err := arena.Read(frame, binary); err != nil {
			t.Error(err)
		}
		for _, rider := range arena.Riders {
			slowed = slowed || rider.Powers.Get("gems").Number > 0 && rider.Speed > 0 && rider.Speed < 5
		}
		if slowed && arena.Tick > 130 || arena.Tick > 3600 {
			client.Close()
		}
	})
	if !slowed || len(arena.Items) != 12 || arena.Rules.Binary == 0 {
		t.Errorf("slowed %v, with %d items", slowed, len(arena.Items))
	}
}
