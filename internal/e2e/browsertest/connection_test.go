package browsertest

import (
	"fmt"
	"testing"
)

// waitForResume fails the test unless the page logs in with a token and plays on.
func (p *tab) waitForResume(token string) {
	p.t.Helper()
	p.wait(`probe.sent.some((m) => m.token === %q) && shown("#hud") && !shown("#notice") && state.own`, token)
}

const savedToken = `JSON.parse(sessionStorage["tronio.ticket"]).token`

func TestLostConnectionIsAnnouncedAndTheSeatResumed(t *testing.T) {
	t.Parallel()
	s := serve(t, 0)
	p := open(t, s.url)
	p.expected = "WebSocket connection to"
	p.join("Ada")
	id, token := eval[string](p, "state.ownId"), eval[string](p, savedToken)

	s.down.Store(true)
	s.cut()
	p.wait(`says("#notice", "Connection lost")`)
	s.down.Store(false)
	p.waitForResume(token)
	p.check("state.ownId === %q", id)

	p.reload()
	p.waitForResume(token)
	p.check("state.ownId === %q", id)
}

func TestSilentConnectionCountsAsLost(t *testing.T) {
	t.Parallel()
	s := serve(t, 0)
	p := open(t, s.url)
	p.join("Ada")
	token := eval[string](p, savedToken)
	p.run(`probe.socket.addEventListener("close", () => { globalThis.closedByServer = true; })`)
	p.run(`probe.socket.close = () => { globalThis.gaveUp = !globalThis.closedByServer; }`)
	s.silence()
	p.waitForResume(token)
	p.check("globalThis.gaveUp")
}

func TestSeatTakenByAnotherTabIsOnlyTakenBackOnRequest(t *testing.T) {
	t.Parallel()
	s := serve(t, 0)
	first := open(t, s.url)
	first.join("Ada")
	ticket, token := eval[string](first, `sessionStorage["tronio.ticket"]`), eval[string](first, savedToken)

	// A duplicated tab starts with a copy of the original's storage.
	second := open(t, s.url, beforeLoad(fmt.Sprintf(`sessionStorage["tronio.ticket"] = %q`, ticket)))
	second.waitForResume(token)
	first.wait(`says("#notice", "another tab")`)
	first.check("seat.socket === null && seat.retryAt === null")

	first.click("#retry")
	first.waitForResume(token)
	second.wait(`says("#notice", "another tab")`)
}

func TestRefusedMessageIsReportedAndTheGameGoesOn(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url)
	p.join("Ada")
	p.run(`seat.send({type: "weather"})`)
	p.wait(`says("#toast", "did not understand")`)
	p.check(`seat.status === "seated"`)
}

func TestHiddenTabKeepsUpWithoutFrames(t *testing.T) {
	s := serve(t, 3)
	p := open(t, s.url)
	p.join("Ada")

	p.hide()
	hiddenAt := eval[int](p, "probe.latestTick")
	p.wait("state.tick > %d && !state.own.alive", hiddenAt+60)

	p.show()
	p.frames()
	p.check(`probe.latestTick - state.tick < 30 && shown("#death") && camera.x === state.own.x`)
}

func TestPlaysUnderAPathPrefixOnANonSecureOriginWithoutStorage(t *testing.T) {
	t.Parallel()
	url := onLAN(serve(t, 0).url) + prefix + "/"
	p := open(t, url, beforeLoad(`
		for (const area of ["localStorage", "sessionStorage"]) {
			Object.defineProperty(globalThis, area, {get() { throw new DOMException("", "SecurityError"); }});
		}`))
	p.join("Ada")
	p.press(letterM)
	p.check("!isSecureContext")
	p.check(`[probe.socket.url, ...performance.getEntriesByType("resource").map((r) => r.name)].every((u) => u.includes(%q))`, prefix)
}
