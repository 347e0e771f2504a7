package browsertest

import (
	"math"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/chromedp/chromedp"

	"tronio/transport"
)

func TestJourneyOfAReplayIsRecordedReloadedScrubbedDownloadedImportedAndExported(t *testing.T) {
	t.Parallel()
	s := serve(t, 0)
	needFFmpeg(t)
	r := s.createRoom(t, `{"rounds":1,"bots":1}`)
	p := open(t, r.link())
	p.wait(`sim.status === "ready"`)
	p.enterAs("<b>Ada")
	p.choose("#start")
	p.click("#watch-replay")
	p.wait(`says("#viewer-title", "Party match · <b>Ada") && !shown("#viewer-notice")`)
	p.press(escape)
	p.wait(`!shown("#viewer") && shown("#match-result") && seat.status === "seated"`)
	p.wait(`(await %s.store.list())[0]?.summary.winner`, replays)

	p.visit(s.url)
	p.click("#menu-replays")
	p.click("#recordings .rename")
	p.write("../<i>Final</i>.exe")
	p.press(enter)
	p.wait(`says("#recordings", "../<i>Final</i>.exe") && $("#recordings").children.length === 1`)
	saved := p.download(func() { p.click("#recordings .download") })
	if name := filepath.Base(saved); !regexp.MustCompile(`^i-Final-i-exe-\d{8}-\d{4}\.tron$`).MatchString(name) {
		t.Errorf("saved as %s", name)
	}
	file, _ := os.ReadFile(saved)
	info := infoOf(t, file)
	if !info.Complete || info.Winner == "" || info.Name != "<b>Ada" {
		t.Fatalf("recorded %+v", info)
	}

	p.click("#recordings .delete")
	p.click("#question .grave")
	p.wait(`shown("#no-recordings")`)
	p.do(chromedp.SetUploadFiles("#import-files", []string{saved}))
	p.wait(`document.activeElement.id === "scrub" && $("#recordings .pin").ariaPressed === "true"`)
	p.until(`$("#pause").ariaLabel === "Play"`, func() { p.press(space); p.frames() })
	p.click("#scrub")
	p.wait(`Math.abs(%s.playback.tick - %d) < 3`, showing, (info.FirstTick+info.LastTick)/2)

	p.click("#open-video")
	p.wait(`says("#video-status", "with sound") && !shown("#video-why")`)
	// An export that has lost its canvas waits for it, and encodes no blank frame.
	p.run(`(globalThis.isContextLost = CanvasRenderingContext2D.prototype.isContextLost,
		CanvasRenderingContext2D.prototype.isContextLost = function () { globalThis.lost = this.canvas; return true },
		$("#video-start").click())`)
	p.wait(`globalThis.lost?.width === 1280`)
	p.frames()
	p.check(`$("#video-progress").value === 0`)
	p.run(`(CanvasRenderingContext2D.prototype.isContextLost = isContextLost, lost.dispatchEvent(new Event("contextrestored")))`)
	p.wait(`$("#video-progress").value > 0`)
	p.press(escape)
	p.wait(`says("#video-status", "Cancelled")`)

	// As in a background tab, only more so.
	p.run(`globalThis.requestAnimationFrame = globalThis.setTimeout = globalThis.setInterval = () => 0`)
	video := p.export()
	frames := int(info.LastTick-info.FirstTick+1) / 2
	seconds := float64(frames) / 30
	picture, sound := probeVideo(t, video)
	if picture.Codec != "h264" || picture.Width != 1280 || picture.Height != 720 || picture.Frames != frames ||
		picture.Rate != "30/1" || math.Abs(picture.Seconds-seconds) > 0.001 || math.Abs(sound.Seconds-seconds) > 0.03 {
		t.Errorf("want %d frames in %.3f s, got %+v and %+v", frames, seconds, picture, sound)
	}
	// The countdown beeps at 0 s, 1 s and 2 s, each time for a quarter of a second.
	if before, beep := loudest(t, video, 1.5, 1.9), loudest(t, video, 1.9, 2.1); before > silentBelow || beep < silentBelow {
		t.Errorf("%g dB before the third beep, and %g dB during it", before, beep)
	}
}

func TestOnPlainHTTPVideoIsRecordedInRealTimeAndSaysWhy(t *testing.T) {
	t.Parallel()
	s := serve(t, 0)
	needFFmpeg(t)
	p := open(t, onLAN(s.url))
	whole := replayFixture(t, "party")
	length := 1600
	for infoOf(t, whole[:length]).Seconds < 2 {
		length += 20
	}
	p.watch(whole[:length])
	p.check(`says("#viewer-notice", "cut short")`)
	p.click("#open-video")
	p.wait(`says("#video-why", "plain http://") && says("#video-why", "real time")`)

	video := p.export()
	if picture, _ := probeVideo(t, video); picture.Width != 1280 || picture.Height != 720 || picture.Frames < 2 {
		t.Errorf("got %+v", picture)
	}
	if peak := loudest(t, video, 0, 60); peak < silentBelow {
		t.Errorf("the sound peaks at %g dB", peak)
	}
}

// rideFor joins an empty, endless arena, and rides toward its middle for some seconds.
func (p *tab) rideFor(seconds float64) {
	p.t.Helper()
	p.wait(`sim.status === "ready"`)
	// From inside the page, since a busy test could come too late to turn it from the border.
	p.run(`globalThis.turning = setInterval(() => {
		if (!state.own) return;
		seat.send({type: "update", player: {maxTurn: 0.2, angle: Math.atan2(2000 - state.own.y, 2000 - state.own.x)}});
		clearInterval(turning);
	}, 20)`)
	p.join("Ada")
	p.wait(`state.time - state.own.appearedAt > %g`, 1000*seconds)
}

func serveRoomy(t *testing.T) *server {
	t.Helper()
	return serveWith(t, transport.Config{ArenaSize: 4000, Seed: new(uint64(1))})
}

func TestKillCamShowsTheCrashAndDoesNotHoldUpARespawn(t *testing.T) {
	t.Parallel()
	p := open(t, serveRoomy(t).url)
	p.rideFor(0.5)
	p.until(`shown("#death")`, func() {
		p.run(`seat.send({type: "update", player: {angle: state.own.angle + 2, maxTurn: 0.2}})`)
	})
	p.wait(`says("#kill-cam", {own: "Your own trail", border: "The border"}[state.own.crash.cause])`)
	p.run(`globalThis.cam = %s.killCam`, replays)
	p.wait(`cam.clip?.playback.state.riders.get(state.ownId)?.alive`)
	p.wait(`((shot, live) => shot && shot.x === live.x && shot.y === live.y)(cam.clip.playback.state.crashes.at(-1), state.own.crash)`)
	p.respawnsBy(func() { p.click("#kill-cam") })
	p.wait(`cam.clip === null`)
}

func TestClosingTabKeepsItsLifeAndOnlyTheOldestUnpinnedLifeMakesRoom(t *testing.T) {
	t.Parallel()
	s := serveRoomy(t)
	library := open(t, s.url)
	library.storeRecording("old match", "match", `{title: "old match", pinned: false}`)
	library.storeRecording("pinned life", "life", `{title: "pinned life", pinned: true}`)
	library.storeRecording("oldest life", "life", unlabelled)
	library.storeNewerLives(19)

	p := open(t, s.url)
	p.rideFor(5)
	p.wait(`%s.recorder.latest?.saved > 0`, replays)
	p.wait(`!(await %s.store.list()).some(({id}) => id === "oldest life")`, replays)
	ridden := eval[int64](p, "state.tick")
	p.visit("about:blank")

	library.click("#menu-replays")
	library.wait(`$("#recordings").children.length === 22 && says("#library-rule", "latest 20 other lives")`)
	library.check(`says("#recordings", "old match") && says("#recordings li", "pinned life")`)
	library.click("#recordings li:nth-child(2) .watch")
	library.wait(`says("#viewer-title", "Classic life · Ada")`)
	library.check(`%s.playback.info.lastTick >= %d && !shown("#viewer-notice")`, showing, ridden)
}

func TestFullStoreSaysSoOnceAndLosesNothing(t *testing.T) {
	t.Parallel()
	s := serve(t, 0)
	p := open(t, s.url)
	p.watch(replayFixture(t, "party"))
	p.press(escape, escape)
	p.run(`(globalThis.refused = 0, globalThis.put = IDBObjectStore.prototype.put, IDBObjectStore.prototype.put = function (...values) {
		if (this.name !== "recordings") return put.apply(this, values);
		refused++;
		throw new DOMException("full", "QuotaExceededError");
	})`)
	p.click("#practice")
	p.choose("#start")
	p.wait(`says("#toast", "storage is full")`)
	p.run(`($("#toast").hidden = true, refused = 0)`)
	p.wait(`refused > 0`)
	p.check(`!shown("#toast") && shown("#hud") && (await %s.store.list()).length === 1`, replays)

	// Once there is room, the recording is saved from its start.
	p.run(`(IDBObjectStore.prototype.put = put, seat.leave())`)
	p.click("#menu-replays")
	p.wait(`$("#recordings").children.length === 2`)
	p.click("#recordings li:nth-child(2) .watch")
	p.wait(`shown("#viewer") && !shown("#viewer-notice") && %s.playback.state.room?.phase === "countdown"`, showing)
}

func TestBadFilesAreNamedWithTheirCauseAndAGoodOnePlaysWithNoStore(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url, beforeLoad(`Object.defineProperty(globalThis, "indexedDB", {get() { throw new DOMException("no", "SecurityError") }});
		Blob.prototype.arrayBuffer = new Proxy(Blob.prototype.arrayBuffer, {apply(read, blob) {
			if (blob.size > 1e6) console.error("a huge file was read");
			return read.call(blob);
		}})`))
	good := replayFixture(t, "snake")
	p.drop(
		tempFile(t, "<u>empty.tron", nil),
		tempFile(t, "photo.tron", []byte("GIF89a and so on")),
		tempFile(t, "newer.tron", append([]byte("TRON\x00\r\n\x09"), good[8:]...)),
		tempFile(t, "stub.tron", good[:20]),
		tempFile(t, "huge.tron", make([]byte, 17<<20)),
	)
	for _, want := range []string{
		"<u>empty.tron: the file is empty", "photo.tron: the file is not a Tron.io replay", "newer.tron: the replay is from a newer",
		"stub.tron: the replay is damaged", "huge.tron: the file is over 16 MB", "storage is not available",
	} {
		p.wait(`says("#library-fault", %q)`, want)
	}
	p.watch(good)
	p.check(`says("#viewer-notice", "storage is not available, so dropped.tron was not saved")`)
	p.press(escape)
	p.wait(`says("#library-fault", "dropped.tron was not saved")`)
}
