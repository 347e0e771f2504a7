package browsertest

import (
	_ "embed"
	"testing"
)

//go:embed testdata/music.js
var studio string

func TestMusicIsQuieterThanTheEffectsAndKeepsTime(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url+"/blank", beforeLoad(studio))
	crash := eval[float64](p, `studio.peak(await studio.effect("playCrash"))`)
	for _, mood := range []string{"waiting", "countdown", "riding", "duel", "result"} {
		peak := eval[float64](p, `studio.peak(await studio.music(4, () => %q))`, mood)
		t.Logf("%s peaks at %.3f, and a crash at %.3f", mood, peak, crash)
		if peak < 0.02 || peak > crash/2 {
			t.Errorf("the %s music peaks at %.3f, and a crash at %.3f", mood, peak, crash)
		}
	}

	// The first beat is at 0.03 s, and the rest follow every half second until the music is stopped.
	p.run(`globalThis.samples = await studio.music(8, (time) => time < 7 ? "riding" : null)`)
	p.check(`Array.from({length: 12}, (_, beat) => 0.53 + beat / 2).every((at) =>
		studio.peak(samples, at, at + 0.04) > 2 * studio.peak(samples, at - 0.04, at))`)
	p.check(`studio.peak(samples, 7.7) < 0.001`)
}

func TestMusicPlaysInTheLobbyUntilItsSwitchIsOffOrTheTabIsHidden(t *testing.T) {
	t.Parallel()
	p := serve(t, 0).createRoom(t, `{}`).enter("Ada")
	p.run(`await import(new URL("src/audio/music.js", location)).then(({Music}) => {
		const {play} = Music.prototype;
		Music.prototype.play = function (mood) {
			globalThis.mood = mood;
			play.call(this, mood);
		};
	})`)
	p.wait(`globalThis.mood === "waiting"`)

	p.run(`void Object.defineProperty(document, "hidden", {value: true, configurable: true})`)
	p.wait(`mood === null`)
	p.run(`delete document.hidden`)
	p.wait(`mood === "waiting"`)

	p.run(`$("#room [data-command=music]").click()`)
	p.wait(`mood === null && localStorage["tronio.music"] === "false" && !localStorage["tronio.muted"]`)
}
