package browsertest

import (
	"slices"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

var (
	letterW = key{"KeyW", "w", "w", 87}
	letterA = key{"KeyA", "a", "a", 65}
	letterS = key{"KeyS", "s", "s", 83}
	letterD = key{"KeyD", "d", "d", 68}
	letterC = key{"KeyC", "c", "c", 67}
	letterK = key{"KeyK", "k", "k", 75}
	letterR = key{"KeyR", "r", "r", 82}
)

// smallWindow keeps a 3D frame cheap, since WebGL runs in software.
var smallWindow = chromedp.EmulateViewport(480, 300)

// onTheMoon takes the time pressure out of Knockout. One jump crosses 13 m and two cross 24 m, slowly
// enough to correct a late key. The floor stays, and one heavy attack clears it.
const onTheMoon = `{"mode":"knockout","bots":0,"gravity":5,"runSpeed":3.4,"smashSpeed":30,
	"firstFall":36000,"pickupEvery":60,"pickupTicks":3600,"holdTicks":3600,"itemSize":80}`

func (p *tab) keyDown(k key) {
	p.t.Helper()
	p.do(call(input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Code: k.code, Key: k.key, WindowsVirtualKeyCode: k.virtual}))
}

func (p *tab) keyUp(k key) {
	p.t.Helper()
	p.do(call(input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyUp", Code: k.code, Key: k.key, WindowsVirtualKeyCode: k.virtual}))
}

// runner holds W, A, S and D as a player who looks at the picture would.
type runner struct {
	*tab
	held []string
}

// runToward heads for a point, given in JavaScript, until a condition holds. It stops while it is within a metre.
func (r *runner) runToward(target, condition string) {
	r.t.Helper()
	r.until(condition, func() {
		r.check("state.own.alive")
		if r.t.Failed() {
			r.t.FailNow()
		}
		r.hold(eval[[]string](r.tab, `((to, from) => {
			if (Math.hypot(to.x - from.x, to.y - from.y) < 40) return [];
			const bearing = Math.atan2(to.y - from.y, to.x - from.x) - camera.view.yaw;
			return ["KeyW", "KeyD", "KeyS", "KeyA"].filter((_, i) => Math.cos(bearing - i * Math.PI / 2) > 0.38);
		})(%s, state.own.pose)`, target))
	})
}

// hold presses and releases keys until just these are down.
func (r *runner) hold(codes []string) {
	r.t.Helper()
	for _, k := range []key{letterW, letterA, letterS, letterD} {
		wanted := slices.Contains(codes, k.code)
		isDown := slices.Contains(r.held, k.code)
		if wanted && !isDown {
			r.keyDown(k)
		} else if isDown && !wanted {
			r.keyUp(k)
		}
	}
	r.held = codes
}

// doubleJumpToward returns once the server has seen both jumps.
func (r *runner) doubleJumpToward(target string) {
	r.t.Helper()
	r.press(space)
	r.runToward(target, "state.own.powers.velocityUp < 0 && state.own.pose.height < 300")
	r.press(space)
	r.runToward(target, "state.own.powers.airJumped")
}

func TestKeyboardAloneDoubleJumpsToAnIslandTakesAPickupAndKnocksARivalOff(t *testing.T) {
	r := serve(t, 0).createRoom(t, onTheMoon)
	// The page that players get, on plain HTTP.
	p := open(t, onLAN(r.server.url)+prefix+"/?room="+r.code, smallWindow, neverOnFoot)
	p.enterAs("Ada")
	p.choose("#aim-keys")
	p.check(`localStorage["tronio.cameraAim"] === '"keys"'`)
	r.seat("Bob").send(`{"type":"ready","ready":true}`)
	p.wait("state.room.members.length === 2")
	p.choose("#start")
	p.wait(`state.room.phase === "round" && camera.isBehind`)

	p.run(`globalThis.island = {x: state.own.x < 800 ? 240 : 1360, y: state.own.y < 800 ? 240 : 1360}`)
	p.run(`void (globalThis.rival = [...state.riders.values()].find((rider) => rider !== state.own))`)
	ada := &runner{tab: p}
	ada.doubleJumpToward("island")
	ada.runToward("island", "state.own.powers.holds && !state.own.powers.height")
	ada.hold(nil)
	p.check("Math.abs(state.own.x - island.x) < 90 && Math.abs(state.own.y - island.y) < 90")
	p.screenshot("on an island")

	ada.doubleJumpToward("rival")
	const inReach = "!state.own.powers.height && Math.hypot(rival.x - state.own.x, rival.y - state.own.y) < 75"
	p.until("rival.powers.meter", func() {
		ada.runToward("rival", "rival.powers.meter || "+inReach)
		ada.hold(nil)
		p.press(space, letterK)
	})
	p.wait("!rival.alive && rival.crash.killer === state.own.player")
	p.wait(`shown("#round-result") && state.room.winnerId === state.ownId`)
	p.check("camera.isBehind && !document.pointerLockElement")
}
