package browsertest

import (
	_ "embed"
	"encoding/json"
	"flag"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/cdproto/profiler"
	"github.com/chromedp/chromedp"
)

var (
	baseline      = flag.String("baseline", "HEAD", "the tronio binary or git revision that BenchmarkScript compares with")
	candidate     = flag.String("candidate", "", "the tronio binary or git revision that BenchmarkScript measures (default: the working tree)")
	scriptProfile = flag.String("script-profile", "", "a file for a .cpuprofile of the candidate's page")
)

//go:embed testdata/rider.js
var rider string

const (
	// warmUp lets Chromium compile the page's hot code, and the trails grow.
	warmUp = 3 * time.Second
	// A ride is measured in stretches, so that one with a death in it can be left out.
	stretch, stretches = 250 * time.Millisecond, 16
)

// BenchmarkScript compares the script time of a frame between two builds, on the untouched page:
// 32 riders, the binary codec, and the own rider alive and steering. Each iteration is one pair.
func BenchmarkScript(b *testing.B) {
	if browser == nil {
		b.Skip(noBrowser)
	}
	oldBinary := binaryOf(b, *baseline)
	newBinary := binaryOf(b, *candidate)

	var before, after, ratios []float64
	for b.Loop() {
		oldTime := scriptPerFrame(b, oldBinary, "")
		newTime := scriptPerFrame(b, newBinary, *scriptProfile)
		before = append(before, oldTime)
		after = append(after, newTime)
		ratios = append(ratios, newTime/oldTime)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(before), "baseline-ns/frame")
	b.ReportMetric(median(after), "ns/frame")
	b.ReportMetric(median(ratios), "candidate/baseline")
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// binaryOf returns the path of a binary as it is. It builds a git revision, or for "" the working tree.
func binaryOf(b *testing.B, name string) string {
	if info, err := os.Stat(name); err == nil && !info.IsDir() {
		return name
	}
	run := func(dir, program string, args ...string) {
		command := exec.Command(program, args...)
		command.Dir = dir
		if output, err := command.CombinedOutput(); err != nil {
			b.Fatalf("%q is neither a file nor a revision that builds: %v\n%s", name, err, output)
		}
	}

	tree := "../../.."
	if name != "" {
		archive := filepath.Join(b.TempDir(), "tree.tar")
		run(tree, "git", "archive", "--output", archive, name)
		tree = b.TempDir()
		run(tree, "tar", "-xf", archive)
	}
	binary := filepath.Join(b.TempDir(), "tronio")
	run(tree, "go", "build", "-o", binary, "./cmd/tronio")
	return binary
}

// serveBinary starts an arena with 31 bots. Its settings go by environment, where a build ignores
// those that it does not know.
func serveBinary(b *testing.B, binary string) (url string, stop func()) {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		b.Fatal(err)
	}
	address := free.Addr().String()
	free.Close()

	server := exec.CommandContext(b.Context(), binary, "serve", "--addr", address, "--arena-size", "4000", "--bots", "31", "--seed", "1")
	server.Env = []string{"TRONIO_DATA=off", "TRONIO_ADMIN=off", "TRONIO_UDP=off"}
	if err := server.Start(); err != nil {
		b.Fatal(err)
	}
	url = "http://" + address
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(pollInterval) {
		if response, err := http.Get(url); err == nil {
			response.Body.Close()
			return url, func() {
				server.Process.Kill()
				server.Wait()
			}
		}
	}
	b.Fatalf("%s never answered at %s", binary, url)
	return "", nil
}

// scriptPerFrame returns the nanoseconds of CPU that the page's thread spends in script for each frame.
func scriptPerFrame(b *testing.B, binary, profile string) float64 {
	url, stop := serveBinary(b, binary)
	defer stop()
	ctx, closeTab := chromedp.NewContext(browser)
	defer closeTab()

	// A tab lasts only as long as the context of its first command.
	if err := chromedp.Do(ctx); err != nil {
		b.Fatal(err)
	}
	p := &tab{t: b, ctx: ctx}
	p.do(call(network.Disable, cdp.Empty{}), chromedp.EmulateViewport(800, 450), connection("binary"))
	p.visit(url)
	p.do(call(performance.Enable, performance.EnableParams{TimeDomain: "threadTicks"}))
	p.until(`sim.status === "ready" && document.activeElement.id === "name"`, func() {})
	p.press(enter)
	p.until("state.own", func() {})
	p.run("(%s)({ seat, state })", strings.TrimSuffix(rider, ";\n"))
	time.Sleep(warmUp)
	if profile != "" {
		defer p.profileInto(profile)()
	}

	var seconds, busy, frames float64
	last := p.scriptTally()
	deadline := time.Now().Add(patience)
	for kept := 0; kept < stretches; {
		if time.Now().After(deadline) {
			b.Fatalf("the page was too seldom predicting 32 riders in binary: %s", p.text())
		}
		time.Sleep(stretch)
		now := p.scriptTally()
		if now.Unfit == last.Unfit {
			seconds += now.seconds - last.seconds
			busy += now.busy - last.busy
			frames += now.Frames - last.Frames
			kept++
		}
		last = now
	}
	b.Logf("%s: %.0f µs of script a frame, and %.0f µs with layout and painting, at %.0f frames a second; %d of %d frames unfit",
		binary, 1e6*seconds/frames, 1e6*busy/frames, frames/(stretches*stretch).Seconds(), last.Unfit, int(last.Frames))
	p.screenshot("script-" + filepath.Base(binary))
	return 1e9 * seconds / frames
}

// scriptTally is what a page has done so far.
type scriptTally struct {
	Frames float64 `json:"frames"`
	// Unfit counts the frames that were not of the kind to be measured.
	Unfit int `json:"unfit"`
	// seconds are those of script, and busy those of all the work on its thread.
	seconds, busy float64
}

func (p *tab) scriptTally() scriptTally {
	tally := eval[scriptTally](p, "tally")
	for _, metric := range ask(p, performance.GetMetrics).Metrics {
		switch metric.Name {
		case "ScriptDuration":
			tally.seconds = metric.Value
		case "TaskDuration":
			tally.busy = metric.Value
		}
	}
	return tally
}

// profileInto starts Chromium's profiler. Its developer tools open the file that finish writes.
func (p *tab) profileInto(path string) (finish func()) {
	p.do(call(profiler.Enable, cdp.Empty{}), call(profiler.Start, cdp.Empty{}))
	return func() {
		text, err := json.Marshal(ask(p, profiler.Stop).Profile)
		if err == nil {
			err = os.WriteFile(path, text, 0o644)
		}
		if err != nil {
			p.t.Error(err)
		}
	}
}

// ask returns the result of a protocol command that has no parameters.
func ask[R any](p *tab, command cdp.Command[cdp.Empty, R]) R {
	result, err := chromedp.Call(p.ctx, command, cdp.Empty{})
	if err != nil {
		p.t.Fatal(err)
	}
	return result
}
