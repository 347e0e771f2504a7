package browsertest

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// longCountdown is a room in which a page sends all that it would in a round, and nobody can fall.
const longCountdown = `{"mode":"knockout","bots":0,"countdown":3600}`

// lastWalk is the latest aim and throttle that the page has sent for its first player.
const lastWalk = `probe.sent.findLast(({type, seat}) => type === "update" && !seat)?.player`

// startOnFoot takes a tab that has the room's link open into a countdown, against a rival who stands still.
func (r room) startOnFoot(p *tab) {
	r.t.Helper()
	p.wait(`shown("#name")`)
	p.run(`$("#name").focus()`)
	p.enterAs("Ada")
	p.wait(`shown("#start")`)
	r.seat("Bob")
	p.wait("state.room.members.length === 2")
	p.run(`seat.send({type: "start"})`)
	p.wait(`state.room.phase === "countdown" && camera.view?.yaw !== undefined`)
}

// runsAt waits until the page has asked to run at some angle to the right of the camera.
func (p *tab) runsAt(angle string) {
	p.t.Helper()
	p.wait("%s?.throttle === 1 && Math.cos(%[1]s.angle - camera.aim.yaw - (%s)) > 0.99", lastWalk, angle)
}

func (p *tab) stops() {
	p.t.Helper()
	p.wait("%s?.throttle === 0", lastWalk)
}

func (p *tab) hasActed(actions string) {
	p.t.Helper()
	p.wait(`probe.sent.flatMap(({action}) => action ?? []).join() === %q`, actions)
}

func TestMouseAimsUnderPointerLockWhichDialogsRelease(t *testing.T) {
	r := serve(t, 0).createRoom(t, longCountdown)
	p := open(t, r.link(), smallWindow, beforeLoad(`localStorage["tronio.cameraAim"] = '"mouse"'`))
	r.startOnFoot(p)
	p.until("document.pointerLockElement", func() { p.do(chromedp.MouseClickXY(240, 150)) })

	p.run("globalThis.yaw = camera.aim.yaw, probe.sent.length = 0")
	p.do(chromedp.MouseEvent("mouseMoved", 240, 150), chromedp.MouseEvent("mouseMoved", 340, 150))
	p.wait("Math.sin(camera.view.yaw - yaw) > 0.2")

	// An attack goes where the camera looks, although the figure runs across the picture.
	p.keyDown(letterD)
	p.runsAt("Math.PI / 2")
	p.do(chromedp.MouseClickXY(340, 150, chromedp.ButtonRight))
	p.hasActed("heavy")
	p.check(`Math.cos(probe.sent[probe.sent.findIndex(({action}) => action) - 1].player.angle - camera.aim.yaw) > 0.999`)
	p.runsAt("Math.PI / 2")

	p.press(letterT)
	p.wait(`shown("#chat-text") && !document.pointerLockElement`)
	p.stops()
	p.press(escape)
	p.wait("document.pointerLockElement")
	p.runsAt("Math.PI / 2")
	p.run(`dispatchEvent(new Event("blur"))`)
	p.stops()

	// This is what the browser does for Esc. Only a click takes the pointer again, and that click is no attack.
	p.run("document.exitPointerLock()")
	p.wait(`says("#hint", "Click to aim")`)
	p.press(letterW)
	p.frames()
	p.check("!document.pointerLockElement")

	p.run(`void (Element.prototype.requestPointerLock = () => Promise.reject(new Error("refused")))`)
	p.do(chromedp.MouseClickXY(240, 150))
	p.wait(`!shown("#hint")`)
	p.do(chromedp.MouseClickXY(100, 150))
	p.hasActed("heavy,fire")
}

func TestArrowsAimTheCameraAndMoveFromAbove(t *testing.T) {
	r := serve(t, 0).createRoom(t, longCountdown)
	p := open(t, r.link(), smallWindow)
	r.startOnFoot(p)
	p.holdUntil(arrowRight, "Math.sin(camera.view.yaw - state.own.angle) > 0.3")
	p.check("probe.sent.every(({player}) => !player?.throttle)")
	p.press(letterC)
	p.wait("Math.cos(camera.view.yaw - state.own.angle) > 0.999")

	p.press(letterR)
	p.wait("camera.view.yaw === undefined")
	p.holdUntil(arrowDown, "%s?.throttle === 1 && Math.sin(%[1]s.angle) > 0.999", lastWalk)
	p.stops()
}

func TestHeldKeyRunsFromGoAndAStopOutlastsALostLine(t *testing.T) {
	t.Parallel()
	s := serve(t, 0)
	r := s.createRoom(t, `{"mode":"knockout","bots":0,"runSpeed":1,"firstFall":36000}`)
	p := open(t, r.link(), smallWindow, beforeLoad(`localStorage["tronio.orbit"] = "false"`))
	p.enterAs("Ada")
	p.wait(`shown("#start")`)
	r.seat("Bob")
	p.wait("state.room.members.length === 2")
	p.run(`seat.send({type: "start"})`)
	p.wait(`shown("#hud") && state.own`)
	inward := letterD
	if p.holds("state.own.x > 800") {
		inward = letterA
	}
	p.keyDown(inward)
	p.wait("state.own.powers.throttle === 255 && state.own.powers.velocityX")

	// The key comes up while the line is down, so the stop cannot be sent until later.
	s.down.Store(true)
	s.cut()
	p.wait(`seat.status === "lost"`)
	p.keyUp(inward)
	p.run("probe.sent.length = 0")
	s.down.Store(false)
	p.stops()
	p.wait("state.own.alive && !state.own.powers.throttle")
}

func TestTouchMovesLooksAndHasFourButtons(t *testing.T) {
	r := serve(t, 0).createRoom(t, longCountdown)
	p := open(t, r.link(), chromedp.EmulateViewport(320, 568, chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulateScale(0.25)), neverOnFoot)
	r.startOnFoot(p)

	p.run("globalThis.yaw = camera.aim.yaw")
	thumb := &input.TouchPoint{X: 70, Y: 470, ID: new(1.0)}
	finger := &input.TouchPoint{X: 280, Y: 280, ID: new(2.0)}
	p.touch("touchStart", thumb)
	p.touch("touchStart", thumb, finger)
	thumb.Y -= 45
	finger.X -= 80
	p.touch("touchMove", thumb, finger)
	p.wait(`Math.sin(camera.view.yaw - yaw) < -0.5 && shown("#thumbstick")`)
	p.runsAt("0")
	p.touch("touchEnd")
	p.stops()

	for _, action := range []string{"jump", "dash", "fire", "heavy"} {
		p.tap("#power-" + action)
	}
	p.hasActed("jump,dash,fire,heavy")
}

func TestGamepadUsesBothSticksAndAFurtherPlayerWalks(t *testing.T) {
	const padB, padX, padRT = 1, 2, 7
	r := serve(t, 0).createRoom(t, longCountdown)
	p := openWithGamepad(t, r.link())
	p.do(smallWindow)
	r.startOnFoot(p)

	p.run("globalThis.yaw = camera.aim.yaw, pad.axes = [0, -1, 0.6, 0]")
	p.wait("Math.sin(camera.view.yaw - yaw) > 0.3")
	p.run("pad.axes = [0, -1, 0, 0]")
	p.runsAt("0")
	p.run("pad.axes = []")
	p.stops()
	p.push(padA, padB, padX, padRT)
	p.hasActed("jump,dash,fire,heavy")

	// J is a lone player's attack in a round, and joins only in the room's screen.
	p.press(secondKeys.left)
	p.hasActed("jump,dash,fire,heavy,fire")
	p.run(`seat.send({type: "stop"})`)
	p.wait(`shown("#start")`)
	second := p.addPlayer(secondKeys)
	p.run(`seat.send({type: "start"})`)
	p.wait(`state.room.phase === "countdown" && camera.shot === "whole" && state.riders.has(%q)`, second)
	p.holdUntil(letterK, "probe.sent.some(({seat, player}) => seat === 1 && player?.throttle === 1 && Math.sin(player.angle) > 0.999)")
	p.press(key{"KeyH", "h", "h", 72})
	p.wait(`probe.sent.some(({seat, action}) => seat === 1 && action === "heavy")`)
}

func TestChaseKeyMakesSteeringRelativeUntilTheViewIsLost(t *testing.T) {
	r := serve(t, 0).createRoom(t, `{"mode":"classic","bots":0,"arenaSize":4000,"playerSize":16,"playerSpeed":1}`)
	p := open(t, r.link(), smallWindow, beforeLoad(keepContexts))
	p.expected = "CONTEXT_LOST"
	p.join("Ada")
	p.wait("camera.view")
	p.check("camera.orbit === null")

	p.press(letterR)
	p.wait(`camera.isBehind && says("#hint", "Turn with") && localStorage["tronio.chase"] === "true"`)
	p.run("globalThis.heading = state.own.angle, probe.sent.length = 0")
	p.press(arrowUp, arrowDown)
	p.check("probe.angles().length === 0")
	p.press(arrowLeft)
	p.check("Math.sin(probe.angles()[0] - heading) < -0.99")
	p.wait("Math.sin(state.own.angle - heading) < 0 && Math.cos(camera.view.yaw - state.own.angle) > 0.9999")

	p.run(`contexts.at(-1).getExtension("WEBGL_lose_context").loseContext()`)
	p.wait(`!camera.isBehind && !document.body.matches(".turning")`)
	p.press(arrowRight)
	p.wait("probe.angles().at(-1) === 0")
}
