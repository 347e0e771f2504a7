package browsertest

import (
	"testing"
)

// goBack does what the browser's Back button does, and returns once the page has answered.
// The test fails if the page is left.
func (p *tab) goBack() {
	p.t.Helper()
	p.run(`await new Promise((done) => (addEventListener("popstate", done, {once: true}), history.back()))`)
}

// atFirstEntry holds when the next Back would leave the site.
const atFirstEntry = "navigation.currentEntry.index === 0"

func TestBrowserBackClosesOneScreenAtATime(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url)
	p.click("#menu-help")
	p.click("#help [data-command=keys]")
	p.goBack()
	p.check(`shown("#help") && !shown("#keys")`)
	p.goBack()
	p.check(`!shown("#help") && %s`, atFirstEntry)

	p.watch(replayFixture(t, "party"))
	p.click("#open-video")
	p.click("#video-start")
	for _, left := range []string{`says("#video-status", "Cancelled")`, `shown("#viewer") && !shown("#video")`, `shown("#library") && !shown("#viewer")`} {
		p.goBack()
		p.check("%s", left)
	}
	p.press(escape)
	p.wait(`!shown("#library") && %s`, atFirstEntry)
}

func TestBrowserBackAsksBeforeLeavingAMatch(t *testing.T) {
	t.Parallel()
	r := serve(t, 0).createRoom(t, `{"bots":1,"rounds":9}`)
	p := open(t, r.server.url)
	p.reach("#code")
	p.write(r.code)
	p.press(enter)
	p.click("#start")
	p.wait(`shown("#match")`)
	p.reload()
	p.wait(`shown("#match")`)

	for _, asks := range []bool{true, false, true} {
		p.goBack()
		p.check(`says("#question", "Leave the match?") === %t && location.search === %q`, asks, "?room="+r.code)
	}
	p.click("#question .grave")
	p.wait(`shown("#quick") && location.search === "" && %s`, atFirstEntry)
}

func TestEscapePausesAPractice(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url)
	p.wait(`sim.status === "ready"`)
	p.click("#practice")
	p.click("#start")
	p.wait(`state.room.phase === "round" && state.lead > 0`)
	p.press(escape)
	p.frames()

	const picture = "JSON.stringify([state.tick, state.time, state.own.pose.x, state.own.pose.y])"
	paused, since := eval[string](p, picture), eval[float64](p, "performance.now()")
	// Long enough for pongs to reach the prediction's clock, which must not move the picture.
	p.wait("performance.now() > %f", since+800)
	p.check(`%s === %q && says("#room-title", "PAUSED")`, picture, paused)

	tick := eval[int](p, "state.tick")
	p.press(escape)
	p.wait("state.tick > %d", tick)

	p.press(escape)
	p.click("#stop")
	p.click("#question .grave")
	p.wait(`state.room.phase === "lobby" && shown("#start")`)
}
