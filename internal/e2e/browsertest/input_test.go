package browsertest

import (
	"fmt"
	"math"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

func TestKeyboardAloneReachesEverything(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url)
	p.wait(`document.activeElement.id === "name"`)
	p.press(azertyZ, letterM, arrowDown, arrowDown)
	p.check(`$("#name").value === "zm" && document.activeElement.id === "watch"`)
	p.press(arrowUp, space)
	p.wait(`state.own?.player.name === "zm"`)

	p.steersTo(-math.Pi/2, func() { p.press(azertyZ) })
	p.steersTo(math.Pi, func() { p.press(arrowLeft) })
	p.respawnsBy(func() { p.press(arrowRight, space) })
	p.respawnsBy(func() { p.press(enter) })
	p.press(escape)
	p.wait(`shown("#menu") && document.activeElement.id === "name"`)
}

func TestFirstLifeWaitsUntilThePlayerSteers(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url)
	p.click("#play")
	// The page looks and steers by itself, since a slow test could miss the wait.
	p.wait(`state.own?.powers.waitUntil && probe.angles().length === 0 && (globalThis.until = state.own.powers.waitUntil) &&
		!dispatchEvent(new KeyboardEvent("keydown", {code: "ArrowUp", cancelable: true}))`)
	p.wait("state.own.score > 0 && state.own.score > (state.tick - until) / 3 + 1")
}

func TestMouseSteersOnlyOnceItMovesAfterASpawn(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url)
	p.join("Ada")
	distance := 0.0
	p.steersTo(2, func() {
		distance = 50 - distance
		p.aimAt(2, 30+distance/2)
	})

	p.respawnsBy(func() {
		p.run("probe.sent.length = 0")
		p.pointAt(1, 100)
		p.press(space)
	})
	p.pointAt(1, 103)
	p.frames()
	p.check("probe.angles().length === 0")
}

func TestSteeringIsTheSameAtAnyFrameRate(t *testing.T) {
	t.Parallel()
	// Three turns early in a life. If the rider dies during them, the next life tries again.
	const turn = `await (async () => {
		const life = state.own.appearedAt;
		if (!state.own.alive || life === globalThis.tried) return;
		globalThis.tried = life;
		probe.sent.length = 0;
		for (const code of ["ArrowRight", "ArrowDown", "ArrowLeft"]) {
			dispatchEvent(new KeyboardEvent("keydown", {code}));
			dispatchEvent(new KeyboardEvent("keyup", {code}));
			await new Promise((done) => setTimeout(done, 20));
		}
		globalThis.turned = state.own.alive;
	})()`
	for _, rate := range []int{30, 60, 144} {
		t.Run(fmt.Sprint(rate), func(t *testing.T) {
			p := open(t, serve(t, 0).url, beforeLoad(fmt.Sprintf(
				"requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 1000 / %d)", rate)))
			p.join("Ada")
			p.until("globalThis.turned", func() {
				p.revive()
				p.run(turn)
			})
			p.check(`probe.angles().join() === "0,1.5708,3.1416"`)
		})
	}
}

func (p *tab) touch(phase input.DispatchTouchEventType, at ...*input.TouchPoint) {
	p.t.Helper()
	p.do(call(input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: phase, TouchPoints: at}))
}

func TestThumbstickFloatsAndSteersOnAPhone(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url, phone)
	p.tap("#play")
	p.wait(`shown("#hud") && state.own`)

	p.touch("touchStart", &input.TouchPoint{X: 90, Y: 250})
	if at := p.middle("#thumbstick"); at != (point{90, 250}) {
		t.Errorf("the thumbstick is at %v, not under the thumb", at)
	}
	offset := 0.0
	p.steersTo(math.Pi/4, func() {
		offset = 5 - offset
		p.touch("touchMove", &input.TouchPoint{X: 120 + offset, Y: 280 + offset})
	})
	p.touch("touchEnd")
	p.wait(`!shown("#thumbstick")`)

	p.respawnsBy(func() {
		p.middle("#death")
		p.check(`((r) => r.left >= 0 && r.right <= innerWidth && r.top > innerHeight / 2 + 30)($("#death").getBoundingClientRect())`)
		p.do(chromedp.TapXY(180, 200))
	})
}

// Buttons of a standard gamepad.
const padA, padStart, padUp, padDown, padLeft, padRight = 0, 9, 12, 13, 14, 15

// openWithGamepad opens the menu with a gamepad, which the page knows as pad.
func openWithGamepad(t *testing.T, url string) *tab {
	t.Helper()
	p := open(t, url, beforeLoad(`
		globalThis.pad = {reads: 0, waited: 0, axes: [0, 0], buttons: Array.from({length: 16}, () => ({pressed: false}))};
		navigator.getGamepads = () => (pad.reads++, [null, pad]);`))
	p.wait(`shown("#menu")`)
	p.run(`void (({prototype}, admits = prototype.admits) => prototype.admits = function (press) {
		return admits.call(this, press.source.startsWith("pad") ? {...press, at: press.at + pad.waited} : press);
	})((await import(new URL("src/input/guard.js", location))).Guard)`)
	p.run(`dispatchEvent(new Event("gamepadconnected"))`)
	return p
}

// push presses and releases gamepad buttons, one after another. A gamepad sends no events whose
// time the probe could change, so the page's guard is told that each press is seconds after the last.
func (p *tab) push(buttons ...int) {
	p.t.Helper()
	for _, button := range buttons {
		p.run("pad.waited += 5000")
		for _, pressed := range []bool{true, false} {
			p.run("pad.buttons[%d].pressed = %t, pad.reads = 0", button, pressed)
			p.wait("pad.reads > 0")
		}
	}
}

func TestGamepadJoinsSteersAndRespawns(t *testing.T) {
	t.Parallel()
	p := openWithGamepad(t, serve(t, 0).url)
	p.push(padA)
	p.wait(`shown("#hud") && state.own`)

	p.steersTo(math.Atan2(0.8, -0.6), func() { p.run("pad.axes = [-0.6, 0.8]") })
	p.run("pad.axes = [0.1, 0]")
	p.respawnsBy(func() { p.push(padA) })
	p.push(padStart)
	p.wait(`shown("#menu")`)
}

func TestGamepadMakesARoomChatsAndStarts(t *testing.T) {
	t.Parallel()
	p := openWithGamepad(t, serve(t, 0).url)
	reach := func(id string, button int) {
		p.until(fmt.Sprintf("document.activeElement.id === %q", id), func() { p.push(button) })
	}
	reach("create", padDown)
	p.push(padA)
	p.wait(`shown("#start")`)
	reach("setting-bots", padUp)
	p.push(padRight)
	p.wait("state.room.bots === 1")

	reach("chat-text", padUp)
	p.push(padA, padRight, padA, padLeft, padDown, padA, padUp, padLeft, padA)
	p.wait(`says("#chat-log", "BK")`)

	reach("start", padDown)
	p.push(padA)
	p.wait(`shown("#match")`)
	p.until(`shown("#close-room")`, func() { p.push(padStart) })
}
