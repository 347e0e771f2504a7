package browsertest

import (
	_ "embed"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

//go:embed testdata/pilot.js
var pilot string

// fly starts one of the pilot's manoeuvres, in which it presses a key.
func (p *tab) fly(manoeuvre, code string) {
	p.t.Helper()
	p.do(chromedp.Evaluate[chromedp.Void](pilot, chromedp.EvalAwaitPromise))
	p.run("void fly(%q, %q)", manoeuvre, code)
}

// duel is a lobby with one bot, which starts far away and lives long.
func duel(t *testing.T) *tab {
	t.Helper()
	return serve(t, 0).createRoom(t, `{"bots":1,"botLevel":"expert","rounds":9,"arenaSize":2400}`).enter("Ada")
}

// keepOnly clicks the host's switches until just some rules are on.
func (p *tab) keepOnly(names ...string) {
	p.t.Helper()
	p.wait(`shown("#settings .chip")`)
	for _, id := range eval[[]string](p, `[...document.querySelectorAll("#settings .chip[aria-pressed=true]")].map(({id}) => id)`) {
		name := strings.TrimPrefix(id, "setting-")
		if !slices.Contains(names, name) {
			p.click("#" + id)
			p.wait("state.room.%s === false", name)
		}
	}
}

// watchDials sets dialled once a condition has held in any frame.
func (p *tab) watchDials(condition string) {
	p.t.Helper()
	p.run(`new MutationObserver(() => globalThis.dialled ||= %s)
		.observe($("#powers"), {attributes: true, subtree: true})`, condition)
}

func TestJumpClearsAWallAndLeavesAGap(t *testing.T) {
	t.Parallel()
	p := duel(t)
	p.keepOnly("jump", "dash")
	p.watchDials(`$("#power-jump").dataset.status === "cooling"`)
	p.fly("jump", "Space")
	p.click("#start")
	p.wait("globalThis.outcome && globalThis.dialled")

	p.run("globalThis.flight = state.settings.jumpTicks * state.settings.playerSpeed")
	p.check("outcome(0, -20) && outcome(0, 0) && outcome(0, 20)")
	p.check("outcome(-0.75 * flight, 0) && !outcome(-flight / 4, 0) && !outcome(flight / 4, 0)")
}

func TestShotCutsAHoleToRideThrough(t *testing.T) {
	t.Parallel()
	p := duel(t)
	p.keepOnly("dash", "gun")
	p.watchDials(`says("#power-fire", "GUN") && !shown("#power-jump") && shown("#power-dash")`)
	p.fly("shoot", "KeyF")
	p.click("#start")
	p.wait("globalThis.outcome && globalThis.dialled")

	p.run("globalThis.radius = state.settings.holeRadius")
	p.check("[-1, 1].every((side) => !outcome(0, side * radius / 2) && outcome(0, side * radius * 1.25))")
}

func TestHammerSmashesAHoleAndRidesOn(t *testing.T) {
	t.Parallel()
	p := duel(t)
	p.keepOnly("jump", "dash", "hammer")
	p.watchDials(`says("#power-fire", "HAMMER") && !shown("#power-fire kbd")`)
	p.fly("smash", "")
	p.click("#start")
	p.wait("globalThis.outcome && globalThis.dialled")
	p.run("globalThis.radius = state.settings.smashRadius")
	p.check("[-1, 1].every((side) => !outcome(0, side * radius / 2) && outcome(0, side * radius * 1.5))")
}

func TestAnchorTurnsACrashIntoASlide(t *testing.T) {
	t.Parallel()
	p := duel(t)
	p.keepOnly("jump", "dash", "anchor")
	p.watchDials(`says("#power-fire", "ANCHOR") && state.own.powers.slideUntil > 0`)
	p.fly("slide", "")
	p.click("#start")
	p.wait("globalThis.outcome && globalThis.dialled")
	p.check("outcome.turn > 0.05")
}

func TestThrownBombMarksAllThatItWillClear(t *testing.T) {
	t.Parallel()
	p := openScene(t)
	p.run(`globalThis.scene = new Scene(4000, {catalog: (await (await fetch("api/modes")).json()).find(({name}) => name === "party")})`)
	p.run(`scene.state.apply({type: "gameItems", items: [
		{id: 1, kind: "charge", fromX: 205, fromY: 525, x: 525, y: 525, tick: 0, untilTick: 70},
	]})`)
	p.run(`globalThis.marked = (x, y) => (([red, , blue]) => red > blue)(scene.draw().colorAt(x, y))`)
	p.check("marked(525, 525) && marked(525 + 105, 525) && marked(525, 525 - 105)")
	p.check("!marked(525 + 116, 525) && !marked(525, 525 - 116)")
}
