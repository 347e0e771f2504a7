package browsertest

import (
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// visit returns once the page at an address has loaded.
func (p *tab) visit(url string) {
	p.t.Helper()
	p.loadAnew(func() { p.do(chromedp.Navigate(url)) })
}

// reload returns once the page has loaded again.
func (p *tab) reload() {
	p.t.Helper()
	p.loadAnew(func() { p.do(chromedp.Reload()) })
}

// loadAnew takes a step that replaces the page, and returns once the next page has loaded.
// chromedp's own wait is not enough, since it also ends when the old page changes its history.
func (p *tab) loadAnew(step func()) {
	p.t.Helper()
	p.awaitAcrossReloads("document.stale = true") // Only the old page has this mark.
	step()
	p.awaitAcrossReloads(`!document.stale && document.readyState === "complete"`)
}

// awaitAcrossReloads returns once a plain expression holds, on whichever load of the page.
func (p *tab) awaitAcrossReloads(condition string) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(pollInterval) {
		if held, _ := chromedp.Run(p.ctx, chromedp.Evaluate[bool](condition)); held {
			return
		}
	}
	p.t.Fatal("never true:", condition)
}

// hide puts another tab in front of this one. That tab opens in the newest window, so this must
// be the last tab opened, and its test must not be parallel.
func (p *tab) hide() {
	p.t.Helper()
	cover, closeCover := chromedp.NewContext(p.ctx, chromedp.WithNewWindow(false))
	p.t.Cleanup(closeCover)
	if err := chromedp.Do(cover, call(page.BringToFront, cdp.Empty{})); err != nil {
		p.t.Fatal(err)
	}
	p.wait("document.hidden")
}

// show brings a hidden tab to the front again.
func (p *tab) show() {
	p.t.Helper()
	p.do(call(page.BringToFront, cdp.Empty{}))
	p.wait("!document.hidden")
}
