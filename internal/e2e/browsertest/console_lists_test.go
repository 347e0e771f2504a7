package browsertest

import (
	_ "embed"
	"testing"

	"github.com/chromedp/chromedp"

	"tronio/transport"
)

// crowdedConsole answers the console's lists in place of the server, with 1,000 rooms.
//
//go:embed testdata/crowded_console.js
var crowdedConsole string

func TestConsoleListsHoldStillUnderThePointer(t *testing.T) {
	t.Parallel()
	p := serveWithConsole(t, transport.Config{}).openConsole(beforeLoad(crowdedConsole))
	p.wait(`says("#rooms", "Showing 100 of 1,000")`)
	p.click("#show-people")
	p.click("#search")
	p.write("zoe")
	p.wait(`says("#people", "Showing 3 of 3")`)

	button := rowButton("Ban", "Zoë C")
	before := p.middle(button)
	p.do(chromedp.MouseEvent("mouseMoved", before.X, before.Y))
	p.run(`crowd.rename("Zoë A", "Gone"), crowd.rename("Zoë B", "Gone"), crowd.rename("Rider 7", "A Zoe")`)
	p.wait(`says("#people", "A Zoe")`)
	if after := p.middle(button); after != before {
		t.Errorf("the button moved from %v to %v", before, after)
	}
	p.check(`document.activeElement === $("#search") && $("#search").value === "zoe"`)
	p.check(`$("#people .gone [data-act=Ban]").ariaDisabled === "true"`)

	p.do(chromedp.MouseEvent("mouseMoved", 1, 1))
	p.wait(`!$("#people .gone") && says("#people tbody tr", "A Zoe")`)

	// Somebody who leaves while the reason is typed is banned all the same, once the operator insists.
	p.click(button)
	p.write("Half a reas")
	p.run(`$("[name=by]").value = "both", $("[name=seconds]").value = "", crowd.rename("Zoë C", "Gone")`)
	p.wait(`$("#people .gone")`)
	p.check(`document.activeElement.value === "Half a reas"`)
	p.press(enter)
	p.wait(`says("#ask-fault", "Others are on") && $("#ask-confirm").textContent === "Ban anyway"`)
	p.press(enter)
	p.wait(`says("#report", "is banned")`)
	p.check(`crowd.sent.at(-1) === 'POST api/bans {"device":"0000000000000003","address":"203.0.113.3","reason":"Half a reas","force":true}'`)

	p.click("#show-scores")
	p.click(rowButton("Remove", "Zoë A"))
	p.confirm("Remove the score of 123,455 by Zoë A?", "")
	p.check(`crowd.sent.at(-1) === "DELETE api/scores/Classic-1"`)
}

func TestConsoleFitsAndPassesAxe(t *testing.T) {
	t.Parallel()
	s := serveWithConsole(t, transport.Config{})
	p := s.openConsole(beforeLoad(axeScript(t)), beforeLoad(crowdedConsole))
	p.run("crowd.rooms.length = 5")
	p.wait(`says("#rooms", "Showing 5 of 5")`)

	inspect := func(name string) {
		t.Helper()
		for _, window := range []struct {
			name string
			size action
		}{{"phone", chromedp.EmulateViewport(360, 640)}, {"laptop", laptop}} {
			p.do(window.size)
			p.wait("document.getAnimations().length === 0")
			p.screenshot("console-" + name + "-" + window.name)
			p.check(`[document.documentElement, ...document.querySelectorAll("dialog[open]")].every((e) => e.scrollWidth <= e.clientWidth)`)
		}
		for _, violation := range eval[[]string](p, "%s", violations) {
			t.Errorf("%s: %s", name, violation)
		}
	}

	p.click("#show-charts")
	p.wait(`says("#charts", "keeps no metrics") && !shown("#chart-list")`)
	for _, list := range []string{"charts", "rooms", "bans", "scores", "nodes", "people"} {
		p.click("#show-" + list)
		inspect(list)
	}
	p.click("#people tr:last-child [data-act=Ban]")
	inspect("question")
	p.press(escape)
	p.click("#people [data-act=Watch]")
	inspect("watching")
	p.press(escape)

	p.run("crowd.rooms.length = 0")
	p.click("#show-rooms")
	p.wait(`says("#rooms", "No room is open")`)
	inspect("empty")
	p.click("#sign-out")
	p.wait(`shown("#sign-in")`)
	inspect("sign-in")
}
