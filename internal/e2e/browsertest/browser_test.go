package browsertest

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"tronio/internal/e2e/missing"
)

// lanHost is a name for loopback that the browser does not treat as secure, as
// it does not treat the LAN address that friends open.
const lanHost = "lan.test"

func onLAN(url string) string { return strings.Replace(url, "127.0.0.1", lanHost, 1) }

const noBrowser = "no Chromium on PATH: install it, or set CHROMIUM to its path"

// browser is the Chromium that all tests share, or nil if there is none.
var browser context.Context

// extraOptions are those that depend on what this process runs.
var extraOptions []chromedp.ExecAllocatorOption

// unwanted are features of Chromium to switch off. Those listed here cost a process, or a
// page of the browser's own, for each window. Tests add more: see economise.
var unwanted = []string{"Translate", "SpareRendererForSitePerProcess", "WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "InitialWebUI"}

// economise spares a test's short life the work that makes a long one smooth or safe: checking
// or optimising WebAssembly that hardly runs, mixing sound in small pieces, caching scripts or parsing
// them on other threads, and guarding the browser's memory. Benchmarks get the browser that people have.
func economise() {
	extraOptions = append(extraOptions,
		chromedp.Flag("js-flags", "--wasm-tiering-budget=200000000 --wasm-lazy-validation"), chromedp.Flag("audio-buffer-size", "4096"), chromedp.Flag("v8-cache-options", "none"))
	unwanted = append(unwanted, "ScriptStreaming", "PartitionAllocBackupRefPtr", "PartitionAllocSchedulerLoopQuarantine", "PartitionAllocWithAdvancedChecks")
}

// skipped names the tests that found no browser.
var skipped struct {
	sync.Mutex
	names []string
}

func TestMain(m *testing.M) {
	// A test mostly waits for the game's clock, so more run at once than there are cores.
	// With still more, each only waits longer, and its page draws all the while.
	// The command line has the last word.
	flag.Set("test.parallel", strconv.Itoa(3*runtime.GOMAXPROCS(0)/2))
	flag.Parse()
	if flag.Lookup("test.bench").Value.String() == "" {
		economise()
	}
	path := findChromium()
	if path == "" {
		m.Run()
		reportSkipped()
		return
	}
	stop, err := startBrowser(path)
	if err != nil {
		fmt.Fprintf(os.Stderr, "starting %s: %v\n", path, err)
		os.Exit(1)
	}
	defer stop()
	m.Run()
}

func findChromium() string {
	if path := os.Getenv("CHROMIUM"); path != "" {
		return path
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome", "google-chrome-stable"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

func startBrowser(path string) (stop func(), err error) {
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path),
		chromedp.NoFirstRun,
		chromedp.DisableGPU,                              // plain software drawing is several times faster than an emulated GPU
		chromedp.Flag("enable-unsafe-swiftshader", true), // WebGL alone is emulated, and only for a page that asks
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-features", strings.Join(unwanted, ",")),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP "+lanHost+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	}, extraOptions)
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stopBrowser := chromedp.NewContext(allocator)
	stop = func() {
		stopBrowser()
		stopAllocator()
	}
	if err := chromedp.Do(ctx); err != nil {
		stop()
		return nil, err
	}
	browser = ctx
	return stop, nil
}

func needBrowser(t testing.TB) {
	t.Helper()
	switch {
	case browser != nil:
	case os.Getenv("CI") != "":
		t.Fatal(noBrowser)
	default:
		skipped.Lock()
		defer skipped.Unlock()
		skipped.names = append(skipped.names, t.Name())
		// A cached pass would say nothing, and would outlive installing a browser. The go
		// command reruns a test whose directory has changed, and changes this one itself.
		os.Chdir(cmp.Or(os.Getenv("GOTMPDIR"), os.TempDir()))
		t.Skip(noBrowser)
	}
}

func reportSkipped() {
	if len(skipped.names) > 0 {
		slices.Sort(skipped.names)
		report := fmt.Sprintf("%s\nskipped %d browser tests: %s\n", noBrowser, len(skipped.names), strings.Join(skipped.names, ", "))
		if testing.Verbose() {
			fmt.Print(report)
		}
		missing.Announce(report)
	}
}

func TestRunWithoutABrowserPassesAndNamesWhatItSkipped(t *testing.T) {
	if os.Getenv("PATH") == "" { // the run that this test starts
		needBrowser(t)
		t.Fatal("not skipped")
	}
	self, _ := os.Executable()
	run := exec.Command(self, "-test.v", "-test.run", "^"+t.Name()+"$")
	run.Env = append(os.Environ(), "PATH=", "CHROMIUM=", "CI=")
	if out, err := run.CombinedOutput(); err != nil || !strings.Contains(string(out), "skipped 1 browser tests: "+t.Name()) {
		t.Errorf("%v\n%s", err, out)
	}
}
