package browsertest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
)

// lanHost is a name for loopback that the browser does not treat as secure, as
// it does not treat the LAN address that friends open.
const lanHost = "lan.test"

const noBrowser = "no Chromium on PATH: install it, or set CHROMIUM to its path"

// browser is the Chromium that all tests share, or nil if there is none.
var browser context.Context

func TestMain(m *testing.M) {
	path := findChromium()
	if path == "" {
		fmt.Fprintln(os.Stderr, "the browser tests cannot run:", noBrowser)
		m.Run()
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
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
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
		chromedp.DisableGPU, // plain software drawing is several times faster than an emulated GPU
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-sync", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP "+lanHost+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	})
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

func needBrowser(t *testing.T) {
	t.Helper()
	switch {
	case browser != nil:
	case os.Getenv("CI") != "":
		t.Fatal(noBrowser)
	default:
		t.Skip(noBrowser)
	}
}
