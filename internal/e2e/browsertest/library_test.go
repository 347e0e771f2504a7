package browsertest

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
)

const unlabelled = `{title: "", pinned: false}`

// storeRecording adds one with nothing to play. Its rider has its ID for a name.
func (p *tab) storeRecording(id, kind, label string) {
	p.t.Helper()
	p.run(`await %s.store.write({id: %q, summary: {kind: %q, name: %[2]q, mode: "classic", recordedAt: 0, seconds: 9, score: 1}, pieces: []}, 0, %[4]s)`,
		replays, id, kind, label)
}

// storeNewerLives adds lives as a tab that records does, and applies the cap.
func (p *tab) storeNewerLives(count int) {
	p.t.Helper()
	p.run(`await (async (store) => {
		await probe.poll(((before) => () => Date.now() > before)(Date.now()), 1, 1000);
		for (let i = 0; i < %d; i++) {
			const summary = {kind: "life", mode: "classic", recordedAt: -1, seconds: 9, score: 1};
			await store.write({id: Date.now() + "-" + i, summary, pieces: []}, 0);
		}
		await store.trim();
	})(%s.store)`, count, replays)
}

// returnToTab has the page do what it does when the player comes back from another tab.
func (p *tab) returnToTab() {
	p.t.Helper()
	p.run(`dispatchEvent(new Event("focus"))`)
}

func TestNamedLifeIsKeptAndUnpinningAsksBeforeItDeletes(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url)
	p.storeRecording("Ada", "life", unlabelled)
	p.click("#menu-replays")
	p.click("#recordings .rename")
	p.write("Close call")
	p.press(enter)
	p.wait(`says("#recordings .title", "Close call")`)
	p.storeRecording("Bob", "life", `{title: "", pinned: true}`)
	p.storeNewerLives(22)
	p.returnToTab()
	p.wait(`$("#recordings").children.length === 22 && says("#recordings", "Close call") && says("#recordings li", "Bob")`)

	p.click("#recordings .pin")
	p.wait(`says("#question", "only its pin keeps it")`)
	p.choose("#question-cancel")
	p.run("await %s.store.trim()", replays)
	p.check(`(await %s.store.list()).find(({id}) => id === "Bob")?.pinned`, replays)
	p.choose("#recordings .pin")
	p.choose("#question .grave")
	p.wait(`$("#recordings").children.length === 21 && !says("#recordings", "Bob")`)
}

func TestNameBeingTypedOutlastsAnotherTabsRecordingAndIsSavedByDone(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url)
	p.storeRecording("Ada", "match", unlabelled)
	p.click("#menu-replays")
	p.click("#recordings .rename")
	p.write("Thrown away")
	p.press(escape)
	p.wait(`says("#recordings .title", "Classic match · Ada")`)

	p.choose("#recordings .rename")
	p.write("The final")
	p.storeRecording("Ada", "match", unlabelled)
	p.storeNewerLives(1)
	p.returnToTab()
	p.wait(`$("#recordings").children.length === 2`)
	p.check(`document.activeElement.value === "The final"`)
	p.click("#close-library")
	p.choose("#menu-replays")
	p.wait(`says("#recordings .title", "The final") && !$("#recordings form")`)
}

func TestTitleTravelsWithAFileAndImportingItAgainAddsNoRow(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url)
	file := replayFixture(t, "snake")
	p.watch(file)
	p.press(escape)
	p.click("#recordings .rename")
	p.write("Zoë's <b>best")
	p.press(enter)
	p.wait(`says("#recordings .title", "Zoë's <b>best")`)
	saved := p.download(func() { p.click("#recordings .download") })
	downloaded, _ := os.ReadFile(saved)
	if info := infoOf(t, downloaded); info.Title != "Zoë's <b>best" || !info.Complete {
		t.Errorf("downloaded %+v", info)
	}

	// iOS greys out every file whose type it does not know.
	p.check(`$("#import-files").accept === ""`)
	p.do(chromedp.SetUploadFiles("#import-files", []string{saved}))
	p.wait(`shown("#viewer")`)
	p.check(`says("#viewer-notice", "in the library already") && $("#recordings").children.length === 1`)
	p.press(escape)

	p.choose("#recordings .delete")
	p.choose("#question .grave")
	p.wait(`shown("#no-recordings")`)
	copies := []string{saved, tempFile(t, "untitled.tron", file), tempFile(t, "half.tron", file[:len(file)/2])}
	p.do(chromedp.SetUploadFiles("#import-files", copies))
	p.wait(`says("#recordings", "Snake life")`)
	p.check(`$("#recordings").children.length === 2 && says("#recordings", "Zoë's <b>best")`)
}

func TestLibraryAsksToBeKeptAndSaysTrulyWhetherItIs(t *testing.T) {
	t.Parallel()
	s := serve(t, 0)
	// Firefox asks the player, who answers in their own time.
	p := open(t, s.url, beforeLoad(`if (navigator.storage) {
		let granted = false;
		navigator.storage.persisted = async () => granted;
		navigator.storage.persist = () => new Promise((done) => { globalThis.grant = () => done(granted = true) });
	}`))
	p.click("#menu-replays")
	p.wait(`says("#library", "has not agreed to keep them")`)
	p.check(`!globalThis.grant`)
	p.storeRecording("Ada", "match", unlabelled)
	p.returnToTab()
	p.wait(`globalThis.grant && says("#library", "has not agreed to keep them")`)
	p.run("grant()")
	p.wait(`says("#library", "has agreed to keep them")`)

	p.visit(onLAN(s.url))
	p.storeRecording("Ada", "match", unlabelled)
	p.click("#menu-replays")
	p.wait(`!navigator.storage && says("#library", "has not agreed to keep them")`)
}

func TestMatchIsOneRecordingAcrossReloadsAndCanBeWatchedFromItsResult(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).createRoom(t, `{"rounds":1,"bots":1}`).link(),
		beforeLoad(`navigator.storage.persist = async () => (sessionStorage.askedToPersist = true)`))
	p.wait(`sim.status === "ready"`)
	p.enterAs("Ada")
	p.choose("#start")
	p.wait(`%s.recorder.latest?.saved > 0`, replays)
	started := eval[int64](p, "probe.latestTick")
	p.run(`await (({store, recorder}) => store.relabel(recorder.latest.id, {title: "The final"}))(%s)`, replays)

	// This is what a page gets when the player leaves it, and comes back to it in the browser's cache.
	left := eval[float64](p, "Date.now()")
	p.run(`["pagehide", "pageshow"].forEach((type) => dispatchEvent(new PageTransitionEvent(type, {persisted: true})))`)
	p.wait(`(await %s.store.list()).some(({savedAt, summary}) => savedAt > %f + 500 || summary.winner)`, replays, left)
	p.reload()
	p.wait(`sessionStorage.askedToPersist && (await %s.store.list()).some(({summary}) => summary.winner)`, replays)
	p.check(`(await %s.store.list()).map(({title}) => title).join() === "The final"`, replays)

	p.reload()
	p.click("#watch-replay")
	p.wait(`shown("#viewer")`)
	p.check(`(({firstTick, winner, complete}) => firstTick <= %d && winner && complete)(%s.playback.info)`, started, showing)
	p.check(`(await %s.store.list()).length === 1`, replays)

	// The room is under the viewer, and Tab must stay on what can be seen.
	p.wait(`document.activeElement.id === "scrub"`)
	for range 16 {
		p.press(tabKey)
		p.check(`document.activeElement.matches("body, #viewer *, #mute")`)
	}
}

func TestReplayScreensAreFetchedWhenWantedAndAFailureIsTold(t *testing.T) {
	t.Parallel()
	target, _ := url.Parse(serve(t, 0).url)
	game := httputil.NewSingleHostReverseProxy(target)
	var refusing atomic.Bool
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if refusing.Load() && strings.Contains(r.URL.Path, "/video/mp4") {
			http.Error(w, "refused", http.StatusBadGateway)
			return
		}
		game.ServeHTTP(w, r)
	}))
	t.Cleanup(front.Close)
	p := open(t, front.URL)
	p.expected = "502"
	const fetched = `performance.getEntriesByType("resource").some(({name}) => name.includes(%q))`

	p.wait(`shown("#menu") && sim.status === "ready"`)
	p.check(fetched+" && !"+fetched, "replay/recorder", "replay/viewer")
	p.watch(replayFixture(t, "snake"))
	p.check(fetched+" && !"+fetched, "replay/viewer", "replay/video/")
	refusing.Store(true)
	p.click("#open-video")
	p.wait(`says("#toast", "Video export did not load") && shown("#viewer") && !shown("#video")`)
}
