package terminal

import (
	"strings"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"

	"tronio/internal/net/dial"
	"tronio/internal/play/predict"
	"tronio/internal/wire"
	"tronio/internal/wire/datagram"
	"tronio/systems"
	"tronio/systems/builtin"
	"tronio/transport"
)

// playsARound waits until the own rider is in a round of a relay room.
func (p *player) playsARound() picture {
	p.t.Helper()
	return p.until("a round in a relay room", func(shot picture) bool {
		return shot.alive && shot.phase == wire.PhaseRound && strings.Contains(shot.text, "Relay")
	})
}

func (p *player) relayStats() (stats predict.RelayStats) {
	p.client.game.Load().View(func(world *predict.Predictor, _ datagram.Status, _ float64) {
		if relay := world.Stats().Relay; relay != nil {
			stats = *relay
		}
	})
	return stats
}

// agreesWith waits until two players have the same hash for a tick that is still to come.
func (p *player) agreesWith(other *player) {
	p.t.Helper()
	earlier := p.relayStats().HashTick
	p.until("equal hashes", func(picture) bool {
		own, theirs := p.relayStats(), other.relayStats()
		return own.HashTick != earlier && own.HashTick == theirs.HashTick && own.Hash == theirs.Hash
	})
}

func TestEveryModeIsPlayedInARelayRoom(t *testing.T) {
	t.Parallel()
	for _, mode := range builtin.Modes() {
		t.Run(mode.Name, func(t *testing.T) {
			t.Parallel()
			settings := `{"relay":true,"bots":1,"mode":"` + mode.Name + `"`
			if mode.InRounds() {
				settings += `,"countdown":30`
			}
			address := serve(t, transport.Config{}).room(settings + `}`)
			ada := play(t, Options{URL: address, Name: "Ada", UDP: true})
			if mode.InRounds() {
				ada.sees("you host", "Relay room")
				ada.types("g")
			}

			// The key is the one that is nearest to a quarter turn.
			quarter := (ada.playsARound().heading + 3*eighth) / (2 * eighth)
			ada.types(string("dsaw"[quarter]))
			ada.faces(quarter * 2 * eighth)

			// A late joiner gets the state from Ada.
			bo := play(t, Options{URL: address, Name: "Bo"})
			bo.until("riders", func(shot picture) bool { return len(shot.inView) > 0 })
			bo.agreesWith(ada)
		})
	}
}

func TestHostSwitchesRelayOnAndOffAndUDPFollows(t *testing.T) {
	t.Parallel()
	address := serve(t, transport.Config{}).room(`{"countdown":30}`)
	host := play(t, Options{URL: address, Name: "Ada", UDP: true})
	host.sees("you host", "UDP")
	guest := play(t, Options{URL: address, Name: "Bo", UDP: true})
	guest.sees("2 of 8 seats", "UDP")

	host.types("osssssssssd")
	host.sees("Relay             < on >", "trusts")
	guest.sees("Relay room: the players' devices run the game.", "ms  Relay")
	guest.types("thello\r")
	host.sees("Bo: hello")

	host.types("d")
	host.sees("Relay             < off >", "UDP")
	if shot := guest.sees("2 of 8 seats", "UDP"); strings.Contains(shot.text, "Relay") {
		t.Errorf("the room still shows as a relay room:\n%s", shot.text)
	}

	host.types("d\r")
	host.sees("Relay room")
	host.types("g")
	guest.playsARound()
	guest.presses(tcell.KeyEscape)
	if shot := host.sees("You win round 1!"); shot.logins != 1 {
		t.Errorf("the host logged in %d times", shot.logins)
	}
}

func TestDamagedWorldAndDroppedSocketsRecoverInARelayRoom(t *testing.T) {
	t.Parallel()
	s := serve(t, transport.Config{})
	address := s.room(`{"relay":true,"mode":"classic","bots":1}`)
	ada := play(t, Options{URL: address, Name: "Ada"})
	ada.playsARound()
	bo := play(t, Options{URL: address, Name: "Bo"})
	id := bo.playsARound().id

	// Of two who differ, the one who has been seated longer is right.
	restores := bo.relayStats().Restores
	bo.client.game.Load().Corrupt()
	bo.until("Ada's state", func(picture) bool { return bo.relayStats().Restores > restores })
	bo.agreesWith(ada)

	s.cut()
	bo.until("the game again", func(shot picture) bool { return shot.logins == 2 && shot.id == id && len(shot.inView) > 0 })
	bo.agreesWith(ada)
}

func TestSlowLinkShowsItsInputDelay(t *testing.T) {
	t.Parallel()
	s := serve(t, transport.Config{})
	s.lag.Store(int64(150 * time.Millisecond))
	p := play(t, Options{URL: s.room(`{"relay":true,"mode":"classic"}`)})
	p.sees("score", "delay", "ms  Relay")
}

func TestRelayRoomGoesOnAfterARestart(t *testing.T) {
	t.Parallel()
	config := transport.Config{DataDir: t.TempDir()}
	s := serve(t, config)
	p := play(t, Options{URL: s.room(`{"relay":true,"bots":1,"rounds":9,"countdown":30}`), UDP: true})
	id := p.sees("you host").id
	p.types("g")
	p.playsARound()

	s.game.Load().Shutdown(t.Context())
	p.sees("The server is restarting")
	s.start(config)
	p.until("a second login", func(shot picture) bool { return shot.logins == 2 })
	if shot := p.playsARound(); shot.id != id {
		t.Errorf("came back as %s, not %s", shot.id, id)
	}
}

func TestRoundThatIsPlayedAgainIsNotShownAsADraw(t *testing.T) {
	t.Parallel()
	d := newDesk(t, systems.Party)
	d.hear(`{"type":"room","phase":"roundOver","round":1,"again":true}`)
	d.reads("Round 2 is played again")
	d.hear(`{"type":"room","phase":"roundOver","round":2}`)
	d.reads("Nobody wins round 2")
}

func TestRelayRoomRefusesABareClientAndAnotherBuild(t *testing.T) {
	t.Parallel()
	address := serve(t, transport.Config{}).room(`{"relay":true}`)
	bare, err := dial.Dial(t.Context(), address)
	if err != nil {
		t.Fatal(err)
	}
	var answer string
	bare.Send(wire.Request{Kind: wire.KindLogin})
	bare.Read(func(frame []byte, _ bool) {
		if answer == "" {
			answer = string(frame)
			bare.Close()
		}
	})
	if !strings.Contains(answer, wire.NeedsSimulation) {
		t.Errorf("a bare client got %s", answer)
	}

	refusal := []string{`{"type":"error","code":"other_build","message":"Reload the page."}`}
	got := play(t, Options{URL: liar(t, refusal)}).ended()
	if !strings.Contains(got, "install the server's version") || strings.Contains(got, "Reload") {
		t.Errorf("got %q", got)
	}
}

func TestScreenIsNotBlankBeforeTheFirstSnapshot(t *testing.T) {
	t.Parallel()
	p := play(t, Options{URL: liar(t, liarsLobby[:1])})
	p.sees("Joining the game...", "another player must send it", "q give up")
	p.types("q")
	if got := p.ended(); got != "" {
		t.Errorf("it ended with %q", got)
	}
}

func TestRelaySettingSaysAllThatItTradesInASmallWindow(t *testing.T) {
	t.Parallel()
	for _, size := range [][2]int{{80, 24}, {50, 16}} {
		d := newDesk(t, systems.Party)
		d.canvas.resize(size[0], size[1])
		d.hear(`{"type":"room","mode":"party","phase":"lobby","maxPlayers":8,"hostId":"me","members":[{"id":"me"}]}`)
		for _, letter := range "owd" {
			d.press(tcell.KeyRune, letter)
		}
		d.readsWords("Relay < off > " + relayTrade)
		if sent := d.sent(wire.KindConfigure); len(sent) != 1 || !*sent[0].Change.Relay {
			t.Errorf("it sent %+v", sent)
		}
	}
}
