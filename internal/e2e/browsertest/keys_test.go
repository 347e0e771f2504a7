package browsertest

import "testing"

func TestScreensNameTheKeysAsBoundInAnyTab(t *testing.T) {
	t.Parallel()
	url := serve(t, 0).url
	p, other := open(t, url, unheld), open(t, url)
	p.click("#menu-help")
	p.wait(`says("#help", "Steer with WASD") && says("#help", "CLASSIC")`)

	other.click("#menu [data-command=keys]")
	other.click("#key-up")
	other.press(space)
	p.wait(`says("#help", "Steer with SpaceASD")`)

	p.press(escape)
	p.reach("#name")
	p.join("Ada")
	p.wait(`shown("#death")`)
	p.check(`$("#death .without-touch").textContent === "Click anywhere, or press Enter · J adds a player"`)
	p.respawnsBy(func() { p.press(enter) })
}

func TestDeathDialogCountsAKillByTheTrailLeftBehind(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 1).url, unheld)
	p.join("Ada")
	p.wait(`shown("#death")`)
	kills := eval[int](p, "state.own.kills")
	p.run(`((bot) => probe.socket.onmessage({data: JSON.stringify({
		type: "gamePlayerDead", tick: probe.latestTick + 4, killerId: state.ownId, contactX: bot.x, contactY: bot.y, best: 0, kills: 0,
		player: {...bot.player, x: bot.x, y: bot.y, angle: 0, state: "dead", score: 0},
	})}))([...state.riders.values()].find((rider) => rider.player.bot))`)
	p.wait(`$("#death-kills").textContent > %d`, kills)
}
