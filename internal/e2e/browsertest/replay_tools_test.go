package browsertest

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"

	"github.com/chromedp/chromedp"

	"tronio/internal/e2e/missing"
	"tronio/internal/play/replay"
)

// showing is what the viewer has open.
const showing = "(await import(new URL('src/main.js', location))).replays.viewer.showing"

// replays is the page's side of them.
const replays = "(await import(new URL('src/main.js', location))).replays"

func replayFixture(t testing.TB, mode string) []byte {
	t.Helper()
	file, err := os.ReadFile("../../play/replay/testdata/v1-" + mode + ".tron")
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func infoOf(t testing.TB, file []byte) *replay.Info {
	t.Helper()
	player, err := replay.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	return player.Info
}

func tempFile(t testing.TB, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// drop drags files from the desktop onto the menu.
func (p *tab) drop(paths ...string) {
	p.t.Helper()
	p.wait(`shown("#menu")`)
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: 1}
	for _, phase := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		p.do(call(input.DispatchDragEvent, input.DispatchDragEventParams{Type: phase, X: 100, Y: 100, Data: data}))
	}
}

// watch drops a file, and waits for the viewer to play it.
func (p *tab) watch(file []byte) {
	p.t.Helper()
	p.drop(tempFile(p.t, "dropped.tron", file))
	p.wait(`shown("#viewer") && %s.playback.state.tick !== null`, showing)
}

// typeKey presses the key that types a character.
func (p *tab) typeKey(character string) {
	p.t.Helper()
	p.press(key{key: character, text: character})
}

// downloading guards the folder for downloads, of which the browser has only one.
var downloading sync.Mutex

// download returns the path of the file that a gesture makes the browser save.
func (p *tab) download(gesture func()) string {
	p.t.Helper()
	downloading.Lock()
	defer downloading.Unlock()
	folder := p.t.TempDir()
	p.do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		_, err := cdp.Call(ctx, target, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder})
		return err
	}))
	gesture()
	var path string
	p.until("globalThis.downloaded", func() {
		files, _ := os.ReadDir(folder)
		if len(files) == 1 && !strings.HasPrefix(files[0].Name(), ".") && !strings.HasSuffix(files[0].Name(), ".crdownload") {
			path = filepath.Join(folder, files[0].Name())
			p.run("globalThis.downloaded = true")
		}
	})
	p.run("delete globalThis.downloaded")
	return path
}

// export presses the video dialog's button. A slow machine may take its time, so long as it moves on.
func (p *tab) export() string {
	p.t.Helper()
	return p.download(func() {
		p.run(`$("#video-start").click()`)
		for share := 0.1; share < 1; share += 0.1 {
			p.wait(`!shown("#video-progress") || $("#video-progress").value > %g`, share)
		}
		p.wait(`says("#video-status", "Downloaded")`)
	})
}

func needFFmpeg(t *testing.T) {
	t.Helper()
	missing.Program(t, "ffmpeg", "ffprobe")
	missing.Program(t, "ffmpeg", "ffmpeg")
}

// track is what ffprobe finds by decoding one.
type track struct {
	Kind    string  `json:"codec_type"`
	Codec   string  `json:"codec_name"`
	Width   int     `json:"width"`
	Height  int     `json:"height"`
	Frames  int     `json:"nb_read_frames,string"`
	Rate    string  `json:"avg_frame_rate"`
	Seconds float64 `json:"duration,string"`
}

func probeVideo(t *testing.T, path string) (picture, sound track) {
	t.Helper()
	var complaints strings.Builder
	probe := exec.Command("ffprobe", "-v", "error", "-count_frames", "-show_streams", "-of", "json", path)
	probe.Stderr = &complaints
	out, err := probe.Output()
	var found struct{ Streams []track }
	if err != nil || complaints.Len() > 0 || json.Unmarshal(out, &found) != nil || len(found.Streams) != 2 {
		t.Fatalf("ffprobe: %v\n%s\n%s", err, &complaints, out)
	}
	if found.Streams[0].Kind == "audio" {
		return found.Streams[1], found.Streams[0]
	}
	return found.Streams[0], found.Streams[1]
}

// silentBelow is in decibels from full scale. The engine alone is louder.
const silentBelow = -50

// loudest returns the peak of a video's sound between two times, in decibels.
func loudest(t *testing.T, path string, from, to float64) float64 {
	t.Helper()
	seconds := func(s float64) string { return strconv.FormatFloat(s, 'f', 3, 64) }
	filter := "atrim=" + seconds(from) + ":" + seconds(to) + ",volumedetect"
	out, err := exec.Command("ffmpeg", "-nostdin", "-i", path, "-vn", "-af", filter, "-f", "null", "-").CombinedOutput()
	found := regexp.MustCompile(`max_volume: (\S+) dB`).FindSubmatch(out)
	if err != nil || found == nil {
		t.Fatalf("ffmpeg: %v\n%s", err, out)
	}
	peak, _ := strconv.ParseFloat(string(found[1]), 64) // it is a number or -inf
	return peak
}
