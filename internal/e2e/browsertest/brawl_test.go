package browsertest

import (
	_ "embed"
	"testing"

	"github.com/chromedp/chromedp"
)

//go:embed testdata/brawl.js
var brawl string

// openBrawl returns a tab in which the class Scene is defined, and brawl() returns a staged State of Knockout.
func openBrawl(t *testing.T) *tab {
	t.Helper()
	p := openScene(t)
	p.do(chromedp.Evaluate[chromedp.Void](brawl, chromedp.EvalAwaitPromise))
	return p
}
