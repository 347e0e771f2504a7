package browsertest

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/input"
)

// keySet is the keys of a further player at one keyboard. The left one also joins.
type keySet struct{ left, right, jump key }

var (
	secondKeys = keySet{key{"KeyJ", "j", "j", 74}, key{"KeyL", "l", "l", 76}, key{"KeyI", "i", "i", 73}}
	thirdKeys  = keySet{key{"KeyV", "v", "v", 86}, key{"KeyN", "n", "n", 78}, key{"KeyG", "g", "g", 71}}
)

const padY = 3

// addPlayer has one more player join at the keyboard, and returns that player's ID.
func (p *tab) addPlayer(keys keySet) string {
	p.t.Helper()
	before := eval[int](p, "state.mine.length")
	p.press(keys.left)
	p.wait("state.mine.length > %d", before)
	return eval[string](p, "state.mine.at(-1)")
}

// holdUntil keeps a key down until a condition holds.
func (p *tab) holdUntil(k key, format string, args ...any) {
	p.t.Helper()
	p.keyDown(k)
	p.wait(format, args...)
	p.keyUp(k)
}

// countTurning sets globalThis.turned to how far the server turns a rider from now on, in radians to its right.
func (p *tab) countTurning(id string) {
	p.t.Helper()
	p.run(`globalThis.turned = 0, state.apply = (message) => {
		const before = state.riders.get(%q)?.angle;
		Object.getPrototypeOf(state).apply.call(state, message);
		const turn = state.riders.get(%[1]q)?.angle - before;
		if (message.type === "gameUpdate" && turn) turned += Math.asin(Math.sin(turn));
	}`, id)
}

func TestPlayersAtOneKeyboardJoinGetReadySurviveAReloadAndLeave(t *testing.T) {
	t.Parallel()
	r := serve(t, 0).createRoom(t, "{}")
	r.seat("Host")
	// The page that players get, on plain HTTP.
	p := open(t, onLAN(r.server.url)+prefix+"/?room="+r.code)
	p.enterAs("Ada")
	p.wait(`says("#couch-join", "Press J to join")`)
	second := p.addPlayer(secondKeys)
	third := p.addPlayer(thirdKeys)
	p.wait(`says("#couch-card [data-seat='1']", "Player 2 Steer JL") && says("#members", "Player 3")`)

	p.reload()
	p.wait(`says("#couch-card [data-seat='2']", "Player 3 Steer VN")`)
	p.press(thirdKeys.jump)
	p.wait("state.room.members.filter((m) => m.ready).map((m) => m.id).join() === %q", third)

	p.click("#couch-card [data-seat='1'] button")
	p.wait("state.room.members.length === 3 && !state.isMine(%q) && state.isMine(%q)", second, third)
	p.wait(`says("#couch-join", "Press J to join")`)
}

func TestEachPlayerAtOneScreenSteersCrashesAndRespawnsAlone(t *testing.T) {
	t.Parallel()
	s := serve(t, 0)
	p := open(t, s.url, connection("binary"))
	p.join("Ada")
	p.press(secondKeys.left)
	p.check(`!state.own.alive || !probe.sent.some(({type}) => type === "seat")`)
	p.press(arrowLeft)
	p.wait(`shown("#death") && seat.socket.binary`)

	second := p.addPlayer(secondKeys)
	rider := fmt.Sprintf("state.riders.get(%q)", second)
	p.wait(`%s?.alive && camera.shot === "whole"`, rider)
	p.check(`!shown("#death") && says("#couch-bar [data-seat='0']", "Press Space to ride again")`)
	p.wait("%s.pose.predicted", rider)
	p.countTurning(second)
	p.holdUntil(secondKeys.right, "turned > 0.3")

	s.cut()
	p.wait(`seat.status === "seated" && says("#couch-bar [data-seat='1']", "Press I to ride again")`)
	crashedAt := eval[float64](p, "%s.appearedAt", rider)
	p.until(fmt.Sprintf("%s?.appearedAt > %g", rider, crashedAt), func() { p.press(secondKeys.jump) })
	p.check("!state.own.alive")
	p.press(space)
	p.wait("state.own.alive")
}

func TestGamepadTakesASeatInPracticeAndSteersItsGhost(t *testing.T) {
	t.Parallel()
	p := openWithGamepad(t, serve(t, 0).url)
	p.wait(`sim.status === "ready"`)
	p.click("#practice")
	p.wait(`shown("#couch-join")`)
	p.push(padY)
	p.wait(`says("#couch-card [data-seat='1']", "Player 2")`)
	p.run(`seat.send({type: "configure", settings: {bots: 5, botLevel: "expert"}})`)
	p.click("#start")

	// Both ride in tight circles, which ends on their own trails while the bots go on.
	rider := "state.riders.get(state.mine[1])"
	p.wait(`state.room.phase === "round" && shown("#couch-bar [data-seat='1'] .dial")`)
	p.run("globalThis.spin = setInterval(() => { const a = %s.angle + 1.5; pad.axes = [Math.cos(a), Math.sin(a)] }, 30)", rider)
	p.wait("%s.ghost", rider)
	p.run("clearInterval(spin), pad.axes = [0, 0]")
	p.until(rider+".powers.dropReady", func() { p.push(padA) })
	p.check("!state.own.powers.dropReady")
}

func TestLookChosenInTheMenuIsRiddenAfterAReload(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url)
	p.click("#menu [data-command=look]")
	p.click("#look .shapes button:nth-child(3)")
	p.click("#look .colors button:nth-child(5)")
	p.reload()
	p.join("Ada")
	p.check(`state.own.player.shape === "tank" && state.own.player.color === "#ffe83d"`)
}

func TestLeftRightSteeringIsRememberedAndTurnsByKeyAndByTouch(t *testing.T) {
	t.Parallel()
	s := serve(t, 0)
	p := open(t, s.url)
	p.wait("seat")
	p.click("#menu [data-command=steering]")
	p.click("#play")
	p.wait("state.own")
	p.press(arrowUp)
	p.pointAt(1, 100)
	p.check("probe.angles().length === 0")
	p.countTurning(eval[string](p, "state.ownId"))
	p.holdUntil(arrowLeft, "turned < -0.3")

	thumb := open(t, s.url, phone)
	thumb.wait(`says("#menu [data-command=steering]", "Left/right")`)
	thumb.tap("#play")
	thumb.wait(`state.own && shown("#hud")`)
	thumb.countTurning(eval[string](thumb, "state.ownId"))
	thumb.frames() // A touch lands on what was last drawn, which may still be the menu.
	thumb.touch("touchStart", &input.TouchPoint{X: 300, Y: 300})
	thumb.until("turned > 0.3", thumb.revive)
	thumb.check(`!shown("#thumbstick")`)
}
