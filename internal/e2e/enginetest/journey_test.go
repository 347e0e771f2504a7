package enginetest

import (
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"tronio/internal/e2e/missing"
)

func TestFirefoxPlaysAMatchWatchesItAndExportsAVideo(t *testing.T) {
	s := serve(t)
	f := startFirefox(t, s)
	p := page{t, f}
	p.joinRoom(s)
	p.rideAndCrash()
	p.watchReplay()

	ffmpeg := missing.Program(t, "ffmpeg", "ffmpeg")
	video := p.exportVideo(f.downloads)
	// The maps fail unless the file has both a picture and a sound.
	decoding := exec.Command(ffmpeg, "-nostdin", "-v", "error", "-xerror", "-i", video, "-map", "0:v", "-map", "0:a", "-f", "null", "-")
	if complaints, err := decoding.CombinedOutput(); err != nil || len(complaints) > 0 {
		t.Errorf("ffmpeg: %v\n%s", err, complaints)
	}
}

func TestWebKitPlaysAMatchAndWatchesIt(t *testing.T) {
	s := serve(t)
	p := page{t, startWebKit(t, s)}
	p.joinRoom(s)
	p.rideAndCrash()
	p.watchReplay()
}

// joinRoom follows an invitation to a match of one round, which the player's crash will end.
func (p page) joinRoom(s *server) {
	// An anchor or a portal would put off the crash.
	p.navigate(s.invitation(p.t, `{"rounds":1,"bots":1,"botLevel":"expert","anchor":false,"portal":false}`))
	p.click("#name")
	p.press("ada" + enter)
	p.wait(`says("#members", "ada") && shown("#qr path")`)

	p.click("#chat-text")
	p.press("hello" + enter)
	p.wait(`says("#chat-log", "ada hello")`)
	// The match is recorded only if the simulation follows it from the start.
	p.wait(`sim.status === "ready" && seat.socket.predictor`)
}

// rideAndCrash steers once, and rides on until the crash.
func (p page) rideAndCrash() {
	p.click("#start")
	p.wait(`shown("#match") && state.own?.alive`)

	// The key is a quarter turn from the heading, so only steering can bring the rider to its angle.
	heading := read[float64](p, "state.own.angle")
	quarters := (int(math.Round(heading/(math.Pi/2))) + 5) % 4
	p.press([]string{arrowRight, arrowDown, arrowLeft, arrowUp}[quarters])
	p.wait(`state.room.phase !== "countdown" && showsRider("#arena", state)`)

	p.wait(`says("#match-title", "wins the match")`)
	p.check("state.own.crash && Math.cos(state.own.angle - %g) > 0.999", float64(quarters)*math.Pi/2)
	checks := read[[]struct{ Tick, Server, Client int64 }](p, "seat.socket.predictor.stats().checks")
	if len(checks) == 0 {
		p.t.Error("the simulation compared no checksum")
	}
	for _, check := range checks {
		if check.Server != check.Client {
			p.t.Errorf("the checksums of tick %d differ", check.Tick)
		}
	}
}

// watchReplay opens the match from the browser's library, after a reload, and plays it to the crash.
func (p page) watchReplay() {
	p.click("#leave-result")
	p.click("#question .grave")
	p.wait(`shown("#menu")`)
	p.navigate(read[string](p, "location.href"))

	p.click("#menu-replays")
	p.click("#recordings .watch")
	p.wait(`shown("#viewer") && replays.viewer.showing.playback.state.own?.crash`)
	p.wait(`showsRider("#viewer-picture", replays.viewer.showing.playback.state)`)
	p.check(`!shown("#viewer-notice")`)
}

// exportVideo returns the path of the file that the browser saves.
func (p page) exportVideo(downloads string) string {
	p.click("#open-video")
	p.wait(`says("#video-status", "with sound")`)
	p.click("#video-start")
	// A slow machine may take its time, so long as it moves on.
	for share := 0.1; share < 1; share += 0.1 {
		p.wait(`says("#video-status", "Downloaded") || $("#video-progress").value > %g`, share)
	}
	p.wait(`says("#video-status", "Downloaded")`)

	// Firefox writes to a second file, and renames that when it is whole.
	var files []string
	saved := eventually(func() bool {
		files, _ = filepath.Glob(filepath.Join(downloads, "*"))
		return len(files) == 1 && filepath.Ext(files[0]) == ".mp4" && !isEmpty(files[0])
	})
	if !saved {
		p.t.Fatalf("the downloads are %q", files)
	}
	return files[0]
}

func isEmpty(path string) bool {
	info, err := os.Stat(path)
	return err != nil || info.Size() == 0
}
