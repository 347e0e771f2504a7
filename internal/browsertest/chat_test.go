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
