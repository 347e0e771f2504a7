package browsertest

import (
	"testing"

	"github.com/chromedp/cdproto/input"
)

func TestJourneyInPartyPlaysAMatchAndARematchBehindAProxy(t *testing.T) {
	t.Parallel()
	s := serve(t, 0)
	page := s.behindProxy(t)

	ada := open(t, page)
	ada.reach("#name")
	ada.write("Ada")
	ada.choose("#create")
	ada.reach("#setting-rounds")
	ada.press(arrowLeft, arrowDown, arrowRight)
	ada.wait(`state.room.rounds === 2 && state.room.bots === 1 && shown("#qr path")`)

	ada.run(`addEventListener("copy", ({target}) => globalThis.copied = target.value)`)
	ada.choose("#copy")
	ada.wait(`says("#copy", "COPIED") && !navigator.clipboard`)
	link := eval[string](ada, "copied")
	if want := page + "?room=" + eval[string](ada, "state.room.code"); link != want {
		t.Fatalf("the copied link is %s, not %s", link, want)
	}

	bo := open(t, link, phone)
	bo.expected = "WebSocket connection to"
	bo.tap("#name")
	bo.wait(`document.activeElement.id === "name"`)
	bo.write("Bo")
	bo.tap("#play")
	bo.tap("#ready")
	id := eval[string](bo, "state.ownId")
	ada.wait(`says("#room-status", "Starting in") && shown("#members .ready")`)
	ada.choose("#start")

	ada.wait(`probe.banners.includes("You are Ada")`)
	ada.until("probe.angles().length > 0", func() { ada.press(arrowUp) })
	bo.wait(`probe.banners.includes("You are Bo")`)
	bo.until("probe.angles().length > 0", func() {
		bo.touch("touchStart", &input.TouchPoint{X: 180, Y: 300})
		bo.touch("touchMove", &input.TouchPoint{X: 180, Y: 340})
		bo.touch("touchEnd")
	})

	// Bo's page cannot come back until Ada has seen the bot that rides for him.
	bo.wait(`state.room.phase === "round"`)
	s.down.Store(true)
	bo.reload()
	ada.wait(`says("#leaderboard", "Bo BOT RIDING")`)
	s.down.Store(false)
	bo.until(`seat.status === "seated"`, func() { bo.run(`document.dispatchEvent(new Event("visibilitychange"))`) })
	bo.wait(`state.ownId === %q && shown("#match")`, id)
	ada.wait(`!says("#leaderboard", "BOT RIDING")`)

	for !ada.holds(`shown("#match-result")`) {
		ada.wait(`state.room.round > %d || shown("#match-result")`, eval[int](ada, "state.room.round"))
	}
	ada.check(`$("#round-title").textContent.endsWith("the round") && $("#round-rows").rows.length === 3`)
	for _, p := range []*tab{ada, bo} {
		p.wait(`says("#match-title", "the match") && !shown("#death")`)
		p.check(`$("#match-rows").rows.length === 3 && $("#match-rows .score").textContent === "2"`)
	}

	bo.tap("#to-lobby")
	bo.tap("#close-room")
	bo.tap("#rematch")
	ada.wait(`shown("#match-rows .ready")`)
	ada.choose("#rematch")
	for _, p := range []*tab{ada, bo} {
		p.wait(`!shown("#match-result") && says("#round", "1") && says("#wins", "0/2") && state.own`)
	}
}

func TestResultStaysAsItWasWhileTheRoomMovesOn(t *testing.T) {
	t.Parallel()
	r := serve(t, 0).createRoom(t, `{"rounds":9,"countdown":30}`)
	p := r.enter("Ada")
	bo := r.seat("Bo")
	p.click("#start")
	p.wait(`state.room.phase === "round"`)
	bo.send(`{"type":"logout"}`)
	p.wait(`says("#match-ending", "NO RIVAL WAS LEFT") && says("#match-rows", "Bo LEFT")`)
	p.check(`$("#match-standings").rows.length === 2`)
	const record = `[$("#match-heading"), $(".podium"), $("#match-rows")].map((part) => part.textContent).join()`
	before := eval[string](p, record)

	r.seat("Cy")
	p.run(`seat.send({type: "configure", settings: {mode: "snake", rounds: 2, bots: 3, scoring: "points"}})`)
	p.wait(`says("#match-next", "Next: Snake") && state.room.members.length === 5`)
	p.check("%s === %q", record, before)

	p.click("#to-lobby")
	p.wait(`says("#standings", "Bo LEFT")`)
	p.click("#reset-standings")
	p.click("#question .grave")
	p.wait(`!shown("#standings")`)
}

func TestLateJoinerWatchesAndCannotLeaveByAccident(t *testing.T) {
	t.Parallel()
	// So many good bots in so large an arena make a long round.
	r := serve(t, 0).createRoom(t, `{"bots":6,"botLevel":"expert","arenaSize":4000}`)
	p := open(t, r.link())
	p.wait(`shown("#menu")`)
	r.seat("Bo").send(`{"type":"start"}`)
	p.wait(`(await (await fetch("api/rooms/%s")).json()).phase === "round"`, r.code)
	p.enterAs("Ada")
	p.wait(`says("#banner", "next round") && shown("#watched .player")`)
	p.check(`!state.own && !shown("#death")`)

	first := eval[string](p, "camera.targetId")
	p.press(arrowRight)
	p.wait(`camera.targetId !== %q && probe.sent.findLast((m) => m.type === "watch").id === camera.targetId`, first)

	p.press(escape)
	p.choose("#leave-room")
	p.wait(`says("#question", "Leave the match?")`)
	p.press(enter)
	// Even a key that comes before the next frame must find the focus on the harmless answer.
	p.check(`!shown("#question") && ($("#leave-room").click(), document.activeElement.id === "question-cancel")`)
	p.press(enter, escape)
	p.wait(`!shown("#question") && !shown("#room") && shown("#hud")`)
	p.check(`probe.sent.every((m) => m.type !== "logout")`)
}

func TestCountdownBeepsAndTheDeadAreToldWhyAndThenWatch(t *testing.T) {
	t.Parallel()
	p := serve(t, 0).createRoom(t, `{"bots":7,"botLevel":"expert","ghosts":false}`).enter("Ada")
	// In a countdown nothing but its beep is a square wave.
	p.run(`OscillatorNode.prototype.start = new Proxy(OscillatorNode.prototype.start, {apply(start, node, args) {
		globalThis.beeped ||= node.type === "square" && state.room.phase === "countdown";
		return start.apply(node, args);
	}})`)
	p.choose("#start")
	p.wait("globalThis.beeped")
	// Steering in a circle ends on the own trail, or on somebody else's.
	p.until(`probe.banners.some((text) => text.startsWith("You hit"))`, func() {
		p.run(`state.own?.alive && seat.send({type: "update", player: {angle: state.own.angle + 2}})`)
	})
	p.wait(`shown("#watched .badge") && !shown("#death")`)
}
