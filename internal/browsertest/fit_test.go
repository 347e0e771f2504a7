package browsertest

import (
	_ "embed"
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
)

//go:embed testdata/fit.js
var fit string

func TestEveryScreenFitsEveryWindow(t *testing.T) {
	t.Parallel()
	pointers := map[string]action{"mouse": chromedp.EmulateViewport(800, 450), "touch": phone}
	for name, pointer := range pointers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// A pattern's sample makes every name wider.
			takeTour(t, checkFit, pointer, beforeLoad(fit), beforeLoad(`localStorage["tronio.patterns"] = "true"`))
		})
	}
}

func checkFit(p *tab, at screen) {
	rules, err := json.Marshal(at)
	if err != nil {
		p.t.Fatal(err)
	}
	faults := eval[map[string][]string](p, "fit.faults(%s)", rules)
	for _, fault := range slices.Sorted(maps.Keys(faults)) {
		sizes := faults[fault]
		p.t.Errorf("%s: %s at %d sizes, such as %v", at.name, fault, len(sizes), sizes[:min(len(sizes), 4)])
	}
}
