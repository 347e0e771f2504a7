package browsertest

import (
	"testing"

	"github.com/chromedp/chromedp"
)

func TestJourneyInClassicDiesOnAnothersTrailSeesWhoseAndRespawns(t *testing.T) {
	t.Parallel()
	const markup = "<img src=x>"
	s := serve(t, 0)
	ada := open(t, s.url, unheld)
	ada.join(markup)
	// Left alone she rides into the border, and her trail stays as a target.
	ada.wait(`says("#death", "You hit the border")`)

	bo := open(t, s.url, unheld)
	bo.join("Bo")
	ada.wait(`says("#leaderboard", "Bo")`)
	bo.wait(`says("#leaderboard", %q)`, markup)

	// A line leaves the kill feed after a while, so every line is recorded.
	ada.run(`globalThis.feed = "", new MutationObserver(() => feed += $("#kill-feed").textContent).observe($("#kill-feed"), {childList: true})`)
	bo.run("globalThis.wall = [...state.walls.cells.values()].flatMap((c) => c.walls).find((w) => w.trail !== state.own.trail)")
	const towardWall = "Math.atan2((wall.from.y + wall.to.y) / 2 - state.own.y, (wall.from.x + wall.to.x) / 2 - state.own.x)"
	distance := 0.0
	bo.until(`state.own.crash?.cause === "other"`, func() {
		bo.run(`state.own.alive || state.own.crash.cause === "other" || seat.send({type: "respawn"})`)
		distance = 200 - distance // a pointer that stays put does not steer
		bo.aimAt(eval[float64](bo, towardWall), 50+distance/5)
	})

	bo.wait(`says("#death", %q)`, "You hit the trail of "+markup)
	ada.wait("feed.includes(%q)", markup+" cut off Bo")
	for _, p := range []*tab{ada, bo} {
		p.check(`$("img") === null`)
	}
	const contactMarker = "#ff4d6a"
	bo.wait("await probe.colorAt(state.own.crash.x, state.own.crash.y) === %q", contactMarker)

	bo.respawnsBy(func() { bo.do(chromedp.MouseClickXY(200, 150)) })
	ada.wait("[...state.riders.values()].some((r) => r.appearedAt >= %g)", eval[float64](bo, "state.own.appearedAt"))
}

func TestSpectatorFollowsLabelledBots(t *testing.T) {
	t.Parallel()
	s := serve(t, 3)
	player := open(t, s.url)
	player.join("Ada")
	p := open(t, s.url)
	p.click("#watch")
	p.wait(`state.riders.size === 4 && shown("#watched .player")`)
	p.wait(`document.querySelectorAll("#leaderboard .badge").length === 3`)
	p.check(`!state.own && !shown("#death")`)

	p.until("globalThis.switched", func() {
		p.run(`((before) => { $("#watching [data-command=right]").click(); globalThis.switched = camera.targetId !== before; })(camera.targetId)`)
	})

	player.press(escape)
	player.wait(`shown("#menu")`)
	p.wait("[...state.riders.values()].every((r) => r.player.bot)")
}

func TestNameIsRememberedAndF3ShowsFigures(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url)
	p.join("Ada")
	p.press(f3)
	p.wait(`shown("#stats") && says("#stats", "Codec JSON") &&
		["FPS", "RTT", "Jitter", "Input lead", "Tick", "Corrections", "Bytes/s", "Walls"].every((label) => new RegExp(label + "\\s+\\d").test($("#stats").innerText))`)
	p.press(escape)
	p.reload()
	p.wait(`shown("#menu") && $("#name").value === "Ada"`)
}

func TestSoundPlaysUntilMuted(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url)
	p.join("Ada")
	p.until("probe.loudness() > 0.01", p.revive)

	p.press(letterM)
	p.check(`$("#mute").ariaPressed === "true"`)
	// The analyser looks back far enough to hear a spawn's chime, were there one.
	p.until("state.own.alive && state.time - state.own.appearedAt > 200 && probe.loudness() < 1e-4", p.revive)

	p.click("#mute")
	p.until("probe.loudness() > 0.01", p.revive)
}
