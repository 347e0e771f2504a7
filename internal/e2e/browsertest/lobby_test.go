package browsertest

import (
	"testing"

	"github.com/chromedp/chromedp"

	"tronio/transport"
)

func TestInvitationUsesTheAddressThatFriendsCanReach(t *testing.T) {
	t.Parallel()
	shared := serveWith(t, transport.Config{PublicURL: "https://tron.test/play/"}).createRoom(t, "{}")
	p := shared.enter("Ada")
	p.wait(`$("#link").value === %q && shown("#qr path")`, "https://tron.test/play/?room="+shared.code)
	p.check(`!shown("#local-warning")`)
	p.check(`(({x, y, width}) => x === 4 && y === 4 && width + 8 === $("#qr svg").viewBox.baseVal.width)($("#qr path").getBBox())`)

	local := serve(t, 0).createRoom(t, "{}").enter("Ada")
	local.wait(`shown("#local-warning")`)
}

func TestGuestReadsTheSettingsUntilGivenTheRoom(t *testing.T) {
	t.Parallel()
	r := serve(t, 0).createRoom(t, `{"maxPlayers":4}`)
	host := r.seat("Bo")
	r.seat("Cy")
	p := r.enter("Ada")
	host.send(`{"type":"configure","settings":{"rounds":5,"bots":3}}`)
	p.wait(`says("#setting-rounds", "5") && shown(%q)`, member(1)+" .host")
	p.check(`!shown("#start") && !shown("#settings .more") && $("#setting-locked").disabled`)
	p.wait(`says("#setting-bots", "1") && says("#member-count", "4/4")`)

	host.send(`{"type":"giveHost","id":%q}`, eval[string](p, "state.ownId"))
	p.wait(`$("#toast").textContent === "Ada is the host now." && shown(%q)`, member(3)+" .host")
	p.click("#setting-locked")
	p.wait("state.room.locked")

	// The arrows stop at the free seats, and at the people who have one.
	p.reach("#setting-bots")
	p.press(arrowRight)
	p.reach("#setting-maxPlayers")
	p.press(arrowLeft, arrowLeft)
	p.wait(`state.room.maxPlayers === 3 && says("#setting-bots", "0") && $("#setting-maxPlayers .less.spent")`)
	p.check(`probe.sent.filter((m) => m.type === "configure").length === 2`)

	host.drop()
	p.wait(`says(%q, "AWAY")`, member(1))
}

func TestPlayerPicksALookAndATeamAndTheHostMovesAnother(t *testing.T) {
	t.Parallel()
	r := serve(t, 0).createRoom(t, "{}")
	p := r.enter("Ada")
	const own, other = "state.room.members[0]", "state.room.members[1]"
	p.click(`#own-card [data-value="#bf4d7c"]`)
	p.reach("#own-card .shapes button")
	p.press(arrowRight, arrowRight)
	p.wait(`%s.color === "#bf4d7c" && %[1]s.shape === "tank"`, own)
	p.check(`localStorage["tronio.look"].includes("tank")`)

	r.login("Bo", `,"color":"#ff8cb3"`)
	p.wait(`$('#own-card [data-value="#ff8cb3"]').disabled`)

	p.click("#setting-teams .more")
	p.wait(`shown("#members .team-heading .swatch") && !shown("#own-card .colors") && shown("#shuffle")`)
	p.click(`#own-card .teams [data-value="2"]`)
	p.wait(`%s.team === 2 && says("#setting-bots", "2")`, own)
	p.click(`#members [data-team="2"] button:enabled`)
	p.click("#question-choices button:nth-child(2)")
	p.wait(`%s.team === 1 && says("#setting-bots", "0")`, other)
}

func TestHostAddsASeatInMidMatchAndRemovesASpectator(t *testing.T) {
	t.Parallel()
	// The countdown outlasts the test.
	r := serve(t, 0).createRoom(t, `{"maxPlayers":2,"countdown":3600}`)
	p := r.enter("Ada")
	r.seat("Bo")
	p.wait(`shown("#add-seat")`)
	p.click("#start")
	p.wait(`shown("#hud")`)

	r.login("Cy", "")
	p.wait(`says("#toast", "Cy")`)
	p.click("#toast button")
	p.wait(`state.room.maxPlayers === 3`)
	r.seat("Cy")

	r.login("Di", `,"spectate":true`)
	p.press(escape)
	p.wait(`says("#member-count", "3/3") && $("#setting-maxPlayers .less.spent") && shown("#setting-maxPlayers")`)
	p.click("#spectators button")
	p.click("#question-option")
	p.click("#question .grave")
	p.wait(`says("#toast", "The host removed Di") && !shown("#spectators")`)
	p.check(`probe.sent.findLast((m) => m.type === "kick").address`)
}

func TestHostTunesANumberAndGoesBackToItsDefault(t *testing.T) {
	t.Parallel()
	p := serve(t, 0).createRoom(t, `{"bots":1}`).enter("Ada")
	p.wait(`shown("#fine-tuning") && !shown("#setting-shotTicks")`)
	p.click("#fine-tuning")
	for _, name := range []string{"shotTicks", "jumpCooldown"} {
		p.click("#setting-" + name)
		p.write("1.5")
		p.press(enter)
		p.wait("state.room.%s === 90", name)
	}
	p.wait(`says("#fine-tuning", "2 changed")`)

	// A jump cannot come again before it has ended, which only the server knows.
	p.write("0.1")
	p.press(enter)
	p.wait(`says("#toast", "jumpCooldown") && $("#setting-jumpCooldown").value === "1.5"`)
	p.click(".number:has(#setting-jumpCooldown) .reset")
	p.wait(`state.room.jumpCooldown === 240 && says("#fine-tuning", "1 changed")`)

	p.click("#setting-dash")
	p.wait(`state.room.dash === false && !shown("#setting-dashTicks")`)
	p.click("#start")
	p.wait(`state.settings.shotTicks === 90 && shown("#power-jump") && !shown("#power-dash")`)
}

func TestKickedPlayerStaysOutAfterAReload(t *testing.T) {
	t.Parallel()
	r := serve(t, 0).createRoom(t, "{}")
	host, guest := r.enter("Ada"), r.enter("Bo")
	host.click(member(2))
	host.click("#question .grave")
	guest.wait(`says("#notice", "Removed from the room")`)
	host.wait(`says("#member-count", "1/8")`)

	guest.reload()
	guest.wait(`says("#notice", "You were removed from it earlier")`)
}

func TestChatIsTextAndAPlayerCanBeMuted(t *testing.T) {
	t.Parallel()
	const markup = "<img src=x>"
	r := serve(t, 0).createRoom(t, "{}")
	bo, cy := r.seat("Bo"), r.seat("Cy")
	p := r.enter("Ada")
	bo.send(`{"type":"chat","text":%q}`, markup)
	p.wait(`says("#chat-log", %q)`, "Bo "+markup)
	p.check(`$("img") === null`)

	p.choose(member(1))
	p.choose("#question-choices button")
	p.wait(`shown(%q) && !says("#chat-log", "Bo")`, member(1)+" .muted")
	// Bo's ready mark follows his message, so once it shows, the message has come and gone.
	bo.send(`{"type":"chat","text":"unheard"}`)
	bo.send(`{"type":"ready"}`)
	cy.send(`{"type":"chat","text":"heard"}`)
	p.wait(`shown(%q) && says("#chat-log", "Cy heard")`, member(1)+" .ready")
	p.check(`!says("#chat-log", "unheard")`)

	// The mute and the earlier lines outlast a reload, and the mute outlasts Bo's seat too.
	bo.send(`{"type":"logout"}`)
	p.wait(`says("#member-count", "2/8")`)
	r.seat("Bo")
	p.reload()
	p.wait(`says("#chat-log", "Cy heard") && shown(%q)`, member(3)+" .muted")
	p.check(`!says("#chat-log", "unheard")`)

	// A message that is one too many comes back to the field.
	p.press(letterT)
	p.until(`shown("#toast") && $("#chat-text").value === "again"`, func() {
		p.run(`shown("#toast") || ($("#chat-text").value = "again", $("#chat-form").requestSubmit())`)
	})
}

func TestPanelServesAnEndlessRoom(t *testing.T) {
	t.Parallel()
	p := serve(t, 0).createRoom(t, `{"mode":"classic"}`).enter("Ada")
	p.wait(`shown("#scores")`)
	p.press(letterT, letterM, azertyZ, letterP, enter)
	p.wait(`says("#chat-feed", "Ada mzp") && !shown("#room")`)
	p.check(`probe.angles().length === 0 && $("#mute").ariaPressed === "false" && !shown(".swatch")`)

	for _, data := range []string{`{"not":"shown"}`, `"<i>Welcome</i>"`} {
		p.check(`!shown("#toast")`)
		p.run(`probe.socket.onmessage({data: JSON.stringify({type: "event", name: "motd", data: %s})})`, data)
	}
	p.check(`says("#toast", "<i>Welcome</i>")`)

	p.press(escape)
	p.wait(`shown("#qr path") && shown("#setting-locked") && !shown("#setting-mode")`)
	p.choose("#stop")
	p.choose("#question .grave")
	p.wait(`shown("#setting-mode") && !shown("#hud")`)
	p.choose("#start")
	p.wait(`shown("#scores") && !shown("#room")`)
}

func TestThirtyTwoSeatsFitAPhoneAndPatternsAreRemembered(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).createRoom(t, `{"maxPlayers":32,"bots":31}`).link(), phone)
	p.tap("#menu [data-command=patterns]")
	p.wait(`$("#menu [data-command=patterns]").ariaPressed === "true"`)
	p.reload()
	p.tap("#play")
	p.wait(`says("#member-count", "32/32") && shown("#members .swatch")`)
	p.check(`new Set([...document.querySelectorAll("#members .swatch")].map((s) => s.innerHTML)).size === 32`)

	// A gap in the order of arrival would shift every later pattern, were they dealt afresh.
	p.run(`seat.send({type: "kick", id: state.room.members[1].id})`)
	p.wait(`says("#member-count", "31/32")`)
	const patterns = `state.room.members.map(({id}) => state.roster.get(id).pattern).join()`
	before := eval[string](p, patterns)
	p.reload()
	p.wait(`shown("#members .swatch")`)
	p.check("%s === %q", patterns, before)

	p.run(`globalThis.within = (node) => ((r) => r.left >= 0 && r.right <= innerWidth)(node.getBoundingClientRect())`)
	for _, size := range [][2]int64{{360, 640}, {640, 360}} {
		p.do(chromedp.EmulateViewport(size[0], size[1], chromedp.EmulateMobile, chromedp.EmulateTouch))
		p.wait("innerWidth === %d", size[0])
		p.check(`[...document.querySelectorAll("#room button")].every(within)`)
		p.check(`$("#start").getBoundingClientRect().bottom <= innerHeight`)
	}
}
