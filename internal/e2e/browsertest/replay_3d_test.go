package browsertest

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"tronio/internal/play/replay"
)

// drawnIn3D holds once the viewer's picture has a camera, which only a 3D one does.
const drawnIn3D = `picture.draw(playback, director, {ratio: 1, calm: true, patterned: false}).yaw !== undefined`

func knockoutReplay(t testing.TB) []byte {
	t.Helper()
	file, err := os.ReadFile("../../play/replay/testdata/v2-knockout.tron")
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// openingOf cuts a file short after some seconds, since WebGL is emulated and each frame is slow.
func openingOf(file []byte, seconds float64) []byte {
	for length := 1; ; length += 10 {
		if player, err := replay.Open(file[:length]); err == nil && player.Info.Seconds >= seconds {
			return file[:length]
		}
	}
}

// thumbnails returns every frame of a video as 32 × 18 shades of grey.
func thumbnails(t *testing.T, video string) (frames [][]byte) {
	t.Helper()
	const size = 32 * 18
	out, err := exec.Command("ffmpeg", "-v", "error", "-i", video, "-fps_mode", "passthrough", "-s", "32x18", "-pix_fmt", "gray", "-f", "rawvideo", "-").Output()
	if err != nil || len(out) == 0 {
		t.Fatalf("ffmpeg gave %d bytes: %v", len(out), err)
	}
	for ; len(out) >= size; out = out[size:] {
		frames = append(frames, out[:size])
	}
	return frames
}

// unlikeness is the mean difference between the shades of two thumbnails.
func unlikeness(a, b []byte) float64 {
	sum := 0
	for i := range a {
		sum += int(max(a[i], b[i]) - min(a[i], b[i]))
	}
	return float64(sum) / float64(len(a))
}

// checkAllIn3D exports what the video dialog has been given, first in 3D and then from above.
// Every frame of the one must be more like its last than like the other.
func (p *tab) checkAllIn3D(name string) {
	p.t.Helper()
	t := p.t.(*testing.T)
	p.wait(`says("#video-view", "3D")`)
	video := p.export()
	probeVideo(t, video)
	if folder := os.Getenv("SCREENSHOTS"); folder != "" {
		exec.Command("ffmpeg", "-y", "-i", video, "-frames:v", "1", filepath.Join(folder, name+".png")).Run()
	}
	p.click("#video-view")
	p.wait(`says("#video-view", "From above") && says("#video-status", "with sound")`)
	above := thumbnails(t, p.export())[0]

	frames := thumbnails(t, video)
	for i, frame := range frames {
		if near, far := unlikeness(frame, frames[len(frames)-1]), unlikeness(frame, above); far < 2+2*near {
			t.Errorf("frame %d is %.1f from the last, and %.1f from the view from above", i, near, far)
		}
	}
}

func TestKnockoutReplayIsWatchedWithEachCamera(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url, beforeLoad(seeks), chromedp.EmulateViewport(740, 360))
	p.watchPaused(knockoutReplay(t))
	p.press(homeKey)
	p.wait(drawnIn3D)
	p.check(`says("#scrub-key", "Knock-out") && says("#scrub-key", "Big hit") && $("#next-kill").ariaLabel === "Next knock-out"`)

	p.run(`clock.seek(clock.first + 400)`)
	p.wait(`playback.tick === clock.tick && playback.track.orbit && director.orbit.yaw === playback.track.orbit.yaw`)
	p.screenshot("replay-3d-recorder")
	p.typeKey("1")
	p.wait(`$("#camera-follow").ariaPressed === "true" && director.orbit.yaw !== playback.track.orbit.yaw`)
	p.screenshot("replay-3d-follow")

	p.typeKey("2")
	p.wait(`shown("#flight-hint") && director.eye`)
	height := eval[float64](p, "director.eye.height")
	p.holdUntil(key{"KeyE", "e", "e", 69}, `director.eye.height > %g`, height+100)
	p.screenshot("replay-3d-free")

	p.click("#viewer-3d")
	p.wait(`!(%s) && !shown("#flight-hint")`, drawnIn3D)
	p.typeKey("3")
	p.typeKey("n")
	p.run(`globalThis.fall = playback.info.markers.find(({kind}) => kind === "kill")`)
	p.wait(`playback.tick < fall.hitTick && playback.state.ownId === fall.playerId && playback.state.own.alive`)
	p.screenshot("replay-above")

	if difference := eval[string](p, "await seeks.compare(sim, file)"); difference != "" {
		t.Error(difference)
	}
}

func TestVideoIsWhollyIn3DOrSaysThatTheContextWasLost(t *testing.T) {
	t.Parallel()
	needFFmpeg(t)
	p := open(t, serve(t, 0).url, beforeLoad(keepContexts), chromedp.EmulateViewport(480, 480))
	p.watch(openingOf(knockoutReplay(t), 0.1))
	p.click("#open-video")
	p.checkAllIn3D("video-3d")

	p.expected = "CONTEXT_LOST_WEBGL"
	p.click("#video-view")
	p.run(`void (VideoEncoder.prototype.encode = () => contexts.at(-1).getExtension("WEBGL_lose_context")?.loseContext())`)
	p.click("#video-start")
	p.wait(`says("#video-status", "The export failed: the browser reset its graphics")`)
}

// The viewer is from above, so the export is the first to need the 3D view's code.
func TestCycleReplayIsRecordedIn3DInRealTime(t *testing.T) {
	t.Parallel()
	needFFmpeg(t)
	p := open(t, onLAN(serve(t, 0).url), chromedp.EmulateViewport(480, 480))
	// The clip ends within the countdown, so the camera stands still whichever frames get recorded.
	p.watch(openingOf(replayFixture(t, "party"), 1))
	p.click("#open-video")
	p.wait(`says("#video-why", "real time") && says("#video-view", "From above")`)
	p.click("#video-view")
	p.checkAllIn3D("video-3d-cycles")
}

func TestChaseCameraIsRecordedAndShownByTheKillCam(t *testing.T) {
	t.Parallel()
	p := open(t, serveRoomy(t).url, beforeLoad(`localStorage["tronio.chase"] = "true"`), chromedp.EmulateViewport(400, 700))
	p.rideFor(0.5)
	p.wait(`camera.view.yaw !== undefined`)
	p.until(`shown("#death")`, func() {
		p.run(`seat.send({type: "update", player: {angle: state.own.angle + 2, maxTurn: 0.2}})`)
	})
	p.run(`globalThis.cam = %s.killCam`, replays)
	p.wait(`Math.abs(cam.clip?.playback.track.orbit?.pitch - camera.orbit.pitch) < 0.001`)
	p.wait(`cam.view?.yaw !== undefined`)
	p.screenshot("kill-cam-3d")
}
