package browsertest

import "testing"

// typeLetters presses a key for each letter or space.
func (p *tab) typeLetters(text string) {
	p.t.Helper()
	for _, letter := range text {
		if letter == ' ' {
			p.press(space)
			continue
		}
		capital := letter - 'a' + 'A'
		p.press(key{"Key" + string(capital), string(letter), string(letter), int64(capital)})
	}
}

func TestChatLineAndQuestionOutlastTheStartOfARound(t *testing.T) {
	t.Parallel()
	r := serve(t, 0).createRoom(t, "{}")
	host := r.seat("Bo")
	p := r.enter("Ada")
	p.click("#chat-text")
	p.typeLetters("go ")
	host.send(`{"type":"start"}`)
	p.wait(`shown("#hud")`)
	p.typeLetters("jump west")
	p.press(enter)
	p.check(`probe.angles().length === 0 && $("#mute").ariaPressed === "false" && !$(".patterned")`)
	p.wait(`says("#chat-feed", "Ada go jump west") && !shown("#room")`)

	// A question stays, but a cursor that rests in the empty field does not keep the panel open.
	host.send(`{"type":"stop"}`)
	p.wait(`shown("#ready")`)
	p.click("#chat-text")
	p.press(escape)
	p.wait(`shown("#question")`)
	host.send(`{"type":"start"}`)
	p.wait(`shown("#hud")`)
	p.check(`says("#question", "Leave the room?") && !shown("#room")`)
}

func TestChatOutlastsALostConnection(t *testing.T) {
	t.Parallel()
	s := serve(t, 0)
	p := s.createRoom(t, "{}").enter("Ada")
	p.expected = "WebSocket connection to"
	p.click("#chat-text")
	say := func(text string) {
		p.typeLetters(text)
		p.press(enter)
	}
	say("heard")
	p.wait(`says("#chat-log", "heard")`)
	p.run("void (probe.socket.send = () => {})") // The line has died, and the page does not know yet.
	say("unheard")

	p.hurry(func() {
		p.typeLetters("cut")
		s.down.Store(true)
		s.cut()
		p.wait(`says("#notice", "Connection lost")`)
		p.typeLetters(" in mid")
		s.down.Store(false)
		p.wait(`shown("#room") && !shown("#notice")`)
		say("word")
	})
	p.wait(`says("#chat-log", "word")`)
	p.check(`[...document.querySelectorAll("#chat-log .said")].map((s) => s.textContent).join() === "heard,unheard,cut in midword"`)
	p.check(`$("#mute").ariaPressed === "false"`)
}
