package browsertest

import (
	"testing"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"
)

// useOwnBrowser gives a test that is not parallel a browser that no other test shares.
func useOwnBrowser(t *testing.T) {
	t.Helper()
	needBrowser(t)
	shared := browser
	t.Cleanup(func() { browser = shared })
	stop, err := startBrowser(findChromium())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(stop)
}

// A paused replay has every kind of kept picture: tiles, the border's stripes, the
// minimap's walls, and the frame itself, which the viewer does not draw again unasked.
func TestPictureComesBackAfterAResetOfTheGPU(t *testing.T) {
	useOwnBrowser(t)
	p := open(t, serve(t, 0).url, chromedp.EmulateViewport(480, 480))
	p.watch(replayFixture(t, "classic"))
	p.press(space)
	p.run(`void Object.assign(globalThis, %s)`, showing)
	p.run("clock.seek(playback.info.lastTick - 60)")
	p.wait("!clock.playing && playback.tick === clock.tick && playback.state.walls.count > 0")
	p.frames()

	p.run(`globalThis.pixels = () => {
		const {width, height} = $("#viewer-picture");
		const copy = new OffscreenCanvas(width, height).getContext("2d", {willReadFrequently: true});
		copy.drawImage($("#viewer-picture"), 0, 0);
		return copy.getImageData(0, 0, width, height).data;
	}`)
	p.run("globalThis.before = pixels()")
	p.check("before.some((value, i) => i %% 4 < 3 && value > 200)")
	p.run(`$("#viewer-picture").addEventListener("contextrestored", () => (globalThis.restored = true))`)

	// Canvases live in that process even where they are drawn in software.
	p.do(call(cdpbrowser.CrashGPUProcess, cdp.Empty{}))
	p.wait("globalThis.restored")
	p.wait("pixels().every((value, i) => Math.abs(value - before[i]) < 8)")
}
