package terminal

import (
	"regexp"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"

	"tronio/ecs"
	"tronio/internal/net/dial"
	"tronio/internal/wire"
	"tronio/transport"
)

var invitationLink = regexp.MustCompile(`Invite: (\S+)`)

// follow returns the socket's address for the link that a player is shown.
func (p *player) follow() string {
	p.t.Helper()
	address, err := dial.SocketURL(invitationLink.FindStringSubmatch(p.sees("Invite: ").text)[1])
	if err != nil {
		p.t.Fatal(err)
	}
	return address
}

func TestMakerOfARoomInvitesSetsUpStartsStopsAndRemoves(t *testing.T) {
	t.Parallel()
	s := serve(t, transport.Config{})
	settings := &wire.RoomChange{MaxPlayers: new(6), Options: ecs.Values{"jumpCooldown": {Number: 90}}}
	host := play(t, Options{URL: s.socket(), Name: "Ada", Create: settings})
	host.sees("party, 1 of 6 seats", "you host", "jumpCooldown=90", "(this computer only)")
	guest := play(t, Options{URL: host.follow(), Name: "Bo"})
	guest.sees("2 of 6 seats", "Jump  Dash")

	host.types("osd")
	host.sees("Teams             < 2 >")
	host.types("sd")
	host.sees("Scoring           < points >")
	host.types("sssssssd")
	host.sees("Jump              < off >")
	host.presses(tcell.KeyEscape)
	guest.until("teams, points and no jump", func(shot picture) bool {
		return strings.Contains(shot.text, "on points") && strings.Contains(shot.text, "Orange") && !strings.Contains(shot.text, "Jump")
	})

	host.types("g")
	host.sees("Team Cyan")
	host.types("l")
	host.sees("End this game")
	host.types("y")
	host.sees("V remove")
	host.types("v")
	host.sees("Remove Bo for good?")
	host.types("y")
	if got := guest.ended(); !strings.Contains(got, "The host removed you") {
		t.Errorf("the guest ended with %q", got)
	}
}

func TestRoomWithNoRoundsShowsItsLinkInPlayAndIsCreatedOnce(t *testing.T) {
	t.Parallel()
	s := serve(t, transport.Config{PublicURL: "https://game.test/tron"})
	p := play(t, Options{URL: s.socket(), Create: &wire.RoomChange{Mode: new("snake")}})
	id := p.sees("Invite: https://game.test/tron/?room=", "snake").id
	s.cut()
	if again := p.until("a second login", func(shot picture) bool { return shot.logins == 2 }); again.id != id {
		t.Errorf("came back as %s, not %s", again.id, id)
	}
}

func TestRoomThatCannotBeCreatedIsExplained(t *testing.T) {
	t.Parallel()
	s := serve(t, transport.Config{})
	for want, settings := range map[string]*wire.RoomChange{
		"cannot create the room: teams must be 0 for none, or from 2 to 4": {Teams: new(7)},
		"cannot create the room: mode must be":                             {Mode: new("chess")},
		`no option "team"; the nearest are teams`:                          {Options: ecs.Values{"team": {Number: 2}}},
	} {
		if got := play(t, Options{URL: s.socket(), Create: settings}).ended(); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestStoredDeviceKeepsARemovedPlayerOut(t *testing.T) {
	t.Parallel()
	address := serve(t, transport.Config{}).room(`{}`)
	host := play(t, Options{URL: address})
	host.sees("you host")
	troll := Options{URL: address, Device: "the troll's"}
	first := play(t, troll)
	host.sees("V remove")
	host.types("vy")
	first.ended()
	if got := play(t, troll).ended(); !strings.Contains(got, "The host removed you") {
		t.Errorf("the next run ended with %q", got)
	}
}
