package terminal

import (
	"io"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"

	"tronio/internal/net/dial"
	"tronio/internal/wire"
	"tronio/transport"
)

func TestQuittingRestoresTheTerminalAndGivesUpTheSeat(t *testing.T) {
	t.Parallel()
	left := make(chan transport.LeaveReason, 8)
	s := serve(t, transport.Config{Hooks: transport.Hooks{
		PlayerLeft: func(_ *transport.Room, _ transport.Player, why transport.LeaveReason) { left <- why },
	}})
	for name, quit := range map[string]func(*player){
		"Esc":      func(p *player) { p.presses(tcell.KeyEscape) },
		"Ctrl-C":   func(p *player) { p.presses(tcell.KeyCtrlC) },
		"a signal": func(p *player) { p.cancel() },
	} {
		p := play(t, Options{URL: s.socket(), UDP: true})
		p.sees("UDP")
		quit(p)
		if got, why := p.ended(), <-left; got != "" || why != transport.LoggedOut {
			t.Errorf("%s: ended with %q, and the seat went as %q", name, got, why)
		}
	}
}

func TestFailureRestoresTheTerminalAndIsOneLine(t *testing.T) {
	t.Parallel()
	s := serve(t, roomy)
	check := func(p *player, want string) {
		t.Helper()
		if got := p.ended(); !strings.Contains(got, want) || strings.Contains(got, "\n") {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	check(play(t, Options{URL: s.socket() + "?room=NOSUCH"}), "No room has that code")
	check(play(t, Options{URL: s.socket() + "/elsewhere"}), "cannot reach a game at 127.0.0.1:")

	address := s.room(`{"maxPlayers":2}`)
	host := play(t, Options{URL: address})
	host.sees("you host")
	guest := play(t, Options{URL: address})
	id := guest.sees("2 of 2").id
	check(play(t, Options{URL: address}), "This room is full")
	host.client.game.Load().Send(wire.Request{Kind: wire.KindKick, Target: id})
	check(guest, "The host removed you")
	host.PostEvent(tcell.NewEventError(io.EOF))
	check(host, "reading the terminal: EOF")

	impatient := newClient(Options{URL: s.socket()})
	impatient.patience = firstPause
	p := start(t, impatient)
	p.sees("score")
	s.stop()
	check(p, "lost the server at 127.0.0.1:")
	check(play(t, Options{URL: s.socket()}), "cannot reach a game at 127.0.0.1:")
}

// deafScreen panics on the goroutine that reads the terminal.
type deafScreen struct{ *player }

func (deafScreen) ChannelEvents(chan<- tcell.Event, <-chan struct{}) { panic("deaf") }

func TestPanicRestoresTheTerminal(t *testing.T) {
	t.Parallel()
	address := serve(t, roomy).socket()
	p := play(t, Options{URL: address})
	p.errands <- func() { panic("blind") }
	if got := p.ended(); !strings.HasPrefix(got, "panic: blind") || !strings.Contains(got, "exit_test.go") {
		t.Errorf("while drawing: %s", got)
	}

	screen := &player{SimulationScreen: tcell.NewSimulationScreen("UTF-8"), client: newClient(Options{URL: address})}
	screen.Init()
	if err := screen.client.run(t.Context(), deafScreen{screen}); err == nil || !strings.HasPrefix(err.Error(), "panic: deaf") || !screen.restored.Load() {
		t.Errorf("while reading: %v, restored %v", err, screen.restored.Load())
	}
}

func TestPanicOverADatagramEndsTheGameAndNotTheProcess(t *testing.T) {
	t.Parallel()
	conn, err := dial.Dial(t.Context(), serve(t, roomy).socket())
	if err != nil {
		t.Fatal(err)
	}
	game := dial.NewGame(conn, true, dial.Observer{Message: func(wire.Message) {}, Frame: func(_ int, isDatagram bool) {
		if isDatagram {
			panic("dropped")
		}
	}})
	game.Send(wire.Request{Kind: wire.KindLogin, Binary: wire.BinaryVersion})
	if err := game.Run(); err == nil || err.Error() != "reading datagrams: dropped" {
		t.Errorf("got %v", err)
	}
}

func TestQGivesUpOnAServerThatWasLostDuringARide(t *testing.T) {
	t.Parallel()
	s := serve(t, roomy)
	p := play(t, Options{URL: s.socket()})
	p.sees("score")
	s.unplug()
	p.sees("Connection lost", "q give up")
	p.types("q")
	if p.ended() != "" {
		t.Error(p.err)
	}
}

func TestDroppedSocketGetsItsSeatBack(t *testing.T) {
	t.Parallel()
	s := serve(t, roomy)
	p := play(t, Options{URL: s.room(`{}`), UDP: true})
	id := p.sees("you host", "UDP").id
	s.cut()
	p.until("a second login", func(shot picture) bool { return shot.logins == 2 })
	if got := p.sees("1 of 8 seats", "UDP").id; got != id {
		t.Errorf("came back as %s, not %s", got, id)
	}
}

func TestRestartedServerGivesANewSeat(t *testing.T) {
	t.Parallel()
	s := serve(t, roomy)
	p := play(t, Options{URL: s.socket()})
	id := p.sees("score").id
	s.start(roomy)
	if shot := p.sees("Your seat had gone", "score"); shot.id == id || !shot.alive {
		t.Errorf("%+v", shot.facts)
	}
}

func TestMatchGoesOnAfterARestartOfAServerWithADataFolder(t *testing.T) {
	t.Parallel()
	config := transport.Config{DataDir: t.TempDir()}
	s := serve(t, config)
	p := play(t, Options{URL: s.socket(), UDP: true, Create: &wire.RoomChange{Bots: new(1), Rounds: new(9)}})
	id := p.sees("you host").id
	p.types("g")
	p.sees("First to 9")

	s.game.Load().Shutdown(t.Context())
	p.sees("The server is restarting")
	s.start(config)
	p.until("a second login", func(shot picture) bool { return shot.logins == 2 })
	if shot := p.sees("First to 9", "UDP"); shot.id != id {
		t.Errorf("came back as %s, not %s", shot.id, id)
	}
}
