package browsertest

import (
	_ "embed"
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/emulation"
)

//go:embed testdata/fit.js
var fit string

func TestEveryScreenFitsEveryWindow(t *testing.T) {
	t.Parallel()
	// A pattern's sample makes every name wider.
	patterned := beforeLoad(`localStorage["tronio.patterns"] = "true"`)
	takeTour(t, func(p *tab, at screen) {
		checkFit(p, at, "touch")
		checkFit(p, at, "mouse")
	}, beforeLoad(fit), patterned)
}

func checkFit(p *tab, at screen, pointer string) {
	touch := pointer == "touch"
	p.do(call(emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: touch}))
	p.wait(`matchMedia("(pointer: coarse)").matches === %t`, touch)

	rules, err := json.Marshal(at)
	if err != nil {
		p.t.Fatal(err)
	}
	faults := eval[map[string][]string](p, "fit.faults(%s)", rules)
	for _, fault := range slices.Sorted(maps.Keys(faults)) {
		sizes := faults[fault]
		p.t.Errorf("%s, with %s: %s at %d sizes, such as %v", at.name, pointer, fault, len(sizes), sizes[:min(len(sizes), 4)])
	}
}
