package browsertest

import (
	"fmt"
	"math"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// bigScreen is about the smallest window that counts as a TV, since every pixel costs a test time.
var bigScreen = chromedp.EmulateViewport(960, 540)

// hostOnTV opens the menu on a big screen, which makes a room and hosts it without a seat.
func (s *server) hostOnTV(t *testing.T) (*tab, room) {
	t.Helper()
	tv := open(t, s.url, bigScreen)
	tv.click("#host-tv")
	tv.wait(`shown("#start") && document.body.dataset.screen === "tv"`)
	return tv, room{t, s, eval[string](tv, "state.room.code")}
}

// enterAsController follows the link of a room that has a TV on a phone, and turns that into a controller.
func (r room) enterAsController(name string) *tab {
	r.t.Helper()
	p := open(r.t, r.link(), phone)
	p.tap("#name")
	p.enterAs(name)
	p.tap("#room [data-command=controller]")
	p.wait(`document.body.dataset.screen === "controller"`)
	return p
}

func TestTVHostsThroughAReloadAndAPhoneIsItsController(t *testing.T) {
	t.Parallel()
	tv, r := serve(t, 0).hostOnTV(t)
	p := r.enterAsController("Ada")

	id := eval[string](tv, "state.ownId")
	tv.reload()
	tv.wait(`shown("#start") && state.ownId === %q && state.room.members.length === 1`, id)
	tv.run(`seat.send({type: "configure", settings: {mode: "classic"}})`)
	tv.wait(`state.room.mode === "classic"`)
	tv.click("#start")
	tv.wait(`shown("#hud") && camera.shot === "whole" && !shown("#minimap") && !shown("#watching")`)

	p.wait(`says("#controller", "Ada") && state.own && !shown("#leaderboard")`)
	p.screenshot("controller")
	p.run("camera.view = null")
	p.steersTo(math.Pi/4, func() {
		p.touch("touchStart", &input.TouchPoint{X: 90, Y: 350})
		p.touch("touchMove", &input.TouchPoint{X: 130, Y: 390})
		p.touch("touchEnd")
	})
	p.wait(`says("#controller-status", "Tap to ride again")`)
	p.check(`camera.view === null && !shown("#death")`)
	crashedLife := eval[float64](p, "state.own.appearedAt")
	p.until(fmt.Sprintf("state.own.appearedAt > %g", crashedLife), func() { p.do(chromedp.TapXY(180, 350)) })

	p.tap("#controller button")
	p.wait(`camera.view && !shown("#controller") && !document.body.dataset.screen`)
}

func TestTVThatReturnsBeforeItsOldLineIsMissedIsStillTheHost(t *testing.T) {
	t.Parallel()
	s := serve(t, 0)
	tv, r := s.hostOnTV(t)
	r.seat("Bo")
	// The page gives its socket up, but the server never hears of that.
	tv.run("probe.socket.close = () => {}, state.room = null, seat.retry()")
	tv.wait("state.room?.hostId === state.ownId && state.room.spectators.length === 1")
}

func TestWatchGoesToTheRoomOfAnInvitationOrATypedCode(t *testing.T) {
	t.Parallel()
	r := serve(t, 0).createRoom(t, "{}")
	r.seat("Bo")
	tv := open(t, r.link(), bigScreen)
	tv.click("#watch")
	tv.wait(`state.room?.spectators?.[0].tv && document.body.dataset.screen === "tv"`)
	tv.run(`$("#room [data-command=tv]").click()`)
	tv.wait(`state.room?.spectators?.length === 1 && !state.room.spectators[0].tv && !document.body.dataset.screen`)

	p := open(t, r.server.url)
	p.reach("#code")
	p.write(r.code)
	p.click("#watch")
	p.wait("state.room?.code === %q && seat.spectating && !document.body.dataset.screen", r.code)
}

func TestFullRoomOffersToWatchAndThenASeat(t *testing.T) {
	t.Parallel()
	r := serve(t, 0).createRoom(t, `{"maxPlayers":2}`)
	r.seat("Bo")
	cy := r.seat("Cy")
	p := open(t, r.link())
	p.enterAs("Ada")
	p.click("#notice-watch")
	p.wait(`shown("#room") && state.room.spectators[0].name === "Ada"`)
	p.check(`!shown("[data-command=take-seat]")`)

	cy.send(`{"type":"logout"}`)
	p.click("[data-command=take-seat]")
	p.wait(`state.room?.members[1]?.name === "Ada" && !state.room.spectators?.length`)
}

func TestClosedTabGetsItsSeatBackAndTwoTabsAreTwoPlayers(t *testing.T) {
	t.Parallel()
	r := serve(t, 0).createRoom(t, "{}")
	visit := func(name string) (*tab, string) {
		p := open(t, onLAN(r.link()), sameDevice)
		p.enterAs(name)
		p.wait(`shown("#room")`)
		return p, eval[string](p, "state.ownId")
	}
	first, id := visit("Ada")
	guest := first.addPlayer(secondKeys)
	other, _ := visit("Bo")
	other.wait("new Set(state.room.members.map((m) => m.person)).size === 1 && state.room.members.length === 3")

	first.do(call(page.Close, cdp.Empty{}))
	other.wait("!state.room.members[0].connected")
	again, _ := visit("Ada")
	again.check("state.mine.join() === %q && state.room.hostId === state.ownId", id+","+guest)
	again.press(thirdKeys.left)
	again.wait(`says("#couch-card [data-seat='1']", "Steer VN") && state.room.members.length === 3`)
}
