package browsertest

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

var (
	tabKey  = key{"Tab", "Tab", "", 9}
	homeKey = key{"Home", "Home", "", 36}
	endKey  = key{"End", "End", "", 35}
)

// watchPaused opens a file, and makes the parts of what the viewer shows global.
func (p *tab) watchPaused(file []byte) {
	p.t.Helper()
	p.watch(file)
	p.run(`void Object.assign(globalThis, %s)`, showing)
	p.wait(`document.activeElement.id === "scrub"`)
	p.press(space)
}

func TestScrubBarIsASliderAndChipsAreButtons(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url)
	file := replayFixture(t, "party")
	info := infoOf(t, file)
	p.watchPaused(file)

	p.press(endKey)
	p.check(`clock.tick === %d`, info.LastTick)
	p.press(homeKey)
	p.check(`clock.tick === %d`, info.FirstTick)
	held := input.DispatchKeyEventParams{Type: "keyDown", Code: arrowRight.code, Key: arrowRight.key, AutoRepeat: new(true)}
	p.do(call(input.DispatchKeyEvent, held), call(input.DispatchKeyEvent, held), call(input.DispatchKeyEvent, held))
	p.check(`clock.tick === %d`, info.FirstTick+3*300)

	p.choose("#pause")
	p.check(`clock.playing`)
	p.press(space)
	p.reach("#round-chips :nth-child(2)")
	p.press(space)
	p.check(`clock.tick === %d && !clock.playing`, info.Rounds[1].Tick)
}

func TestNextKillShowsEveryCrashOnAPhone(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url, phone)
	p.watchPaused(replayFixture(t, "party"))
	p.press(homeKey)
	// The viewer is driven by hand, so that each crash is looked at on its very tick.
	unseen := eval[[]string](p, `((viewer) => {
		const draw = () => viewer.update(0, {ratio: 1, calm: true, patterned: false});
		const {width, height} = $("#viewer-picture");
		const scale = Math.max(width, height) / director.span;
		const kills = playback.info.markers.filter(({kind}) => kind === "kill");
		const unseen = new Set(kills);
		for (const _ of kills) {
			$("#next-kill").click();
			draw();
			const landing = clock.tick;
			clock.seek(landing + 92);
			draw();
			for (const kill of kills.filter(({tick}) => tick === landing + 90)) {
				const {x, y} = playback.state.crashes.findLast(({victim}) => victim.id === kill.playerId);
				if (Math.abs(x - director.x) * scale < width / 2 && Math.abs(y - director.y) * scale < height / 2) unseen.delete(kill);
			}
			clock.seek(landing);
		}
		return kills.length < 10 ? ["too few kills to tell"] : [...unseen].map((kill) => JSON.stringify(kill));
	})(%s.viewer)`, replays)
	if len(unseen) > 0 {
		t.Errorf("%d crashes were not shown: %s", len(unseen), unseen)
	}
}

func TestViewerKeepsItsControlsOnTheSmallestScreens(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url)
	p.watchPaused(replayFixture(t, "party"))
	p.press(homeKey)
	p.wait(`$("#round-chips .tab").ariaPressed === "true"`)
	for _, size := range [][2]int64{{640, 360}, {568, 280}, {320, 568}} {
		p.do(chromedp.EmulateViewport(size[0], size[1]))
		// The later rounds' chips scroll.
		lost := eval[[]string](p, `[...document.querySelectorAll("#viewer button:not(#round-chips :nth-child(n+2)), #scrub")].filter((control) => {
			const {left, top, right, bottom} = control.getBoundingClientRect();
			const onTop = control.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
			return !onTop || right > innerWidth || bottom > innerHeight;
		}).map(({id, title}) => id || title)`)
		if len(lost) > 0 {
			t.Errorf("at %v: %s", size, lost)
		}
	}
}
