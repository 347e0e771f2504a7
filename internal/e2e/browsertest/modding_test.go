package browsertest

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// serveOutsideMode builds the example of docs/modding, which is a Go module of its own, starts it,
// and returns the address of its page.
func serveOutsideMode(t *testing.T) string {
	t.Helper()
	needBrowser(t)
	program := filepath.Join(t.TempDir(), "gems")
	if out, err := exec.Command("go", "build", "-C", "../../../docs/modding", "-o", program, ".").CombinedOutput(); err != nil {
		t.Fatalf("building it: %v\n%s", err, out)
	}

	server := exec.Command(program, "-addr", "127.0.0.1:0")
	server.Stderr = os.Stderr
	output, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		server.Process.Kill()
		server.Wait()
	})
	address, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		t.Fatalf("reading its address: %v", err)
	}
	return strings.TrimSpace(address)
}

// gemHelpers defines gemsOf, which lists a state's gems, and showsGem, which says whether a canvas
// has one's colour where a box has a corner and a disc would have nothing.
const gemHelpers = `await import(new URL("src/draw/view.js", location)).then(({viewOf}) => {
	globalThis.gemsOf = ({items}) => items.plainIn("gem", {left: 0, top: 0, right: 4000, bottom: 4000});
	globalThis.showsGem = (canvas, shownState, centre) => gemsOf(shownState).some(({x, y}) => {
		const {originX, originY, scale} = viewOf(canvas, 1, centre);
		const corner = 0.8 * shownState.settings.gemSize;
		const copy = new OffscreenCanvas(1, 1).getContext("2d");
		copy.drawImage(canvas, -Math.floor(originX + (x + corner) * scale), -Math.floor(originY + (y + corner) * scale));
		const [red, green, blue] = copy.getImageData(0, 0, 1, 1).data;
		return red > 140 && green < 110 && blue > 140;
	});
})`

// rideThroughAGem steers from inside the page until the rider faces a gem beyond the middle. That
// is more than the five seconds' ride that makes a life worth recording.
const rideThroughAGem = `globalThis.steering = setInterval(() => {
	const {own} = state;
	if (!own?.alive) return;
	const [x, y] = [own.x, own.y].map((start) => (start < 2000 ? 2500 : 1500));
	const fromThere = (gem) => Math.hypot(gem.x - x, gem.y - y);
	globalThis.target ??= gemsOf(state).sort((a, b) => fromThere(a) - fromThere(b))[0];
	if (!target) return;
	const angle = Math.atan2(target.y - own.y, target.x - own.x);
	if (Math.abs(Math.sin((angle - own.angle) / 2)) < 0.004) clearInterval(steering);
	else seat.send({type: "update", player: {maxTurn: 0.3, angle}});
}, 50)`

func TestModeOfAnotherModuleIsSetUpPlayedAndReplayedOnTheStockPage(t *testing.T) {
	t.Parallel()
	address := serveOutsideMode(t)
	p := open(t, address, connection("binary"))
	p.wait(`sim.status === "ready" && shown("#play-classic") && !$("#play-gems")`)
	p.click("#menu-help")
	p.wait(`says("#help section", "GEMS") && says("#help section", "Each is a point")`)
	p.click("#help .primary")

	p.click("#create")
	p.reach("#setting-mode")
	p.until(`says("#setting-mode", "Gems")`, func() { p.press(arrowRight) })
	p.wait(`says("#room-game", "GEMS")`)
	p.click("#fine-tuning")
	p.wait(`says(".tuning section:has(#setting-gemSize)", "GEMS Gems on the floor 1 to 200 · default 12")`)
	for name, value := range map[string]string{"gemCount": "200", "gemSize": "30"} {
		p.click("#setting-" + name)
		p.write(value)
		p.press(enter)
		p.wait("state.room.%s === %s", name, value)
	}
	p.run(`seat.send({type: "configure", settings: {arenaSize: 4000}})`)
	p.wait("state.room.arenaSize === 4000")

	p.run("%s", gemHelpers)
	p.run("%s", rideThroughAGem)
	p.click("#start")
	p.wait(`says("#scores", "GEMS") && gemsOf(state).length === 200 && showsGem($("#arena"), state, camera)`)
	p.wait(`$("#score").textContent > 0 && state.own.speed < state.settings.playerSpeed`)
	p.wait(`state.own.time - state.own.appearedAt > 5500`)
	p.check("probe.binaryFrames.received > 0")
	p.press(escape)
	p.click("#leave-room")
	p.click("#question .grave")

	p.click("#menu-replays")
	p.wait(`says("#recordings", "Gems life")`)
	p.click("#recordings .title")
	p.wait(`shown("#viewer")`)
	p.wait(`(({playback, director}) => showsGem($("#viewer-picture"), playback.state, director))(%s)`, showing)
}
