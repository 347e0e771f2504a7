package enginetest

import (
	"cmp"
	"context"
	"os"
	"slices"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"tronio/internal/e2e/missing"
)

// chromium drives Chromium by its own protocol. An error or warning in its console fails the test.
type chromium struct {
	t   *testing.T
	tab context.Context
}

func startChromium(t *testing.T) *chromium {
	t.Helper()
	program := missing.Program(t, "chromium", cmp.Or(os.Getenv("CHROMIUM"), "chromium"), "chromium-browser", "google-chrome", "google-chrome-stable")
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(program),
		chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-component-update", true),
		// It finds no host but the test's server.
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	})
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	tab, closeTab := chromedp.NewContext(allocator)

	messages := chromedp.Console(tab)
	var reading sync.WaitGroup
	reading.Go(func() {
		for m, err := range messages {
			if err == nil && (m.IsException() || m.Type == chromedp.ConsoleError || m.Type == chromedp.ConsoleWarning) {
				t.Errorf("console: %s", m.String())
			}
		}
	})
	t.Cleanup(func() {
		closeTab()
		stopAllocator()
		reading.Wait()
	})

	// The browser lasts only as long as the context of its first command.
	if err := chromedp.Do(tab, chromedp.EmulateViewport(800, 450)); err != nil {
		t.Fatal(err)
	}
	return &chromium{t, tab}
}

func run[T any](c *chromium, action chromedp.Action[T]) T {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(c.tab, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		c.t.Fatal(err)
	}
	return result
}

func (c *chromium) navigate(url string) {
	c.t.Helper()
	run(c, chromedp.Navigate(url))
}

func (c *chromium) evaluate(promise string) string {
	c.t.Helper()
	return run(c, chromedp.Evaluate[string](promise, chromedp.EvalAwaitPromise))
}

// chromiumKeys has chromedp's names for WebDriver's.
var chromiumKeys = map[string]string{
	enter: kb.Enter, arrowLeft: kb.ArrowLeft, arrowUp: kb.ArrowUp, arrowRight: kb.ArrowRight, arrowDown: kb.ArrowDown, f3: kb.F3,
}

// perform knows the clicks and the key presses that a page makes, each of which ends in its release.
func (c *chromium) perform(input object) {
	c.t.Helper()
	for _, action := range input["actions"].([]object) {
		switch action["type"] {
		case "pointerMove":
			run(c, chromedp.MouseClickXY(float64(action["x"].(int)), float64(action["y"].(int))))
		case "keyDown":
			key := action["value"].(string)
			run(c, chromedp.KeyEvent(cmp.Or(chromiumKeys[key], key)))
		}
	}
}
