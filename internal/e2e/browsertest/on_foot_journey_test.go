package browsertest

import (
	"slices"
	"testing"
	"time"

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
var smallWindow = chromedp.EmulateViewport(480, 300, chromedp.EmulateScale(0.25))

// onTheMoon takes the time pressure out of Knockout. One jump crosses 13 m and two cross 24 m, slowly
// enough to correct a late key. The floor stays, and one slam clears it.
const onTheMoon = `{"mode":"knockout","bots":0,"gravity":5,"runSpeed":3.4,"slamSpeed":30,
	"firstFall":36000,"pickupEvery":60,"pickupTicks":3600,"holdTicks":3600,"itemSize":80}`

// runner holds W, A, S and D as a player who looks at the picture would.
type runner struct {
	*tab
	held []string
}

// nextStep is what a player would do for a target: nothing within a metre of it, or else hold the keys that lead there.
const nextStep = `((to, from) => {
	const bearing = Math.atan2(to.y - from.y, to.x - from.x) - camera.view.yaw;
	const leadsThere = (_, i) => Math.cos(bearing - i * Math.PI / 2) > 0.38;
	const far = Math.hypot(to.x - from.x, to.y - from.y) > 40;
	return {keys: far ? ["KeyW", "KeyD", "KeyS", "KeyA"].filter(leadsThere) : [], alive: from.alive, done: Boolean(%s)};
})(%s, state.own)`

// runToward heads for a point until a condition holds. Both are in JavaScript.
func (r *runner) runToward(target, condition string) {
	r.t.Helper()
	type step struct {
		Keys  []string `json:"keys"`
		Alive bool     `json:"alive"`
		Done  bool     `json:"done"`
	}
	for deadline := time.Now().Add(patience); ; time.Sleep(pollInterval) {
		next := eval[step](r.tab, nextStep, condition, target)
		if next.Done {
			return
		}
		if !next.Alive || time.Now().After(deadline) {
			r.t.Fatalf("never true: %s\nthe figure: %s", condition, eval[string](r.tab, "JSON.stringify([state.own.x, state.own.y, state.own.powers])"))
		}
		r.hold(next.Keys)
	}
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

// doubleJumpTo lands near a point, and stands still there. No frame is drawn on the way, so that keys are on time.
func (r *runner) doubleJumpTo(target string) {
	r.t.Helper()
	r.run("probe.framesHeld = true, await new Promise((done) => setTimeout(done, 100))")
	r.press(space)
	r.runToward(target, "state.own.powers.velocityUp < 0 && state.own.powers.height < 32 * 300")
	r.press(space)
	r.runToward(target, "state.own.powers.airJumped")
	r.runToward(target, "!state.own.powers.airJumped && Math.hypot(to.x - from.x, to.y - from.y) < 70")
	r.hold(nil)
	r.run("probe.framesHeld = false")
	r.frames()
	r.check("state.own.alive && !state.own.powers.height && camera.isBehind")
}

func TestJourneyInKnockoutByKeyboardJumpsToAnIslandTakesAPickupAndKnocksARivalOff(t *testing.T) {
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
	ada.doubleJumpTo("island")
	p.wait("state.own.powers.holds")

	ada.doubleJumpTo("rival")
	p.press(space, letterK) // A slam hits all around, whichever way she has come to face.
	p.wait("!rival.alive && rival.crash.killer === state.own.player")
	p.wait(`shown("#round-result") && state.room.winnerId === state.ownId`)
	p.check("camera.isBehind && !document.pointerLockElement")
}
