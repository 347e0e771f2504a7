package transport

import (
	"context"
	"errors"
	"testing"
	"time"

	"tronio/internal/wire"
)

// addSeat returns the answer to a request for one more player.
func (p *peer) addSeat(name string) message {
	p.send(`{"type":"seat","name":%q}`, name)
	for m := range p.inbox {
		if m.Type == "seat" || m.Type == "error" {
			return m
		}
	}
	return message{}
}

func TestEachSeatOfAScreenCountsAgainstItsAddress(t *testing.T) {
	onBoth(t, Config{MaxConnectionsPerAddress: 3}, func(t *testing.T, s *site) {
		for _, query := range []string{s.newRoom(""), ""} {
			laptop := s.browser("laptop", home).enter(query)
			for seat, name := range []string{"Bob", "Cy"} {
				if got := laptop.addSeat(name); got.Seat != seat+1 || got.Player.Name != name {
					t.Errorf("%s got %+v", name, got)
				}
			}
			if got := laptop.addSeat("Dee"); got.Code != wire.ServerFull {
				t.Errorf("a fourth seat: %+v", got)
			}
			s.browser("phone", home).isRefused(wire.ServerFull, query)
			laptop.send(`{"type":"logout","seat":1}`)
			if got := laptop.addSeat("Dee"); got.Seat != 1 {
				t.Errorf("in place of one who left: %+v", got)
			}
			laptop.send(`{"type":"logout"}`).send(`{"type":"ping"}`).await("pong")
			s.closeTab(laptop)
		}
	})
}

func TestBusyServerRefusesASeatAndKeepsItsSocket(t *testing.T) {
	onPipes(t, Config{}, func(t *testing.T, s *site) {
		laptop := s.enter(s.create(""), `"name":"Ada"`)
		s.overloadFor(3 * time.Second)
		if got := laptop.addSeat("Bob"); got.Code != wire.Busy {
			t.Errorf("%+v", got)
		}
		laptop.keepsUp(5)
	})
}

func TestLateSeatWaitsForItsHookWhileTheScreenPlaysOn(t *testing.T) {
	var verdicts chan error
	var joined chan Player
	hooks := Hooks{
		AllowLateJoin: func(context.Context, *Room, Newcomer) error { return <-verdicts },
		PlayerJoined:  func(_ *Room, p Player) { joined <- p },
	}
	onBoth(t, Config{Hooks: hooks}, func(t *testing.T, s *site) {
		verdicts = make(chan error)
		joined = make(chan Player, wire.MaxLocalSeats)
		laptop := s.browser("laptop", home).enter(s.newRoom(""))
		laptop.addSeat("Bob")
		laptop.send(`{"type":"start"}`).awaitPhase("countdown")

		laptop.send(`{"type":"seat","name":"Eve"}`).send(`{"type":"seat","name":"Cy"}`)
		laptop.send(`{"type":"ping"}`).await("pong")
		verdicts <- errors.New("members only")
		if got := laptop.await("error"); got.Code != wire.Refused || got.Message != "members only" {
			t.Errorf("%+v", got)
		}
		verdicts <- nil
		if got := laptop.await("seat"); got.Seat != 2 || got.Player.Name != "Cy" {
			t.Errorf("%+v", got)
		}
		for seat := range 3 {
			if got := <-joined; got.Seat != seat {
				t.Errorf("the hook heard of %+v for seat %d", got, seat)
			}
		}
	})
}
