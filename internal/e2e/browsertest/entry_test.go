package browsertest

import (
	"fmt"
	"strings"
	"testing"
)

func TestWrongCodeIsExplainedAndCanBeMended(t *testing.T) {
	t.Parallel()
	s := serve(t, 0)
	code := s.createRoom(t, "{}").code
	p := open(t, s.url)
	p.reach("#name")
	p.write("Ada")
	p.reach("#code")
	p.write("nope2")
	p.press(enter)
	p.wait(`says("#notice", "No such room") && $("#notice-text").textContent`)
	p.press(enter)
	p.wait(`document.activeElement.id === "code"`)
	p.check(`$("#code").value === "nope2" && $("#name").value === "Ada" && location.search === ""`)

	p.write(strings.ToLower(code[:2] + " - " + code[2:]))
	p.press(enter)
	p.wait(`says("#members", "Ada") && location.search === %q`, "?room="+code)

	// Esc alone never gives up a seat.
	p.press(escape)
	p.wait(`says("#question", "Leave the room?")`)
	p.choose("#question .grave")
	p.wait(`shown("#quick") && location.search === ""`)
}

func TestLinkToARoomThatIsGoneSaysSo(t *testing.T) {
	t.Parallel()
	s := serve(t, 0)
	p := open(t, s.url)
	p.expected = "404"
	p.run(`sessionStorage["tronio.ticket.GONE2"] = '{"name":"Ada","room":"GONE2","token":"old"}'`)
	p.visit(s.url + "/?room=GONE2")
	p.wait(`says("#notice", "The room has closed")`)

	p.reload()
	p.wait(`says("#invited", "GONE2") && shown("#invited .warning")`)
	p.click("#menu [data-command=back]")
	p.join("Ada")
}

func TestFullOrLockedRoomCanBeTriedAgain(t *testing.T) {
	t.Parallel()
	r := serve(t, 0).createRoom(t, `{"maxPlayers":2}`)
	host := r.seat("Bo")
	r.seat("Cy")
	p := open(t, r.link())
	p.wait(`says("#invited", "Bo · Party · 2/2") && !shown("#quick")`)
	p.enterAs("Ada")
	p.wait(`says("#notice-title", "The room is full") && !says("#notice-text", "full")`)

	retry := func() { p.run(`seat.status === "refused" && $("#retry").click()`) }
	host.send(`{"type":"configure","settings":{"maxPlayers":3,"locked":true}}`)
	p.until(`says("#notice", "The room is locked")`, retry)
	host.send(`{"type":"configure","settings":{"locked":false}}`)
	p.until(`says("#members", "Ada")`, retry)
}

func TestPublicRoomAppearsInTheListAndCanBeJoined(t *testing.T) {
	t.Parallel()
	s := serve(t, 0)
	s.createRoom(t, "{}").seat("Private")
	p := open(t, s.url)
	p.wait(`says("#no-rooms", "None")`)

	r := s.createRoom(t, `{"public":true}`)
	r.seat("<b>Bo</b>")
	p.wait(`says("#room-list", "<b>Bo</b> Party · 1/8")`)
	p.check(`$("#room-list").children.length === 1`)
	p.click("#room-list button")
	p.wait(`says("#room-code", %q)`, r.code)
}

func TestQuickMatchWaitsWithoutAHostAndSurvivesAReload(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url)
	// The wait may be over before a slow test looks, so the page keeps what the lobby first showed.
	p.run(`globalThis.watcher = setInterval(() => {
		if (!says("#room-status", "Starting in")) return;
		globalThis.lobby = {title: $("#room-title").textContent, controls: ["#start", "#settings .more"].some(shown)};
		clearInterval(watcher);
	})`)
	p.click("#quick")
	p.wait("globalThis.lobby")
	p.check(`lobby.title === "Quick match" && !lobby.controls && location.search === "?room=" + state.room.code`)

	id := eval[string](p, "state.ownId")
	p.reload()
	p.wait("state.ownId === %q && state.room", id)
	p.check(`probe.socket.url.endsWith("socket" + location.search)`)
	p.until(fmt.Sprintf(`shown("#leaderboard .badge") && state.own?.player.id === %q`, id), func() {
		p.run(`shown("#ready[aria-pressed=false]") && $("#ready").click()`)
	})
}
