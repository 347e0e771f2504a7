package browsertest

import (
	"maps"
	"testing"

	"github.com/chromedp/chromedp"

	"tronio/internal/measure/scenario"
	"tronio/transport"
)

// checksAgreeAfter waits for checksums of two later ticks, and fails on any that differs.
func (p *tab) checksAgreeAfter(tick int, meanwhile func()) {
	p.t.Helper()
	p.run("globalThis.checks = () => seat.socket?.predictor?.stats().checks ?? []")
	p.run("globalThis.since = %d", tick)
	p.until("checks().filter((c) => c.tick > since).length >= 2", meanwhile)
	p.check("state.checks.length > 0 && [...checks(), ...state.checks].every((c) => c.client === c.server)")
}

// headsRight is steersTo for inputs that the probe cannot read: binary ones, or those of practice.
func (p *tab) headsRight() {
	p.t.Helper()
	p.until("state.own.angle === 0", func() {
		p.revive()
		p.press(arrowRight)
	})
}

func TestCommittedWasmComputesWhatTheServerDoes(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url, small)
	p.wait(`sim.status === "ready"`)
	got := eval[map[string]string](p, "sim.use((go) => go.json(go.exports.hashes()))")
	if want := scenario.Hashes(); len(want) == 0 || !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPracticeNeedsNoServer(t *testing.T) {
	t.Parallel()
	s := serve(t, 0)
	p := open(t, s.url)
	p.expected = "net::ERR_" // the menu's list of rooms
	p.wait(`sim.status === "ready"`)
	s.stop()

	p.click("#practice")
	p.wait(`says("#room-title", "PRACTICE") && state.room.members.some((m) => m.bot)`)
	p.check(`!["#invitation", "#chat", "#setting-public", "#setting-locked"].some(shown)`)
	p.click("#setting-mode .more")
	p.wait(`state.room.mode === "classic"`)
	p.click("#start")
	p.wait(`shown("#hud") && state.riders.size === 4 && state.lead > 0`)
	p.headsRight()
	p.checksAgreeAfter(0, func() {})
	p.check(`probe.socket === null && location.search === "" && !JSON.stringify(sessionStorage).includes(seat.ticket.token)`)

	p.press(escape)
	p.click("#leave-room")
	p.wait(`shown("#menu")`)
}

func TestCodecChangesMidGameAndFallsBackWhenTheSimBreaks(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 3).url)
	p.expected = "The simulation has stopped"
	p.join("Ada")
	p.press(f3)
	p.wait(`says("#stats", "Codec JSON") && state.lead > 0`)
	p.click("#stats .choice")
	p.wait(`says("#stats", "Codec Binary") && probe.binaryFrames.received > 0`)
	steer := func() {
		p.revive()
		p.press(arrowUp, arrowLeft)
	}
	p.until("probe.binaryFrames.sent > 0", steer)
	p.checksAgreeAfter(eval[int](p, "state.tick"), steer)
	p.check(` state.riders.size === 4 && !$("#stats .mismatch")`)

	// A copy that has gone wrong shows red, and is replaced.
	p.run(`seat.socket.predictor.receive('{"type":"gameItems","items":[{"id":1}]}', performance.now())`)
	p.wait(`$("#stats .mismatch") && getComputedStyle($("#stats .mismatch td")).color !== getComputedStyle($("#stats")).color`)
	p.wait(`((last) => last.client === last.server)(checks().at(-1))`)

	// So is a drawn state that has gone wrong, although the sim's copy is right.
	p.run(`state.items.add([{id: 99999, kind: "stray", x: 5, y: 5}])`)
	p.wait(`state.items.all().length === 0`)
	p.check(`state.checks.some((c) => c.client !== c.server)`)

	// A new connection asks for binary in its login.
	id := eval[string](p, "state.ownId")
	p.click("#disconnect")
	p.wait(`says("#notice", "Connection lost") && seat.socket === null`)
	p.click("#reconnect")
	p.wait(`shown("#hud") && seat.socket.binary && state.ownId === %q`, id)
	p.check(`probe.sent.findLast((m) => m.type === "login").binary > 0 && localStorage["tronio.connection"] === '"binary"'`)

	p.run("sim.use((go) => go.exports.reserve(2 ** 32 - 1))") // more than it can have
	p.wait(`says("#stats", "Codec JSON") && says("#stats", "Simulation failed") && state.lead === 0`)
	p.steersTo(0, func() { p.press(arrowRight) })
}

func TestGameGoesOnWithoutTheWasmFile(t *testing.T) {
	t.Parallel()
	s := serve(t, 0)
	s.noSim.Store(true)
	p := open(t, s.url, connection("binary"))
	p.expected = "403"
	p.wait(`sim.status === "failed"`)
	p.click("#practice")
	p.wait(`says("#toast", "did not load") && shown("#menu")`)
	p.click("#play")
	p.wait(`shown("#hud") && state.own`)
	p.steersTo(0, func() { p.press(arrowRight) })
	p.check("state.lead === 0 && probe.binaryFrames.received === 0")
}

func TestPagePlaysAmongAThousandSnakes(t *testing.T) {
	t.Parallel()
	s := serveWith(t, transport.Config{Mode: "snake", ArenaSize: 19_000, Bots: 999, Seed: new(uint64(1))})
	p := open(t, s.url, connection("binary"))
	p.join("Ada")
	p.until(`state.summary?.riders > 900 && says("#leaderboard", "of " + state.summary.riders) &&
		says("#leaderboard .followed", "Ada") && says("#leaderboard .followed .rank", state.summary.rank)`, p.revive)
	p.check("state.riders.size < 100")

	// As the window moves, the fruit that it leaves is forgotten.
	p.run(`globalThis.views = [], globalThis.apply = state.apply, state.apply = (m) => (m.view && views.push(m.view), apply.call(state, m))`)
	p.until("views.length > 1", p.revive)
	p.check(`((all) => all > 0 && all === state.items.plainIn("fruit", views.at(-1)).length)(
		state.items.plainIn("fruit", {left: 0, top: 0, right: 19000, bottom: 19000}).length)`)
	p.headsRight()
	p.checksAgreeAfter(0, p.revive)

	p.press(escape)
	p.click("#watch")
	p.wait(`shown("#watched .player") && probe.sent.findLast((m) => m.type === "watch")?.id === camera.targetId`)
}

func TestDevGridSeatsEachFrameOnItsOwnLink(t *testing.T) {
	t.Parallel()
	s := serveWith(t, transport.Config{Dev: true, Seed: new(uint64(1))})
	p := open(t, s.behindProxy(t)+"dev", chromedp.EmulateViewport(640, 480))
	p.run(`$("#count").value = 3`)
	p.wait(`panes.length === 3 && panes.every((pane) => pane.inside?.state.room?.members.length === 3)`)
	p.check(`new Set(panes.map((pane) => pane.inside.state.ownId)).size === 3 && Object.keys(sessionStorage).filter((key) => key.includes("ticket")).length === 3`)

	p.run(`((slider) => (slider.value = 300, slider.dispatchEvent(new Event("input"))))(panes[1].root.querySelector("[name=delay]"))`)
	p.wait("panes[1].inside.seat.socket.rtt >= 300 && panes[0].inside.seat.socket.rtt < 300 && panes[1].inside.state.lead > 0")
	p.wait(`[3, 4, 5].every((row) => $("#timeline tr:nth-child(" + row + ") .match")) && says("#panes", "Corrections")`)
	p.check(`!$("#timeline .mismatch")`)

	p.run(`$("#count").value = 2`)
	p.wait("panes[0].inside.state.room.members.length === 2")
}
