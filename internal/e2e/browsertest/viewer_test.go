package browsertest

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/google/uuid"

	"tronio/ecs"
	"tronio/internal/game/setup"
	"tronio/internal/play/replay"
	"tronio/internal/play/replica"
	rooms "tronio/internal/room"
	"tronio/internal/wire"
	"tronio/internal/wire/wirejson"
	"tronio/systems"
	"tronio/systems/builtin"
	"tronio/transport"
)

//go:embed testdata/seeks.js
var seeks string

func TestSeekingGivesTheStateThatPlayingThroughDoes(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url, beforeLoad(seeks))
	for _, mode := range []string{"classic", "party", "snake"} {
		p.watch(replayFixture(t, mode))
		p.run(`(globalThis.file = %s.file, $("#close-viewer").click())`, showing)
		if difference := eval[string](p, "await seeks.compare(sim, file)"); difference != "" {
			t.Errorf("%s: %s", mode, difference)
		}
	}
}

func TestViewerAnswersKeysAndFingers(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url, phone)
	file := replayFixture(t, "party")
	info := infoOf(t, file)
	p.watch(file)
	p.run(`void Object.assign(globalThis, %s)`, showing)
	p.press(space)
	p.tap("#round-chips :nth-child(2)")
	round := info.Rounds[1].Tick
	p.wait(`playback.tick === %d && playback.state.room.round === 2 && shown("#scrub .kill") && shown("#scrub .dot")`, round)

	p.typeKey(".")
	p.typeKey(".")
	p.typeKey(",")
	p.wait(`playback.tick === %d`, round+1)
	kill := info.Markers[slices.IndexFunc(info.Markers, func(m replay.Marker) bool { return m.Kind == "kill" && m.Tick > round })]
	p.typeKey("n")
	p.wait(`playback.tick === %d`, kill.Tick-90)
	p.press(letterP)
	p.wait(`playback.tick < %d && !document.body.matches(".patterned")`, round)
	p.typeKey("n")
	p.typeKey(">")
	p.tap("#speed")
	p.wait(`says("#speed", "4×") && says("#followed", "<b>Ada")`)

	p.typeKey("1")
	p.tap("#follow-next")
	p.wait(`says("#followed", "Comet") && director.x === playback.state.own.pose.x`)
	p.typeKey("2")
	p.wait(`$("#camera-free").ariaPressed === "true"`)
	span := eval[float64](p, "director.span")
	x := eval[float64](p, "director.x")
	p.touch("touchStart", &input.TouchPoint{X: 200, Y: 250})
	p.touch("touchMove", &input.TouchPoint{X: 160, Y: 250})
	p.touch("touchEnd")
	p.wait(`director.x > %g`, x)
	p.touch("touchStart", &input.TouchPoint{X: 80, Y: 250, ID: new(1.0)}, &input.TouchPoint{X: 280, Y: 250, ID: new(2.0)})
	p.touch("touchMove", &input.TouchPoint{X: 130, Y: 250, ID: new(1.0)}, &input.TouchPoint{X: 230, Y: 250, ID: new(2.0)})
	p.touch("touchEnd")
	p.wait(`Math.abs(director.span - %g) < 1`, 2*span)
	p.typeKey("3")
	p.wait(`director.span === %g && says("#followed", "<b>Ada")`, span)
	p.check(`[...document.querySelectorAll("#viewer button")].every((b) => b.getBoundingClientRect().right <= innerWidth)`)
}

func TestReplayOfATeamMatchShowsItsTeamsAndEndsOnTheStandings(t *testing.T) {
	t.Parallel()
	settings := setup.Default(builtin.Modes())
	settings.Bots, settings.BotLevel, settings.Teams, settings.Rounds = 3, "easy", 2, 1
	file := recordMatch(t, settings, 90)
	info := infoOf(t, file)
	if info.Result == nil {
		t.Fatal("the match did not end")
	}

	p := open(t, serve(t, 0).url)
	p.watch(file)
	p.run(`void Object.assign(globalThis, %s)`, showing)
	// The viewer and a video both draw with this picture, so its texts are those of either.
	p.run(`globalThis.textsAt = (tick) => {
		const texts = [];
		const context = $("#viewer-picture").getContext("2d");
		context.fillText = (text) => texts.push(text);
		playback.goTo(tick);
		director.update();
		picture.draw(playback, director, {ratio: 1, calm: false, patterned: false});
		delete context.fillText;
		return texts.join("|");
	}`)
	p.check(`["Cyan|0 ★", "Orange|0 ★", "ROUND"].every((text) => textsAt(%d).includes(text))`, info.FirstTick+10)

	ending := eval[string](p, "textsAt(%d)", info.LastTick)
	best := info.Standings[0]
	for _, want := range []string{
		wire.TeamNames[info.Result.WinnerTeam] + "| wins the match",
		fmt.Sprintf("STANDINGS|WINS|POINTS|1|%s|%d|%d", best.Name, best.Wins, best.Points),
	} {
		if !strings.Contains(ending, want) {
			t.Errorf("the last picture lacks %q: %s", want, ending)
		}
	}
}

// matchOfEight records three minutes of a party match: seven expert bots, and a person who never steers.
func matchOfEight(t testing.TB) []byte {
	t.Helper()
	settings := setup.Default(builtin.Modes())
	settings.Mode, settings.Bots, settings.BotLevel, settings.Rounds = systems.Party.Name, 7, "expert", 9
	return recordMatch(t, settings, 180)
}

// recordMatch plays a match for at most some seconds, and returns the recording of a person who never steers.
func recordMatch(t testing.TB, settings wire.RoomSettings, seconds int) []byte {
	t.Helper()
	r := rooms.New(rooms.Config{Kind: rooms.Hosted, Settings: settings, Seed: 1, NewID: uuid.NewString, NewToken: uuid.NewString})
	r.Join(1, wire.Request{Name: "Ada"})
	r.Receive(1, wire.Request{Kind: wire.KindStart})
	client, recorder := replica.New(wirejson.Unmarshal), replay.NewRecorder()
	for range seconds * ecs.TickRate {
		r.Tick(time.Time{})
		for _, send := range r.Flush() {
			for _, sent := range send.Messages {
				var frame []byte
				wirejson.Append(&frame, sent)
				messages, err := client.Read(frame, false)
				if err != nil {
					t.Fatal(err)
				}
				for _, message := range messages {
					recorder.Observe(message, time.Now().UnixMilli())
				}
			}
		}
	}
	recorder.Stop()
	return recorder.Take()[0].Bytes
}

// BenchmarkSeek times 200 seeks all over a match in a 1280 × 720 window: until the state
// is there, and until its picture is drawn too.
func BenchmarkSeek(b *testing.B) {
	p := open(b, serveWith(b, transport.Config{}).url, beforeLoad(seeks), chromedp.EmulateViewport(1280, 720))
	p.watch(matchOfEight(b))
	for b.Loop() {
		times := map[string][]float64{}
		for n := range 200 {
			p.frames()
			seek := eval[map[string]float64](p, "seeks.time(%s.viewer, %d)", replays, n)
			for name, milliseconds := range seek {
				times[name] = append(times[name], milliseconds)
			}
		}
		b.ReportMetric(0, "ns/op")
		for name, milliseconds := range times {
			slices.Sort(milliseconds)
			b.ReportMetric(milliseconds[len(milliseconds)/2]*1e6, name+"-median-ns")
			b.ReportMetric(slices.Max(milliseconds)*1e6, name+"-worst-ns")
		}
	}
}
