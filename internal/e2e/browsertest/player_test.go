package browsertest

import (
	"fmt"
	"math"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

type point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// key is a physical key, and what the layout prints on it.
type key struct {
	code, key, text string
	virtual         int64
}

var (
	enter      = key{"Enter", "Enter", "\r", 13}
	escape     = key{"Escape", "Escape", "", 27}
	space      = key{"Space", " ", " ", 32}
	arrowLeft  = key{"ArrowLeft", "ArrowLeft", "", 37}
	arrowUp    = key{"ArrowUp", "ArrowUp", "", 38}
	arrowRight = key{"ArrowRight", "ArrowRight", "", 39}
	arrowDown  = key{"ArrowDown", "ArrowDown", "", 40}
	letterM    = key{"KeyM", "m", "m", 77}
	letterP    = key{"KeyP", "p", "p", 80}
	letterT    = key{"KeyT", "t", "t", 84}
	f3         = key{"F3", "F3", "", 114}
	azertyZ    = key{"KeyW", "z", "z", 90}
)

func (p *tab) press(keys ...key) {
	p.t.Helper()
	for _, k := range keys {
		up := input.DispatchKeyEventParams{Type: "keyUp", Code: k.code, Key: k.key, WindowsVirtualKeyCode: k.virtual}
		down := up
		down.Type, down.Text = "keyDown", k.text
		p.do(call(input.DispatchKeyEvent, down), call(input.DispatchKeyEvent, up))
	}
}

func (p *tab) keyDown(k key) {
	p.t.Helper()
	p.do(call(input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Code: k.code, Key: k.key, WindowsVirtualKeyCode: k.virtual}))
}

func (p *tab) keyUp(k key) {
	p.t.Helper()
	p.do(call(input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyUp", Code: k.code, Key: k.key, WindowsVirtualKeyCode: k.virtual}))
}

// middle waits for an element to be shown and still, and returns its middle.
func (p *tab) middle(selector string) point {
	p.t.Helper()
	p.wait("shown(%q) && document.getAnimations().every((a) => !a.effect.target.contains($(%[1]q)))", selector)
	p.run(`$(%q).scrollIntoView({block: "nearest"})`, selector)
	return eval[point](p, "((r) => ({x: r.x + r.width / 2, y: r.y + r.height / 2}))($(%q).getBoundingClientRect())", selector)
}

func (p *tab) click(selector string) {
	p.t.Helper()
	at := p.middle(selector)
	p.do(chromedp.MouseClickXY(at.X, at.Y))
}

// phone makes a tab a small touch screen.
var phone = chromedp.EmulateViewport(360, 640, chromedp.EmulateMobile, chromedp.EmulateTouch)

func (p *tab) tap(selector string) {
	p.t.Helper()
	at := p.middle(selector)
	p.frames() // a tap is aimed at what was last drawn
	p.do(chromedp.TapXY(at.X, at.Y))
}

// reach presses the down arrow until a control has the focus.
func (p *tab) reach(selector string) {
	p.t.Helper()
	p.wait("shown(%q)", selector)
	p.until(fmt.Sprintf("document.activeElement.matches(%q)", selector), func() { p.press(arrowDown) })
}

// choose presses a button with the keyboard alone.
func (p *tab) choose(selector string) {
	p.t.Helper()
	p.reach(selector)
	p.press(enter)
}

// write types into the field that has the focus, replacing what is there.
func (p *tab) write(text string) {
	p.t.Helper()
	p.run("document.activeElement.select()")
	p.do(call(input.InsertText, input.InsertTextParams{Text: text}))
}

// pointAt moves the mouse to a direction from the middle of the window.
func (p *tab) pointAt(angle, distance float64) {
	p.t.Helper()
	middle := eval[point](p, "{x: innerWidth / 2, y: innerHeight / 2}")
	p.do(chromedp.MouseEvent("mouseMoved", middle.X+distance*math.Cos(angle), middle.Y+distance*math.Sin(angle)))
}

// aimAt moves the mouse to a direction from the own rider, which near the border is not in the middle.
func (p *tab) aimAt(angle, distance float64) {
	p.t.Helper()
	p.wait("camera.view")
	rider := eval[point](p, "camera.onScreen(state.own.pose)")
	p.do(chromedp.MouseEvent("mouseMoved", rider.X+distance*math.Cos(angle), rider.Y+distance*math.Sin(angle)))
}

// frames waits until the page has drawn twice.
func (p *tab) frames() {
	p.t.Helper()
	p.run("await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
}

// enterAs types a name into the menu or an invitation, and takes its first button.
func (p *tab) enterAs(name string) {
	p.t.Helper()
	p.wait(`document.activeElement.id === "name"`)
	p.write(name)
	p.press(enter)
}

// join plays in an endless arena.
func (p *tab) join(name string) {
	p.t.Helper()
	p.enterAs(name)
	p.wait(`shown("#hud") && state.own`)
}

// revive asks for a new life if the rider is dead, as on a slow machine it can be at any time.
func (p *tab) revive() {
	p.t.Helper()
	p.run(`shown("#death") && $("#respawn").click()`)
}

// steersTo fails the test unless repeating a gesture makes the server turn the rider to an angle.
func (p *tab) steersTo(angle float64, gesture func()) {
	p.t.Helper()
	facing := fmt.Sprintf("[state.own.angle, probe.angles().at(-1)].every((a) => Math.cos(a - %g) > 0.999)", angle)
	p.until(facing, func() {
		p.revive()
		gesture()
	})
}

// respawnsBy waits for the death dialog, and fails the test unless a gesture starts a new life.
func (p *tab) respawnsBy(gesture func()) {
	p.t.Helper()
	p.wait(`shown("#death") && !state.own.alive`)
	last := eval[float64](p, "state.own.appearedAt")
	gesture()
	p.wait("state.own.appearedAt > %g", last)
}
