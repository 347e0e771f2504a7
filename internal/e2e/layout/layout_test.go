// Package layout has no code, only tests of the shape of the repository.
package layout

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/cpu"
)

// layers lists the packages from the top. Each may import only those on later rows.
var layers = [][]string{
	{"cmd/tronio", "cmd/simwasm", "internal/e2e/browsertest", "internal/e2e/clustertest", "internal/e2e/enginetest", "internal/e2e/layout", "internal/e2e/modtest", "internal/e2e/playtest", "internal/e2e/relaytest", "internal/e2e/soaktest", "internal/wasmgen"},
	{"profiling"},
	{"transport", "internal/play/terminal"},
	{"internal/operator", "internal/measure/compare"},
	{"internal/bans", "internal/datafile", "internal/scores"},
	{"internal/cluster"},
	{"internal/measure/report", "internal/net/consolepage", "internal/net/dial", "internal/net/gate", "internal/net/password"},
	{"client", "internal/net/carrier", "internal/net/certs", "internal/net/invite", "internal/e2e/missing", "internal/net/outbox", "internal/net/poller", "internal/measure/spool", "internal/net/static", "internal/net/budget", "internal/net/overload"},
	{"internal/crew", "internal/measure/stopwatch", "internal/play/local", "internal/play/predict", "internal/play/replay"},
	{"internal/room", "internal/play/peer"},
	{"internal/relay"},
	{"internal/feed", "internal/lobby"},
	{"internal/game"},
	{"internal/game/setup", "internal/play/replica", "internal/wire/datagram", "internal/measure/scenario", "internal/wire/wirejson"},
	{"internal/feed/interest", "internal/measure/journal", "internal/play/replay/v1"},
	{"internal/wire", "internal/measure/journal/v1", "internal/game/bot", "internal/text"},
	{"systems/builtin"},
	{"systems/knockout"},
	{"systems"},
	{"ecs"},
	{"internal/v1", "internal/bounded", "internal/memory", "internal/order", "internal/measure/flame", "internal/measure/meter", "internal/measure/promtext"},
}

// pure packages run the same in a server and in a test on a hand-turned clock.
var pure = []string{
	"ecs", "systems", "systems/knockout", "systems/builtin", "internal/game/bot", "internal/wire", "internal/feed/interest", "internal/play/replica", "internal/play/predict", "internal/room",
	"internal/relay", "internal/play/peer", "internal/play/local", "internal/feed", "internal/game", "internal/game/setup", "internal/lobby",
	"internal/play/replay", "internal/measure/journal", "internal/wire/datagram", "internal/measure/scenario", "internal/text",
	"internal/bounded", "internal/order", "internal/v1", "internal/play/replay/v1", "internal/measure/journal/v1",
}

func goTool(t *testing.T, env []string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir, cmd.Env = "../../..", append(os.Environ(), env...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("go %v: %v\n%s", args, err, out)
	}
	return string(out)
}

// sources returns the text of a package's files, by path, without its tests. Reading
// them also tells go test when a cached result is stale.
func sources(t *testing.T, pkg string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir("../../../" + pkg)
	if err != nil {
		t.Fatal(err)
	}
	texts := map[string]string{}
	for _, entry := range entries {
		if path := pkg + "/" + entry.Name(); strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
			text, err := os.ReadFile("../../../" + path)
			if err != nil {
				t.Fatal(err)
			}
			texts[path] = string(text)
		}
	}
	return texts
}

func TestPackagesImportOnlyDownward(t *testing.T) {
	layerOf := func(pkg string) int {
		return slices.IndexFunc(layers, func(row []string) bool { return slices.Contains(row, pkg) })
	}
	for line := range strings.Lines(goTool(t, nil, "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")) {
		if !strings.HasPrefix(line, "tronio/") {
			continue // a download notice
		}
		fields := strings.Fields(line)
		pkg := strings.TrimPrefix(fields[0], "tronio/")
		sources(t, pkg)
		if layerOf(pkg) < 0 {
			t.Errorf("%s is on no layer", pkg)
		}
		for _, imported := range fields[1:] {
			if own, ok := strings.CutPrefix(imported, "tronio/"); ok && layerOf(own) <= layerOf(pkg) {
				t.Errorf("%s imports %s, which is not below it", pkg, own)
			}
		}
	}
}

func TestPurePackagesHaveNoClockGoroutineOrVaryingMath(t *testing.T) {
	banned := regexp.MustCompile(`(?m)^\s*go \w|"(os|net|net/http|sync|crypto/rand)"|` +
		`\btime\.(Now|Since|Until|Sleep|After|NewT\w+)\(|\brand\.(Int|Uint|Float|Perm|Shuffle|N\b)|` +
		`\bmath\.(A?[Ss]in|A?[Cc]os|A?[Tt]an|Hypot|Log|Exp|Pow)\w*\(`)
	for _, pkg := range pure {
		for path, text := range sources(t, pkg) {
			if found := banned.FindString(text); found != "" {
				t.Errorf("%s has %s", path, found)
			}
		}
	}
}

// arm64 fuses every multiply-add that the source lets it, and wasm fuses none.
func TestPurePackagesCompileToNoFusedArithmetic(t *testing.T) {
	args := []string{"build", "-gcflags=-S"}
	for _, pkg := range pure {
		sources(t, pkg)
		args = append(args, "./"+pkg)
	}
	assembly := goTool(t, []string{"GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0"}, args...)
	if !strings.Contains(assembly, "\tFMULD\t") {
		t.Fatal("the compiler printed no arithmetic to check")
	}
	for _, fused := range regexp.MustCompile(`\((\S+)\)\tFN?M(?:ADD|SUB)[SD]\t`).FindAllStringSubmatch(assembly, -1) {
		t.Errorf("%s: wrap the product in a conversion", fused[1])
	}
}

func TestKnownHashesHoldOnGOAMD64V3(t *testing.T) {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		t.Skip("this processor cannot run v3 code")
	}
	for _, pkg := range pure {
		sources(t, pkg)
	}
	if out := goTool(t, []string{"GOAMD64=v3"}, "test", "-v", "-run", "KnownHash", "./systems", "./internal/measure/scenario"); strings.Count(out, "--- PASS") != 2 {
		t.Error(out)
	}
}

func TestArchitecturePageListsEachPackageInItsLayer(t *testing.T) {
	text, err := os.ReadFile("../../../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(text), "## Packages")
	section, _, _ = strings.Cut(section, "\n## ")
	var got, want []string
	layer := ""
	for _, row := range regexp.MustCompile("(?m)^\\| (\\d*) ?\\| `(.+?)`").FindAllStringSubmatch(section, -1) {
		layer = cmp.Or(row[1], layer)
		got = append(got, layer+" "+row[2])
	}
	for i, packages := range layers {
		for _, pkg := range packages {
			if !strings.HasPrefix(pkg, "internal/e2e/") {
				want = append(want, fmt.Sprint(len(layers)-i, " ", pkg))
			}
		}
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Errorf("the page has\n%v\nand the layers are\n%v", got, want)
	}
}
