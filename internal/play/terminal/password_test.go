package terminal

import (
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"

	"tronio/internal/wire"
	"tronio/transport"
)

// password has characters that a header cannot carry as they are, and keys that do something in a game.
const password = "q? Grüße+100%"

func TestPasswordIsAskedForWithoutEchoAndKeptForReconnecting(t *testing.T) {
	t.Parallel()
	s := serve(t, transport.Config{Password: password, ArenaSize: 4000})
	p := play(t, Options{URL: s.socket()})
	p.sees("needs a password")
	p.types("zzz")
	if shot := p.sees("(not shown)"); strings.Contains(shot.text, "z") {
		t.Errorf("it is echoed:\n%s", shot.text)
	}
	p.presses(tcell.KeyEnter)
	p.sees("That is not the password")
	p.types(password + "x\b\r")
	p.sees("score")
	s.cut()
	p.until("a second login", func(shot picture) bool { return shot.logins == 2 })
}

func TestOnePasswordCreatesARoomJoinsItAndGetsItsLink(t *testing.T) {
	t.Parallel()
	s := serve(t, transport.Config{Password: password})
	host := play(t, Options{URL: s.socket(), Create: &wire.RoomChange{}})
	host.sees("needs a password")
	host.types(password + "\r")
	address := host.follow()

	play(t, Options{URL: address, Password: password}).sees("2 of 8 seats")
	for _, options := range []Options{{URL: address, Password: "no"}, {URL: s.socket(), Password: "no", Create: &wire.RoomChange{}}} {
		if got := play(t, options).ended(); !strings.HasPrefix(got, "that is not the password of 127.0.0.1:") {
			t.Errorf("%+v ended with %q", options, got)
		}
	}

	unsure := play(t, Options{URL: address})
	unsure.sees("needs a password")
	unsure.presses(tcell.KeyEscape)
	if got := unsure.ended(); got != "" {
		t.Errorf("Esc at the prompt ended with %q", got)
	}
}
