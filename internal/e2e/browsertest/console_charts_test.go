package browsertest

import (
	"context"
	"runtime/pprof"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"tronio/profiling"
	"tronio/transport"
)

// chartProbes reads the charts' legends and the flame graph as a person does.
const chartProbes = `
globalThis.charted = (chart, label) => {
  const entry = [...document.querySelectorAll(chart + " li")].find((li) => li.firstChild.textContent === label);
  return Number(entry?.lastChild.textContent.replaceAll(",", ""));
};
globalThis.frameNames = (selector = ".flame-frame") => [...document.querySelectorAll(selector)].map((frame) => frame.textContent).join();
globalThis.pick = (label, option) => {
  const select = document.querySelector('.flame select[aria-label="' + label + '"]');
  select.selectedIndex = [...select.options].findIndex(({ text }) => text === option);
  select.dispatchEvent(new Event("change"));
};`

// checkCharts looks at the tab on the narrowest phone and on a laptop.
func (p *tab) checkCharts(name string) {
	p.t.Helper()
	for _, window := range []struct {
		name string
		size action
	}{{"phone", chromedp.EmulateViewport(320, 1700)}, {"laptop", chromedp.EmulateViewport(1280, 1300)}} {
		p.do(window.size)
		p.wait("document.getAnimations().length === 0")
		p.screenshot("console-" + name + "-" + window.name)
		p.check(`document.documentElement.scrollWidth <= document.documentElement.clientWidth`)
	}
	for _, violation := range eval[[]string](p, "%s", violations) {
		p.t.Errorf("%s: %s", name, violation)
	}
}

// workAsPlantedSystem puts a known system in a profile, since one small game gives few samples.
func workAsPlantedSystem() {
	pprof.Do(context.Background(), pprof.Labels("system", "planted"), func(context.Context) {
		start := time.Now()
		for time.Since(start) < 20*time.Millisecond {
			continue
		}
	})
	time.Sleep(100 * time.Millisecond)
}

func TestOperatorChartsPlayAndTakesAProfile(t *testing.T) {
	t.Parallel()
	admin, err := profiling.NewAdmin(profiling.AdminConfig{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(admin.Close)
	s := serveWithConsole(t, transport.Config{Seed: new(uint64(1)), Bots: 30, Monitor: admin.Monitor()})
	p := s.openConsole(beforeLoad(axeScript(t)), beforeLoad(chartProbes))
	p.click("#show-charts")
	p.wait(`charted("#chart-clients", "Sockets") === 0 && charted("#chart-bytes", "Out") === 0`)

	p.click("#show-rooms")
	player := open(t, s.url)
	player.join("Ada")
	p.click("#show-charts")
	p.wait(`charted("#chart-clients", "Sockets") === 1 && charted("#chart-bytes", "Out") > 0`)
	p.wait(`charted("#chart-systems", "bots") > 0`)

	p.click("#take-profile")
	p.wait(`says("#take-profile", "S LEFT")`)
	p.until(`says("#profile-status", "CPU time in the 5 s")`, workAsPlantedSystem)
	p.checkCharts("profile")

	p.run(`globalThis.systems = frameNames(".flame-system")`)
	p.click(".flame-system")
	p.check(`systems.includes(",") && frameNames(".flame-system") === systems.split(",")[0]`)
	p.press(escape)
	p.check(`frameNames(".flame-system") === systems`)
	p.run(`pick("System", "planted")`)
	p.check(`frameNames(".flame-system") === "planted" && frameNames().includes("browsertest.workAsPlantedSystem")`)

	p.click("#sign-out")
	p.wait(`shown("#sign-in") && frameNames() === ""`)
}

// twoBuilds is a graph in which B has made "sweep" slower, and replaced "<b>sort</b>" with "grid".
const twoBuilds = `{
  differential: true,
  systems: ["collision", "movement"],
  functions: ["collide", "sweep", "<b>sort</b>", "grid", "move", "speck"],
  stacks: [
    {system: 0, frames: [0], baseMs: 100, ms: 100},
    {system: 0, frames: [0, 1], baseMs: 200, ms: 300},
    {system: 0, frames: [0, 1, 1], baseMs: 100, ms: 100},
    {system: 0, frames: [0, 2], baseMs: 150, ms: 0},
    {system: 0, frames: [0, 3], baseMs: 0, ms: 100},
    {system: 1, frames: [4], baseMs: 449, ms: 399},
    {system: 1, frames: [4, 5], baseMs: 1, ms: 1},
  ],
}`

func TestFlameGraphComparesSearchesAndFollowsTheKeys(t *testing.T) {
	t.Parallel()
	p := serveWithConsole(t, transport.Config{}).openConsole(beforeLoad(axeScript(t)), beforeLoad(chartProbes))
	p.click("#show-charts")
	p.run(`import("./charts/flame.js").then(({drawFlameGraph}) => {
		globalThis.draw = (graph) => drawFlameGraph(document.querySelector("#flame"), graph);
		draw(%s);
	})`, twoBuilds)
	p.wait(`frameNames() === "collision,collide,sweep,sweep,grid,movement,move"`)
	p.run(`pick("Widths", "Widths of A")`)
	p.check(`frameNames(".flame-slower") === "collision,collide,sweep" && frameNames(".flame-faster").includes("<b>sort</b>")`)
	p.checkCharts("differential")
	p.run(`pick("Widths", "Widths of B")`)

	// The call that "sweep" makes to itself counts once.
	p.click(".flame input")
	p.write(" SWEEP ")
	p.check(`says(".flame-found", "400 ms, 40.0%% of all") && frameNames(".flame-match") === "sweep,sweep"`)
	p.click(".flame-reset")

	p.run(`document.querySelector('.flame-frame[tabindex="0"]').focus()`)
	p.press(arrowDown, arrowDown, enter)
	p.check(`frameNames() === "collision,collide,sweep,sweep"`)
	p.check(`says(".flame-detail", "A 300 ms, B 400 ms (+33.3%%) · 40.0%% of all · own time A 200 ms, B 300 ms")`)
	p.press(escape, arrowRight, enter)
	p.check(`frameNames() === "movement,move,speck"`)

	p.run(`draw({systems: [], functions: [], stacks: []})`)
	p.check(`says("#flame", "no samples")`)
}
