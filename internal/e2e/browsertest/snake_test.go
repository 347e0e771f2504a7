package browsertest

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"tronio/transport"
)

// serveSnakes starts a server whose own mode is snake.
func serveSnakes(t *testing.T) *server {
	t.Helper()
	return serveWith(t, transport.Config{Mode: "snake", Seed: new(uint64(1))})
}

// countDashes counts in dashes the own bursts that the server reports.
func (p *tab) countDashes() {
	p.t.Helper()
	p.run(`globalThis.dashes = 0, probe.socket.addEventListener("message", ({data}) => {
		dashes += JSON.parse(data).effects?.filter((e) => e.kind === "dash" && e.playerId === state.ownId).length ?? 0;
	})`)
}

func TestJourneyInSnakeEatsGrowsAndDashesOnAClick(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url)
	p.click("#play-snake")
	p.wait(`says("#scores", "LENGTH") && state.own`)
	p.fly("eat", "")
	p.wait("globalThis.outcome")
	p.wait(`["#best", "#leaderboard .score"].every((figure) => $(figure).textContent > state.settings.startLength)`)

	p.countDashes()
	p.until("dashes > 0", func() {
		p.revive()
		p.do(chromedp.MouseClickXY(400, 100))
	})
}

func TestReboundKeyIsRememberedAndDashes(t *testing.T) {
	t.Parallel()
	// On this origin the browser does not say what the layout prints.
	p := open(t, serveSnakes(t).behindProxy(t), unheld)
	p.choose("#menu-help")
	p.wait(`says("#help", "Hammer") && !navigator.keyboard`)
	p.choose("#help [data-command=keys]")
	p.choose("#key-dash")
	p.press(letterM)
	p.wait(`says("#keys", "M has a use of its own") && $("#mute").ariaPressed === "false"`)
	p.press(azertyZ)
	p.wait(`says("#keys", "Dash is now Z. Up had it, and is now E.")`)

	p.reload()
	p.join("Ada")
	p.countDashes()
	p.until(`dashes > 0 && says("#power-dash kbd", "Z")`, func() {
		p.revive()
		p.press(azertyZ)
	})
	p.check("probe.angles().length === 0")
}

func TestHeldTouchButtonKeepsASnakeDashing(t *testing.T) {
	t.Parallel()
	p := open(t, serveSnakes(t).url, phone, unheld)
	p.tap("#play")
	p.wait(`shown("#hud") && state.own`)
	p.countDashes()
	p.until("dashes > 1", func() {
		p.revive()
		at := eval[*point](p, `shown("#power-dash") ? ((r) => ({x: r.x + r.width / 2, y: r.y + r.width / 2}))($("#power-dash").getBoundingClientRect()) : null`)
		if at == nil {
			return
		}
		p.run("dashes = 0")
		p.touch("touchStart", &input.TouchPoint{X: at.X, Y: at.Y})
		p.wait(`dashes > 1 || !state.own.alive `)
		p.touch("touchEnd")
	})
	p.check(`!shown("#power-jump") && !shown("#power-fire") && probe.angles().length === 0`)
}

func TestHostTurnsARoomToSnake(t *testing.T) {
	t.Parallel()
	p := serve(t, 0).createRoom(t, "{}").enter("Ada")
	p.click("#setting-mode .more")
	p.wait(`state.room.mode === "classic"`)
	p.click("#setting-mode .more")
	p.wait(`state.room.mode === "snake"`)
	p.wait(`says("#setting-mode", "Snake") && !shown("#setting-gun") && shown("#setting-boost")`)
	p.click("#start")
	p.wait(`says("#scores", "LENGTH") && state.items.plainIn("fruit", {left: 0, top: 0, right: 1000, bottom: 1000}).length > 0`)
}

func TestFirstFrameOfAHugeArenaCostsNoMore(t *testing.T) {
	t.Parallel()
	p := openScene(t)
	p.run(`globalThis.cost = (size) => {
		const scene = new Scene(size, {catalog: {tails: true, items: [{name: "fruit", shape: "disc", color: "#6dff9c", size: 8}]}}).spawn("own", Scene.walls(100, 400, 400));
		return Scene.calls(() => scene.draw().mapColorAt(0, 0));
	}`)
	p.check("cost(4000) > 0 && cost(64000) <= cost(4000)")
}
