package browsertest

import (
	"errors"
	"io/fs"
	"os"
	"testing"

	"tronio/internal/e2e/missing"
)

// axeScript returns axe-core, which npm installs beside the page's other tools.
func axeScript(t *testing.T) string {
	t.Helper()
	script, err := os.ReadFile("../../../client/node_modules/axe-core/axe.min.js")
	if errors.Is(err, fs.ErrNotExist) {
		missing.Tool(t, "no axe-core: run npm --prefix client ci")
	}
	if err != nil {
		t.Fatal(err)
	}
	return string(script)
}

// violations lists what axe-core finds, by all of its rules that are on by default: WCAG A and AA, and best practices.
const violations = `(await axe.run({resultTypes: ["violations"], preload: false})).violations.flatMap(
	({id, nodes}) => nodes.slice(0, 3).map(({target, failureSummary}) => id + " at " + target + ": " + failureSummary.replace(/\s+/g, " ")))`

func TestEveryScreenPassesAxe(t *testing.T) {
	t.Parallel()
	needBrowser(t)
	takeTour(t, func(p *tab, at screen) {
		// Colours are measured, so no part may be fading in.
		p.wait("document.getAnimations().length === 0")
		for _, violation := range eval[[]string](p, "%s", violations) {
			t.Errorf("%s: %s", at.name, violation)
		}
	}, beforeLoad(axeScript(t)))
}
