package browsertest

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"tronio/transport"
)

// hurry makes the presses of a gesture seem to come at one instant, long after the screen appeared.
func (p *tab) hurry(gesture func()) {
	p.t.Helper()
	p.run("probe.pressedAt = globalThis.hurriedAt = (globalThis.hurriedAt ?? 1e9) + 1e6")
	gesture()
	p.run("probe.pressedAt = undefined")
}

// unaware makes the presses of a gesture seem to come before whatever appears during it is noticed.
func (p *tab) unaware(gesture func()) {
	p.t.Helper()
	p.run("probe.pressedAt = 0")
	gesture()
	p.run("probe.pressedAt = undefined")
}

// doubleClick lets the page draw between the clicks, as it does between a person's.
func (p *tab) doubleClick(selector string) {
	p.t.Helper()
	at := p.middle(selector)
	p.hurry(func() {
		for range 2 {
			p.do(chromedp.MouseClickXY(at.X, at.Y))
			p.frames()
		}
	})
}

// countClicks counts in clicks those that reach a button.
func (p *tab) countClicks() {
	p.t.Helper()
	p.run(`globalThis.clicks = 0, document.body.addEventListener("click", ({target}) => {
		clicks += Number(target.closest("button") !== null);
	})`)
}

func TestKeysMeantForTheRiderDoNothingOnANotice(t *testing.T) {
	t.Parallel()
	s := serve(t, 0)
	p := openWithGamepad(t, s.url)
	p.expected = "WebSocket connection to"
	p.join("Ada")
	p.countClicks()
	p.unaware(func() {
		s.down.Store(true)
		s.cut()
		p.wait(`says("#notice", "Connection lost")`)
		p.press(arrowRight, space)
		p.run("pad.waited = -1e9")
		p.push(padRight, padA)
	})
	p.check(`clicks === 0 && seat.status === "lost" && document.activeElement.id === "retry"`)

	p.press(arrowRight, space)
	p.wait(`shown("#menu")`)
}

func TestTapMeantForTheRiderDoesNothingOnTheDeathDialog(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url, phone, unheld)
	p.tap("#play")
	p.unaware(func() {
		p.tap("#death [data-command=back]")
		p.do(chromedp.TapXY(180, 200))
		p.frames()
	})
	p.check(`shown("#death") && probe.sent.every((m) => m.type !== "respawn")`)

	p.tap("#death [data-command=back]")
	p.wait(`shown("#menu")`)
}

func TestHeldKeyDoesNotRepeatOnTheNextScreen(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url, unheld)
	p.join("Ada")
	down := input.DispatchKeyEventParams{Type: "keyDown", Code: "KeyW", Key: "w", Text: "w"}
	p.do(call(input.DispatchKeyEvent, down))
	p.click("#leave")
	p.wait(`document.activeElement.id === "name"`)
	down.AutoRepeat = new(true)
	p.do(call(input.DispatchKeyEvent, down))
	p.check(`$("#name").value === "Ada"`)
}

func TestDoublePressIsOneAction(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url, unheld)
	p.join("Ada")
	p.wait(`shown("#death")`)
	// Whatever the layout, the second click finds a button of the menu under it.
	p.run(`$("#menu [data-command=connection]").style.cssText = "position: fixed; inset: 0; width: 100%%; z-index: 1"`)
	p.countClicks()
	p.doubleClick("#death [data-command=back]")
	p.check(`shown("#menu") && clicks === 1`)

	// A button that steps takes every click.
	p.doubleClick("#menu [data-command=connection]")
	p.check("clicks === 3")
	p.run(`$("#menu [data-command=connection]").style.cssText = ""`)

	p.reach("#menu-help")
	p.hurry(func() { p.press(enter, enter) })
	p.check(`shown("#help")`)
	p.press(escape)

	p.watch(replayFixture(t, "party"))
	p.click("#open-video")
	p.run("clicks = 0")
	p.doubleClick("#video-start")
	p.check(`clicks === 1 && !says("#video-status", "Cancelled")`)
}

func TestDoubleClickOnRematchAsksOnce(t *testing.T) {
	t.Parallel()
	created := make(chan *transport.Room, 1)
	s := serveWith(t, transport.Config{Hooks: transport.Hooks{RoomCreated: func(r *transport.Room) { created <- r }}})
	r := s.createRoom(t, `{"bots":1}`)
	host := r.seat("Bo")
	p := r.enter("Ada")
	host.send(`{"type":"start"}`)
	p.wait(`shown("#match")`)
	(<-created).EndMatch()

	p.doubleClick("#rematch")
	p.check(`probe.sent.filter((m) => m.type === "ready").length === 1`)
}

func TestWhatIsHeldSteersTheNextLife(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url, phone, unheld)
	p.tap("#play")
	p.wait(`shown("#hud") && state.own`)
	steersOnRespawn := func(angle string) {
		t.Helper()
		p.wait(`shown("#death")`)
		p.run(`probe.sent.length = 0`)
		p.respawnsBy(p.revive)
		p.check("probe.angles()[0] === %s", angle)
	}

	p.touch("touchStart", &input.TouchPoint{X: 180, Y: 200})
	p.touch("touchMove", &input.TouchPoint{X: 180, Y: 240})
	steersOnRespawn("1.5708")
	p.touch("touchEnd")

	p.keyDown(arrowLeft)
	steersOnRespawn("3.1416")
}
