package browsertest

import (
	_ "embed"
	"math"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

//go:embed testdata/scene.js
var scene string

// openScene returns a tab in which the class Scene is defined.
func openScene(t *testing.T) *tab {
	t.Helper()
	p := open(t, serve(t, 0).url+"/blank")
	p.do(chromedp.Evaluate[chromedp.Void](scene, chromedp.EvalAwaitPromise))
	return p
}

func TestCanvasIsSharpAtEveryPixelRatio(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url)
	p.join("Ada")
	p.wait(`shown("#death")`)
	for _, ratio := range []float64{1, 1.25, 2, 3} {
		p.do(chromedp.EmulateViewport(640, 360, chromedp.EmulateScale(ratio)))
		p.wait(`$("#arena").width === %g && $("#arena").height === %g`, 640*ratio, 360*ratio)
		p.check(`$("#minimap").width === Math.round($("#minimap").getBoundingClientRect().width * %g)`, ratio)
		// Resampled tiles would smear a grid line into the floor. The trail or the border
		// may cover some of the lines, but not all.
		p.wait(`(await Promise.all([-150, -100, 100, 150].map(async (d) => {
			const [x, y] = [camera.x + d, camera.y + d].map((v) => Math.round(v / 50) * 50);
			const row = await Promise.all([-4, -3, -2, -1, 0, 0.5, 1, 2, 3, 4].map((i) => probe.colorAt(x + i, y + 25)));
			return new Set(row).size === 2 && row.includes("#070b14");
		}))).includes(true)`)
	}
}

func TestReducedMotionStopsAnimationAndShake(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url, call(emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: "reduce"}},
	}))
	p.run(`await import(new URL("src/draw/render.js", location)).then(({Renderer}) => {
		const {draw} = Renderer.prototype;
		globalThis.jolts = [];
		Renderer.prototype.draw = function (state, centre, options) {
			// Draws the instant after the crash, when the shake is strongest, however late the frame is.
			if (state.own?.crash) state.time = state.own.crash.time + 17;
			const view = draw.call(this, state, centre, {...options, shot: "centre"});
			if (state.own?.crash) jolts.push(Math.abs(view.originX + centre.x * view.scale - view.width / 2));
			return view;
		};
	})`)
	p.join("Ada")
	p.wait(`shown("#death") && jolts.length > 0`)
	p.check("jolts.every((pixels) => pixels <= 0.5)")
	p.check(`getComputedStyle($("#death")).animationName === "none"`)

	p.do(call(emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{}))
	p.wait("jolts.at(-1) > 2")
}

func TestFrameCostDoesNotDependOnTheWallCount(t *testing.T) {
	t.Parallel()
	p := openScene(t)
	const calls = `((s, look) => (s.draw(look), Scene.calls(() => s.draw(look))))(
		new Scene(1000).edge(100, 200).spawn("a", Scene.walls(%d, 250, 300)), {patterned: true})`
	if few, many := eval[int](p, calls, 100), eval[int](p, calls, 5000); few != many || few == 0 {
		t.Errorf("a frame makes %d canvas calls with 100 walls and %d with 5,000", few, many)
	}
}

func TestRemovingATrailRepaintsOnlyItsTiles(t *testing.T) {
	t.Parallel()
	p := openScene(t)
	const calls = `((s) => Scene.calls(() => s.spawn("b").draw()))(
		new Scene().spawn("a", Scene.walls(%d, 560, 300)).spawn("b", [100, 400, 150, 400]).draw())`
	if few, many := eval[int](p, calls, 100), eval[int](p, calls, 5000); few != many {
		t.Errorf("a repaint makes %d canvas calls with 100 walls elsewhere and %d with 5,000", few, many)
	}
}

func TestRemovedTrailLeavesNoTrace(t *testing.T) {
	t.Parallel()
	p := openScene(t)
	p.run(`globalThis.bare = new Scene().spawn("a").draw().picture()`)
	p.run(`globalThis.s = new Scene().spawn("a", [20, 250, 900, 770, 900, 770, 256, 512]).draw()`)
	p.check(`s.picture() !== bare && s.spawn("a").draw().picture() === bare`)
}

func TestTileMemoryIsBounded(t *testing.T) {
	t.Parallel()
	p := openScene(t)
	p.run(`globalThis.s = new Scene(64000), globalThis.made = 0`)
	p.run(`document.createElement = (tag) => (made++, Document.prototype.createElement.call(document, tag))`)
	p.run(`Array.from({length: 20}, (_, i) => s.draw({}, {x: 2000 + 3000 * i, y: 2000}))`)
	p.check("made > 0 && made <= 256")
}

func TestOnlyFourNamesGetAFaceAndEachItsOwn(t *testing.T) {
	t.Parallel()
	p := openScene(t)
	// The own rider has no name tag, so only its sprite can differ.
	p.run(`globalThis.pictures = (names) => new Set(names.map((name) => new Scene().spawn("own", [], name).draw().picture()))`)
	p.check(`pictures(["e", "q", "r", "t", "Ada"]).size === 5`)
	p.check(`pictures(["Ada", "E", "qr", "constructor"]).size === 1`)
}

func TestPatternsDifferAndNeverDarkenAWall(t *testing.T) {
	t.Parallel()
	p := openScene(t)
	// Every rider has the same colour. The last to spawn has the wall, and the nth pattern.
	p.run(`globalThis.nth = (n, patterned) => {
		const s = new Scene();
		for (let i = 0; i < n; i++) s.state.roster.enrol({id: String(i), name: "", color: ""});
		return s.spawn("own", [400, 400, 640, 400]).draw({patterned});
	}`)
	p.check("new Set(Array.from({length: 32}, (_, n) => nth(n, true).picture())).size === 32")
	p.check("nth(0, false).picture() === nth(1, false).picture()")
	p.run(`globalThis.light = (s) => Array.from({length: 60}, (_, i) => s.colorAt(400 + 2 * i, 402)).flat()`)
	p.check(`((plain) => [0, 1, 2, 3, 4, 5, 6, 7].every((n) =>
		light(nth(n, true)).every((value, i) => value >= plain[i])))(light(nth(0, false)))`)
}

func TestEveryShapeIsDrawnFromTheCatalogAlone(t *testing.T) {
	t.Parallel()
	p := openScene(t)
	// Each is red, and is halfway through its time at (500, 500) with a radius of 60.
	p.run(`globalThis.sceneOf = (shape) => {
		const kind = {name: "thing", label: "I", color: "#ff0000", shape};
		const s = new Scene(1000, {catalog: {items: [kind]}});
		const path = {fromX: 300, fromY: 500, x: 700, y: 500, tick: 0, untilTick: 600};
		s.state.apply({type: "gameItems", items: [{id: 1, kind: "thing", ...path, fromSize: 100, size: 20}]});
		s.state.time = 5000;
		return s.draw();
	}`)
	p.run(`globalThis.isRed = ([red, green]) => red > 30 && red > green + 5`)
	for shape, places := range map[string]struct{ painted, bare string }{
		"token":   {"[500, 500], [555, 500]", "[650, 500]"},
		"disc":    {"[500, 500], [550, 500]", "[572, 500], [555, 555]"},
		"ring":    {"[558, 500]", "[500, 500], [572, 500]"},
		"box":     {"[500, 500], [555, 555]", "[572, 500]"},
		"segment": {"[300, 500], [700, 555]", "[500, 572]"},
		"label":   {"[500, 500]", "[560, 500]"},
	} {
		for _, read := range []string{"colorAt", "mapColorAt"} {
			p.run("globalThis.s = sceneOf(%q)", shape)
			p.check("%q && [%s].every((at) => isRed(s.%s(...at)))", shape, places.painted, read)
			p.check("%q && ![%s].some((at) => isRed(s.%s(...at)))", shape, places.bare, read)
		}
	}
}

func TestRingsFlashThenFallAndMoveTheBorder(t *testing.T) {
	t.Parallel()
	p := openScene(t)
	p.run(`globalThis.at = (time, calm) => new Scene(1000).edge(100, 200, time).draw({calm})`)
	for _, read := range []string{"colorAt", "mapColorAt"} {
		p.check("at(0).%s(30, 440).every((value) => value < 30)", read)
		p.check("at(0).%s(98, 440).every((value) => value > 90)", read)
		p.check("(([r, g, b]) => r > 70 && r > 1.5 * g && r > 1.5 * b)(at(0).%s(150, 440))", read)
	}
	p.check(`at(0).colorAt(225, 425).join() === "7,11,20"`)

	// The peaks of the red in one second.
	p.run(`globalThis.flashes = (calm) => Array.from({length: 27}, (_, i) => at(40 * i, calm).colorAt(150, 440)[0])
		.filter((red, i, reds) => red > reds[i - 1] && red >= reds[i + 1]).length`)
	p.check("[1, 2, 3].includes(flashes(false)) && flashes(true) === 0")
}

func TestMouseAimsFromWhereTheRiderIsDrawn(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url)
	p.join("Ada")
	p.wait(`camera.view`)
	// No frame can come between these steps, so the rider stays where the moved picture has it.
	p.steersTo(math.Pi/2, func() {
		p.run(`(() => {
			camera.view = {...camera.view, originX: camera.view.originX + 100 + performance.now() %% 100};
			const {x, y} = camera.onScreen(state.own.pose);
			dispatchEvent(new PointerEvent("pointermove", {pointerType: "mouse", clientX: x, clientY: y + 90}));
		})()`)
	})
}
