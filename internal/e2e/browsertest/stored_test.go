package browsertest

import (
	_ "embed"
	"encoding/json"
	"math/rand/v2"
	"os"
	"testing"
)

//go:embed testdata/stored.js
var stored string

// storedV1 is what the first release keeps in a browser. It must never change: a
// release that stores more adds a sample of its own.
//
//go:embed testdata/stored-v1.json
var storedV1 string

// storedMoreKeys has the keys and fields that came after the first release. It must never change either.
//
//go:embed testdata/stored-v1-more-keys.json
var storedMoreKeys string

// openStored opens the menu in a browser that holds a sample, and returns all that it holds.
func openStored(t *testing.T, sample string, files ...[]byte) (*tab, string) {
	t.Helper()
	p := open(t, onLAN(serve(t, 0).url), beforeLoad(stored))
	encoded, _ := json.Marshal(append([][]byte{}, files...))
	p.run("await stored.fill(%s, %s)", sample, encoded)
	before := eval[string](p, "await stored.dump()")
	p.reload()
	p.wait(`shown("#menu")`)
	return p, before
}

func TestWhatTheFirstReleaseStoredOpensWhole(t *testing.T) {
	t.Parallel()
	p, _ := openStored(t, storedV1, replayFixture(t, "party"), replayFixture(t, "snake"))
	p.check(`$("#name").value === "Ada" && $("#mute").ariaPressed === "true" && document.body.matches(".patterned")`)
	p.check(`says("#menu [data-command=connection]", "Binary")`)
	p.click("#menu [data-command=keys]")
	p.wait(`says("#key-dash", "Left Shift") && says("#key-up", "Z")`)
	p.press(escape)

	p.click("#menu-replays")
	p.wait(`says("#recordings", "The final 1:15 Comet won 4 riders") && says("#recordings", "Snake life · Ada 0:31 Length 340")`)
	p.check(`[...document.querySelectorAll("#recordings .pin")].map((pin) => pin.ariaPressed).join() === "true,false"`)
	for i, mode := range []string{"party", "snake"} {
		p.run(`$("#recordings").children[%d].querySelector(".watch").click()`, i)
		p.wait(`%s?.playback.info.mode === %q && shown("#viewer") && !shown("#viewer-notice")`, showing, mode)
		p.press(escape)
	}
}

func TestKeysAddedSinceTheFirstReleaseOpenWhole(t *testing.T) {
	t.Parallel()
	file, err := os.ReadFile("../../play/replay/testdata/v2-zones.tron")
	if err != nil {
		t.Fatal(err)
	}
	p, _ := openStored(t, storedMoreKeys, file)
	p.run(`probe.device = undefined`)
	p.run(`globalThis.load = (name) => import(new URL("src/" + name + ".js", location))`)
	p.run(`globalThis.choices = new (await load("ui/options")).Options(new (await load("audio/sound")).Sound())`)
	p.run(`globalThis.onCycle = new (await load("input/bindings")).Bindings()`)
	p.run(`globalThis.onFoot = new (await load("input/bindings")).Bindings(onCycle)`)

	p.check(`choices.turns && choices.chase && !choices.orbit && choices.cameraAim === "mouse"`)
	p.check(`$("[data-command=music]").ariaPressed === "false"`)
	p.check(`["heavy", "view"].map((control) => onCycle.codeOf(control)).join() === "KeyG,KeyV"`)
	p.check(`["fire", "heavy", "behind"].map((control) => onFoot.codeOf(control)).join() === "KeyU,KeyI,KeyB"`)
	p.check(`(await load("net/device")).deviceSecret() === "00112233445566778899aabbccddeeff"`)
	p.check(`(await load("net/password")).password.text === "open sesame"`)
	p.check(`Object.values((await load("tab/look")).readLook()).join() === "#22e0ff,tank"`)

	p.click("#menu-replays")
	p.wait(`says("#recordings", "Zones match · Ada 1:02 Team Cyan won 4 riders")`)
	p.click("#recordings .watch")
	p.wait(`%s?.playback.info.mode === "zones" && shown("#viewer") && !shown("#viewer-notice")`, showing)
}

func TestStoredValuesThatMakeNoSenseAreLeftAlone(t *testing.T) {
	t.Parallel()
	p, before := openStored(t, `{
		localStorage: Object.fromEntries(["name", "muted", "patterns", "connection", "keys", "keyLabels", "later"]
			.map((key, i) => ["tronio." + key, i % 2 ? "{" : '{"later":[1]}'])),
		recordings: [
			{id: "good", summary: {kind: "match", mode: "later", recordedAt: 1, seconds: 1}, size: 1, savedAt: 1, later: 1},
			...[undefined, null, "text", {kind: "life"}].map((summary, i) => ({id: "odd" + i, summary, savedAt: 1})),
		],
		labels: ["good", "odd0", "odd1", "odd2", "odd3"].map((id) => ({id, title: id, pinned: false})),
	}`)
	p.check(`$("#name").value === "" && $("#mute").ariaPressed === "false" && says("#menu [data-command=connection]", "Auto")`)
	p.run("await %s.store.trim()", replays)
	p.click("#menu-replays")
	p.click("#recordings .watch")
	p.wait(`says("#library-fault", "Cannot open good") && $("#recordings").children.length === 1`)
	p.press(escape)
	if after := eval[string](p, "await stored.dump()"); after != before {
		t.Errorf("stored before:\n%s\nand after:\n%s", before, after)
	}

	p.click("#play")
	p.wait(`shown("#hud") && state.own`)
	p.check(`localStorage["tronio.name"] === '{"later":[1]}'`)
}

func TestDamagedFilesArePlayedOrRefusedWithAReason(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url)
	p.wait(`sim.status === "ready"`)
	p.run(`globalThis.attempt = async (base64) => {
		const {Playback} = await import(new URL("src/replay/playback.js", location));
		try {
			const playback = await Playback.open(sim, new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]));
			for (const tick of [playback.info.lastTick, playback.info.firstTick]) playback.goTo(tick);
			return "played";
		} catch (error) {
			return error.constructor === Error && /^the (file|replay) /.test(error.message) ? "refused" : error.stack;
		}
	}`)
	random, outcomes := rand.New(rand.NewPCG(1, 1)), map[string]int{}
	for i := range 12 {
		file := replayFixture(t, []string{"classic", "party", "snake"}[i%3])
		// From the first bytes, where damage is fatal, to the last.
		file[random.IntN(min(len(file), 16<<i))] ^= byte(1 + random.IntN(255))
		encoded, _ := json.Marshal(file)
		outcomes[eval[string](p, "await attempt(%s)", encoded)]++
	}
	if len(outcomes) != 2 || outcomes["played"] == 0 || outcomes["refused"] == 0 {
		t.Errorf("got %v", outcomes)
	}
}
