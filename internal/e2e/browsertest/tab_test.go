package browsertest

import (
	"context"
	"crypto/rand"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"
)

const (
	// patience bounds every wait. Only a failing test waits that long.
	patience     = 45 * time.Second
	pollInterval = 40 * time.Millisecond
)

// softwareCopy is what the emulated GPU says when a 3D picture is copied to a canvas that, with no
// real GPU, lives in main memory.
const softwareCopy = "GPU stall due to ReadPixels"

//go:embed testdata/probe.js
var probe string

// scope wraps an expression so that it can name the page's exports and a few helpers.
const scope = `(async () => {
	const entry = document.querySelector("script[type=module]")?.src;
	const main = entry?.includes("/src/front.") ? new URL("src/main.js", location) : entry;
	const { camera, panes, seat, sim, state } = main ? await import(main) : {};
	const $ = (selector) => document.querySelector(selector);
	const shown = (selector) => $(selector)?.checkVisibility() === true;
	const says = (selector, text) => shown(selector) && $(selector).innerText.replace(/\s+/g, " ").includes(text);
	return (%s);
})()`

// action is a step in the browser that returns nothing.
type action = chromedp.Action[chromedp.Void]

// tab is the page, open in a window of its own. Any error or warning in its
// console fails the test.
type tab struct {
	t   testing.TB
	ctx context.Context
	// expected is part of a console message that the test causes on purpose.
	expected string
}

// open loads the page in a small window, after the setup steps. Pages of one
// server share their localStorage, but each is another person's device unless it has sameDevice.
func open(t testing.TB, url string, setup ...action) *tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(browser)
	p := &tab{t: t, ctx: ctx}

	messages := chromedp.Console(ctx)
	var complaints []string
	var reading sync.WaitGroup
	reading.Go(func() {
		for m, err := range messages {
			if err == nil && strings.Contains(m.String(), softwareCopy) {
				continue
			}
			if err == nil && (m.IsException() || m.Type == chromedp.ConsoleError || m.Type == chromedp.ConsoleWarning) {
				complaints = append(complaints, m.String())
			}
		}
	})
	t.Cleanup(func() {
		closeTab()
		reading.Wait()
		for _, complaint := range complaints {
			if p.expected == "" || !strings.Contains(complaint, p.expected) {
				t.Errorf("console: %s", complaint)
			}
		}
	})

	// Nothing reads the network's events, and there is one for every message.
	p.do(call(network.Disable, cdp.Empty{}), chromedp.EmulateViewport(800, 450), beforeLoad(probe+"probe.pressUnhurriedly(), probe.aimWithKeys()"))
	p.do(beforeLoad(fmt.Sprintf("probe.device = %q", rand.Text())))
	if _, timed := t.(*testing.B); !timed {
		p.do(beforeLoad("probe.thinFrames(), probe.cutAnimationsShort(), probe.preferJSON()"))
	}
	p.forgetEarlierTests(url)
	p.do(setup...)
	p.visit(url)
	return p
}

// sameDevice leaves a tab the secret that the page itself stores, as a person's tabs have.
var sameDevice = beforeLoad("probe.device = undefined")

// neverOnFoot makes a player who has yet to be asked what aims the camera.
var neverOnFoot = beforeLoad(`if (location.host) localStorage.removeItem("tronio.cameraAim")`)

// unheld spares a test that never steers the five seconds for which a first life waits.
var unheld = beforeLoad("probe.unheld = true")

// screenshot saves the window as name.png in the folder $SCREENSHOTS, if that is set.
func (p *tab) screenshot(name string) {
	p.t.Helper()
	folder := os.Getenv("SCREENSHOTS")
	if folder == "" {
		return
	}
	p.frames()
	picture, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	if err == nil {
		err = os.WriteFile(filepath.Join(folder, name+".png"), picture, 0o644)
	}
	if err != nil {
		p.t.Fatal(err)
	}
}

// lastVisitor is the test that most recently opened each origin.
var lastVisitor sync.Map

// forgetEarlierTests clears what an earlier server on the same port left in the browser.
func (p *tab) forgetEarlierTests(url string) {
	p.t.Helper()
	if url == "about:blank" {
		return
	}
	origin := strings.Join(strings.SplitN(url, "/", 4)[:3], "/")
	if last, visited := lastVisitor.Swap(origin, p.t); visited && last != p.t {
		p.do(call(storage.ClearDataForOrigin, storage.ClearDataForOriginParams{Origin: origin, StorageTypes: "indexeddb,local_storage"}))
	}
}

// call makes an action of a protocol command.
func call[P, R any](command cdp.Command[P, R], params P) action {
	return chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		_, err := cdp.Call(ctx, target, command, params)
		return err
	})
}

// connection chooses the setting of that name. Unless a test does, it is "json".
func connection(choice string) action {
	return beforeLoad(fmt.Sprintf(`localStorage["tronio.connection"] = '%q'`, choice))
}

// beforeLoad runs a script ahead of the page's own, on every load.
func beforeLoad(script string) action {
	return call(page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

func (p *tab) do(steps ...action) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		p.t.Fatal(err)
	}
}

// eval returns the value of a JavaScript expression, given as a format.
func eval[T any](p *tab, format string, args ...any) T {
	p.t.Helper()
	expression := fmt.Sprintf(format, args...)
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](fmt.Sprintf(scope, expression), chromedp.EvalAwaitPromise))
	if err != nil {
		p.t.Fatalf("%s: %v", expression, err)
	}
	return value
}

// run evaluates an expression for its effect.
func (p *tab) run(format string, args ...any) {
	p.t.Helper()
	eval[chromedp.Void](p, format, args...)
}

func (p *tab) holds(format string, args ...any) bool {
	p.t.Helper()
	return eval[bool](p, "Boolean(%s)", fmt.Sprintf(format, args...))
}

// check fails the test unless a condition holds now.
func (p *tab) check(format string, args ...any) {
	p.t.Helper()
	if !p.holds(format, args...) {
		p.t.Errorf("not true: %s\n%s", fmt.Sprintf(format, args...), p.text())
	}
}

// holdsYet wraps a condition that may read what the page has yet to get, such as its rider after
// a reload. Until then the condition does not hold.
const holdsYet = `(async () => Boolean(%s))().catch((error) => error instanceof TypeError ? false : Promise.reject(error))`

// wait returns once a condition holds.
func (p *tab) wait(format string, args ...any) {
	p.t.Helper()
	condition := fmt.Sprintf(format, args...)
	// The page polls by itself, which saves a round trip through the browser for each try.
	poll := fmt.Sprintf("await probe.poll(() => "+holdsYet+", %d, %d)", condition, pollInterval.Milliseconds(), (patience - time.Second).Milliseconds())
	if !p.holds("%s", poll) {
		p.giveUpOn(condition)
	}
}

// until repeats an attempt until a condition holds.
func (p *tab) until(condition string, attempt func()) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); !p.holds("await "+holdsYet, condition); time.Sleep(pollInterval) {
		if time.Now().After(deadline) {
			p.giveUpOn(condition)
		}
		attempt()
	}
}

// giveUpOn ends the test. It first evaluates the condition unwrapped, to report any error in it.
func (p *tab) giveUpOn(condition string) {
	p.t.Helper()
	p.holds("%s", condition)
	p.t.Fatalf("never true: %s\n%s", condition, p.text())
}

func (p *tab) text() string {
	p.t.Helper()
	return "the page says: " + strings.Join(strings.Fields(eval[string](p, "document.body.innerText")), " ")
}
