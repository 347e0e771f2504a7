package browsertest

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"tronio/transport"
)

const (
	adminToken = "the-operators-secret"
	// hostileName would be a picture if it became markup.
	hostileName = "<img src=x>&lt;"
)

// operated is a game server with a console. Both pages are as people get them, and they keep their
// addresses when the server starts again.
type operated struct {
	*server
	t          *testing.T
	config     transport.Config
	consoleURL string
	running    atomic.Pointer[process]
}

// process is one run of an operated server.
type process struct {
	game    *transport.Server
	console http.Handler
}

func serveWithConsole(t *testing.T, config transport.Config) *operated {
	t.Helper()
	needBrowser(t)
	s := &operated{t: t, config: config}
	s.server = &server{url: s.listen(func(p *process) http.Handler { return p.game })}
	s.consoleURL = s.listen(func(p *process) http.Handler { return p.console })
	s.start()
	t.Cleanup(s.shutDown)
	return s
}

// listen returns the address of a listener that drops every request while the server is down.
func (s *operated) listen(handlerOf func(*process) http.Handler) string {
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		running := s.running.Load()
		if running == nil {
			panic(http.ErrAbortHandler)
		}
		handlerOf(running).ServeHTTP(w, r)
	}))
	s.t.Cleanup(front.Close)
	return front.URL
}

func (s *operated) start() {
	s.t.Helper()
	game, err := transport.NewServer(s.config)
	if err != nil {
		s.t.Fatal(err)
	}
	console, err := game.Console(transport.ConsoleConfig{Token: adminToken})
	if err != nil {
		s.t.Fatal(err)
	}
	s.running.Store(&process{game, console})
}

func (s *operated) shutDown() {
	running := s.running.Swap(nil)
	if running == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	if err := running.game.Shutdown(ctx); err != nil {
		s.t.Errorf("shutting the server down: %v", err)
	}
}

// laptop is a window in which the console's lists are tables.
var laptop = chromedp.EmulateViewport(1280, 720)

// openConsole follows the address that the server prints.
func (s *operated) openConsole(setup ...action) *tab {
	s.t.Helper()
	p := open(s.t, s.consoleURL+"/#token="+adminToken, append([]action{laptop}, setup...)...)
	p.wait(`says("#connection", "Live")`)
	return p
}

// rowButton selects a button of the console by its label and the first cell of its row.
func rowButton(label, row string) string {
	return fmt.Sprintf("tr:not(.gone) [aria-label=%q]", label+": "+row)
}

// confirm types into the first field of the question that has a title, and goes ahead.
func (p *tab) confirm(title, text string) {
	p.t.Helper()
	p.wait(`says("#ask-title", %q)`, title)
	if text == "" {
		p.click("#ask-confirm")
	} else {
		p.write(text)
		p.press(enter)
	}
	p.wait(`!shown("#ask")`)
}

func TestPlayerBannedFromTheConsoleStaysOutAcrossARestart(t *testing.T) {
	t.Parallel()
	s := serveWithConsole(t, transport.Config{ArenaSize: 1000, Seed: new(uint64(1)), DataDir: t.TempDir()})
	operator := s.openConsole()
	operator.expected = "Failed to load resource"
	operator.check(`!location.href.includes(%q)`, adminToken)
	troll := open(t, s.url, sameDevice, unheld)
	troll.expected = operator.expected
	troll.join("Troll")

	// A rider that nobody steers soon crashes, with the best score so far.
	operator.click("#show-scores")
	operator.click(rowButton("Remove", "Troll"))
	operator.confirm("by Troll?", "")
	operator.wait(`says("#scores", "no high scores")`)

	operator.click("#show-people")
	operator.click(rowButton("Ban", "Troll"))
	operator.confirm("Ban Troll?", "Insults")
	const toldSo = `says("#notice-title", "You are banned") && says("#notice", "Insults")`
	troll.wait(toldSo)

	s.shutDown()
	operator.wait(`says("#connection", "Not connected") && says("#report", "Trying again")`)
	s.start()
	operator.wait(`says("#connection", "Live")`)

	troll.run("sessionStorage.clear()")
	troll.reload()
	troll.enterAs("Angel")
	troll.wait(toldSo)

	// The tab has kept the token.
	operator.reload()
	operator.click("#show-bans")
	operator.wait(`says("#bans", "Troll Banned 23 h 5") && says("#bans", "Insults")`)
	operator.click(rowButton("Lift", "Troll"))
	operator.confirm("Lift the ban on Troll?", "")
	operator.wait(`says("#bans", "Nobody is banned")`)

	troll.run("sessionStorage.clear()")
	troll.reload()
	troll.join("Angel")
}

func TestJourneyInTheConsoleSignsInWatchesAndActs(t *testing.T) {
	t.Parallel()
	s := serveWithConsole(t, transport.Config{Seed: new(uint64(1))})
	p := open(t, s.consoleURL+"/#token=wrong", laptop)
	p.expected = "the server responded with a status of 40"
	p.wait(`says("#token-fault", "refused") && document.activeElement.id === "token"`)
	p.write(adminToken)
	p.press(enter)

	r := s.createRoom(t, `{"mode":"classic","bots":2}`)
	hostile := r.seat(hostileName)
	r.seat("Bo")
	player := r.enter("Ada")
	hostile.send(`{"type":"start"}`)

	p.click(rowButton("Watch", r.code))
	p.wait(`says("#watch-status", "Classic") && says("#watch-players", %q)`, hostileName)
	hostile.send(`{"type":"chat","text":"<b>hello</b>"}`)
	p.wait(`says("#watch-chat", %q)`, hostileName+": <b>hello</b>")
	p.wait(drawsAPlayer)
	p.screenshot("console-watch")
	p.press(escape)

	p.click("#announce")
	p.confirm("Announce to everybody", "Restart at <i>noon</i>")
	player.wait(`says("#announcement-text", "Restart at <i>noon</i>")`)

	p.click(rowButton("People", r.code))
	p.click(rowButton("Mute", "Ada"))
	p.confirm("Mute Ada?", "Spam")
	p.wait(`says("#people", "Ada Player · muted")`)
	p.click(rowButton("Kick", hostileName))
	p.confirm("Kick "+hostileName+"?", "")
	p.wait(`says("#people", "Showing 2 of 2")`)
	p.check(`!$("main img, dialog img, dialog b")`)

	// A refusal is shown in the question, which keeps what was typed.
	p.click("#show-bans")
	p.click("#ban-address")
	p.write("nonsense")
	p.press(enter)
	p.wait(`says("#ask-fault", "address") && document.activeElement.value === "nonsense"`)
	p.confirm("Ban an address?", "203.0.113.7")
	p.wait(`says("#bans", "203.0.113.7 Banned") && says("#bans", "Ada Muted")`)

	p.click("#show-nodes")
	p.click(rowButton("Drain", "This server"))
	p.confirm("Drain this server?", "")
	if _, answer := r.login("Cy", ""); !strings.Contains(answer, `"error"`) {
		t.Errorf("a draining server answered a newcomer with %s", answer)
	}
	p.click(rowButton("Undo", "This server"))
	p.wait(`says("#nodes", "Takes newcomers")`)

	p.click("#show-rooms")
	p.click(rowButton("Close", r.code))
	p.confirm("Close room "+r.code+"?", "Closing time")
	player.wait(`says("#notice", "Closing time")`)

	p.click("#sign-out")
	p.wait(`shown("#sign-in") && !shown("#board") && !JSON.stringify(sessionStorage).includes(%q)`, adminToken)
}

func TestConsoleMarksARelayRoomAndSaysWhyItHasNoPicture(t *testing.T) {
	t.Parallel()
	s := serveWithConsole(t, transport.Config{Seed: new(uint64(1))})
	r := s.createRoom(t, `{"relay":true,"public":true}`)
	p := s.openConsole()
	p.wait(`says("#rooms", "Hosted · relay")`)
	p.click(rowButton("Watch", r.code))
	p.wait(`says("#watch-status", "Its players run the game")`)
	p.screenshot("console-relay")
}

// drawsAPlayer holds once the watched arena has a strong colour, which the floor and the border lack.
const drawsAPlayer = `(() => {
	const { width, height } = $("#watch-arena");
	const copy = new OffscreenCanvas(width, height).getContext("2d");
	copy.drawImage($("#watch-arena"), 0, 0);
	const { data } = copy.getImageData(0, 0, width, height);
	return data.some((red, i) => i & 3 ? false : Math.abs(red - data[i + 2]) > 150);
})()`
