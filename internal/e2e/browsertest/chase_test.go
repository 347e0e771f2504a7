package browsertest

import (
	_ "embed"
	"testing"

	"github.com/chromedp/chromedp"
)

//go:embed testdata/scene3d.js
var scene3D string

// keepContexts lists in contexts every WebGL context that the page makes.
const keepContexts = `globalThis.contexts = [];
	HTMLCanvasElement.prototype.getContext = new Proxy(HTMLCanvasElement.prototype.getContext, {
		apply(getContext, canvas, args) {
			const context = getContext.apply(canvas, args);
			if (context && args[0] === "webgl2") contexts.push(context);
			return context;
		},
	});`

// chaseChosen is a player who has chosen the chase view on an earlier visit.
var chaseChosen = beforeLoad(`if (location.host) localStorage["tronio.chase"] = "true"`)

// openChase returns a tab in which the classes Scene and Chase are defined.
func openChase(t *testing.T) *tab {
	t.Helper()
	p := openScene(t)
	p.do(chromedp.Evaluate[chromedp.Void](keepContexts), chromedp.Evaluate[chromedp.Void](scene3D, chromedp.EvalAwaitPromise))
	p.check(`painter.status3d() === "ready"`)
	return p
}

func TestDrawCallsIn3DDoNotDependOnTheWallCount(t *testing.T) {
	t.Parallel()
	p := openChase(t)
	type work struct{ Draws, Instances, Bytes int }
	// The counted frame follows a change: a rival has appeared, with one wall. The other walls are
	// behind the camera, which spares the emulated GPU their pixels.
	const frame = `((s) => Chase.work(() => s.spawn("b", [600, 400, 600, 600]).draw()))(
		new Chase(6000).edge(0, 100).spawn("own", Scene.walls(%d, -400, 100)).upload())`
	few := eval[work](p, frame, 100)
	many := eval[work](p, frame, 100_000)
	t.Logf("100 walls: %+v; 100,000 walls: %+v", few, many)

	if few.Draws != many.Draws || few.Draws == 0 || few.Draws >= 50 {
		t.Errorf("a frame makes %d draw calls with 100 walls and %d with 100,000", few.Draws, many.Draws)
	}
	if more := many.Instances - few.Instances; more != 99_900 {
		t.Errorf("99,900 more walls are drawn as %d more instances", more)
	}
	if few.Bytes != many.Bytes {
		t.Errorf("a frame sends %d bytes with 100 walls and %d with 100,000", few.Bytes, many.Bytes)
	}
}

func TestWallsIn3DStandUpHideNoCycleAndLeaveNoTrace(t *testing.T) {
	t.Parallel()
	p := openChase(t)
	p.run(`globalThis.s = new Chase().spawn("own").draw(), globalThis.bare = s.picture()`)
	p.run(`globalThis.cycle = s.colorAt(475, 500, 17)`)
	p.check(`cycle[0] > 200 && s.colorAt(620, 560, 12)[0] < 40`)

	// The first wall is ahead, and the second just behind the cycle.
	p.run(`void s.spawn("b", [620, 400, 620, 600, 462, 600, 462, 400], "b", {color: "#0040ff", x: 9, y: 9, gap: true}).draw()`)
	p.check(`s.colorAt(617, 560, 12)[2] > 120`)
	p.check(`s.colorAt(475, 500, 17)[0] >= cycle[0] && s.colorAt(462, 500, 14)[2] < s.colorAt(462, 570, 14)[2] - 80`)

	p.check(`s.spawn("b", [], "b", {x: 3900, y: 3900, gap: true}).draw().picture() === bare`)
}

func TestPicturesIn3DShareOneContextAndSurviveItsLoss(t *testing.T) {
	t.Parallel()
	p := openChase(t)
	p.expected = "CONTEXT_LOST_WEBGL"
	p.run(`globalThis.s = new Chase().spawn("own").spawn("b", [620, 400, 620, 600])`)
	p.run(`globalThis.before = s.draw({patterned: true}).picture(), globalThis.made = contexts.length`)
	p.check(`[1, 2, 3].every(() => new Chase().spawn("own").draw().picture() !== before)`)
	p.check(`contexts.length === made && s.draw({patterned: true}).picture() === before`)

	p.run(`globalThis.loss = contexts.at(-1).getExtension("WEBGL_lose_context")`)
	p.run(`await new Promise((done) => (contexts.at(-1).canvas.addEventListener("webglcontextlost", () => setTimeout(done)), loss.loseContext()))`)
	p.check(`painter.status3d() === "lost" && s.draw().view.yaw === undefined`)
	p.run(`loss.restoreContext()`)
	p.wait(`painter.status3d() === "ready"`)
	p.check(`s.draw({patterned: true}).picture() === before`)
}

// The arena and the kill cam do this for as long as the death dialog is open.
func TestTwoPicturesIn3DTakeTurnsWithoutResizingOrResendingWalls(t *testing.T) {
	t.Parallel()
	p := openChase(t)
	p.run(`globalThis.small = new Chase().spawn("own", Scene.walls(500, 600, 480)), small.canvas.width = small.canvas.height = 150`)
	p.run(`globalThis.alone = small.draw().colorAt(475, 500, 17)`)
	p.run(`globalThis.large = new Chase().spawn("own", Scene.walls(500, 600, 300)).draw()`)
	// The walls of either picture are 32,000 bytes.
	p.check(`Chase.work(() => [small, large, small].map((s) => s.draw())).bytes < 32000`)
	p.check(`contexts.at(-1).canvas.width === large.canvas.width`)
	p.check(`alone[0] > 200 && small.colorAt(475, 500, 17).every((value, i) => Math.abs(value - alone[i]) < 8)`)
}

func TestReducedMotionStopsTheShakeIn3D(t *testing.T) {
	t.Parallel()
	p := openChase(t)
	p.run(`globalThis.s = new Chase().spawn("own"), globalThis.steady = s.draw().view.eye`)
	p.run(`void s.apply({type: "gamePlayerDead", tick: 0, player: {id: "own", x: 500, y: 500, angle: 0, state: "dead"}, contactX: 510, contactY: 500}).at(17)`)
	p.check(`Math.abs(s.draw().view.eye.y - steady.y) > 2`)
	p.check(`s.draw({calm: true}).view.eye.y === steady.y`)
}

// The page is as players get it: real files, under the real Content-Security-Policy.
func TestChaseViewGoesOnFromAboveWhileItsContextIsLost(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).behindProxy(t), chromedp.EmulateViewport(568, 320), chaseChosen, beforeLoad(keepContexts))
	p.expected = "CONTEXT_LOST_WEBGL"
	p.wait(`sim && document.activeElement.id === "name"`)
	p.check(`!performance.getEntriesByType("resource").some(({name}) => name.includes("/draw3d/"))`)
	p.join("Ada")
	p.wait(`camera.view?.yaw !== undefined && shown("#minimap")`)

	p.run(`globalThis.loss = contexts.at(-1).getExtension("WEBGL_lose_context"), loss.loseContext(), globalThis.lostAt = state.tick`)
	p.wait(`camera.view.yaw === undefined && state.tick > lostAt + 10`)
	p.run(`loss.restoreContext()`)
	p.wait(`camera.view.yaw !== undefined`)
}

func TestWithoutWebGLTheChaseViewIsDrawnFromAbove(t *testing.T) {
	t.Parallel()
	noWebGL := beforeLoad(`HTMLCanvasElement.prototype.getContext = new Proxy(HTMLCanvasElement.prototype.getContext, {
		apply: (getContext, canvas, args) => (args[0] === "webgl2" ? null : getContext.apply(canvas, args)),
	})`)
	p := open(t, serve(t, 0).url, chaseChosen, noWebGL)
	p.join("Ada")
	p.wait(`(await import(new URL("src/draw/painter.js", location))).fault3d()?.includes("needs WebGL2")`)
	p.wait(`camera.view.yaw === undefined && (await probe.colorAt(525, 525)) === "#070b14"`)
}
