package browsertest

import (
	"testing"

	"tronio/transport"
)

// givePassword waits for the page to ask, and answers.
func (p *tab) givePassword(password string) {
	p.t.Helper()
	p.wait(`document.activeElement.id === "password-field"`)
	p.write(password)
	p.press(enter)
}

func TestPasswordIsAskedForOnceAndAgainWhenItChanges(t *testing.T) {
	t.Parallel()
	door := newFrontDoor(t)
	door.start(transport.Config{Password: "süßer Sesam"})
	p := open(t, door.url)
	p.expected = "401"
	p.click("#menu-password")
	p.givePassword("barley")
	p.wait(`says("#password-problem", "not the password")`)
	p.screenshot("password-wrong")
	p.givePassword("süßer Sesam")
	p.wait(`says("#no-rooms", "None is open") && !shown("#password")`)
	p.click("#play")
	p.wait(`shown("#hud") && state.own`)

	door.start(transport.Config{Password: "rye"})
	p.wait(`says("#password", "has changed")`)
	p.press(escape)
	p.wait(`shown("#menu") && !history.state?.depth`)
	p.click("#create")
	p.givePassword("rye")
	p.wait(`shown("#room") && $("#qr path")`)

	// A reload, and an invitation that is watched in another tab, ask for nothing.
	p.reload()
	p.wait(`shown("#room")`)
	watcher := open(t, eval[string](p, "location.href"))
	watcher.wait(`shown("#invited-facts .host")`)
	watcher.click("#watch")
	watcher.wait(`shown("#room") && seat.spectating`)
}
