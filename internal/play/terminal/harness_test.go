package terminal

import (
	"context"
	"encoding/json"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"
	"go.uber.org/goleak"

	"tronio/transport"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// patience bounds every wait. Only a failing test waits that long.
const patience = 20 * time.Second

// server is a real one on loopback, which can be restarted at the same address. Players reach it by its cable.
type server struct {
	*cable
	t    *testing.T
	web  *httptest.Server
	game atomic.Pointer[transport.Server]
}

func serve(t *testing.T, config transport.Config) *server {
	t.Helper()
	s := &server{t: t}
	s.start(config)
	s.web = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { s.game.Load().ServeHTTP(w, r) }))
	s.cable = newCable(t, s.web.Listener.Addr().String())
	t.Cleanup(s.stop)
	return s
}

// start puts a new game server in the place of any other, which closes its sockets with 1001.
func (s *server) start(config transport.Config) {
	s.t.Helper()
	udp, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		s.t.Fatal(err)
	}
	config.UDP = udp
	config.Seed = new(uint64(1))
	config.Logger = slog.New(slog.DiscardHandler)
	game, err := transport.NewServer(config)
	if err != nil {
		s.t.Fatal(err)
	}
	if old := s.game.Swap(game); old != nil {
		old.Shutdown(context.Background())
	}
}

func (s *server) stop() {
	s.listener.Close()
	s.web.Close()
	s.game.Load().Shutdown(context.Background())
	s.workers.Wait()
}

func (s *server) socket() string { return "ws://" + s.listener.Addr().String() + "/socket" }

// room creates one, and returns its socket's address.
func (s *server) room(settings string) string {
	s.t.Helper()
	response, err := s.web.Client().Post(s.web.URL+"/api/rooms", "application/json", strings.NewReader(settings))
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	var created struct{ Code string }
	if err := json.NewDecoder(response.Body).Decode(&created); err != nil || response.StatusCode != http.StatusCreated {
		s.t.Fatalf("creating a room: %s, %v, %+v", response.Status, err, created)
	}
	return s.socket() + "?room=" + created.Code
}

// picture is one frame as the terminal has it, with what the client knew just after.
type picture struct {
	cells         []tcell.SimCell
	columns, rows int
	text          string
	watched       string // a name
	facts
}

// player is the client on a simulated screen of 80 × 24.
type player struct {
	tcell.SimulationScreen
	t        *testing.T
	client   *client
	cancel   context.CancelFunc
	pictures chan picture
	errands  chan func() // run on the screen's goroutine, after a frame
	restored atomic.Bool
	done     chan struct{}
	err      error
}

func play(t *testing.T, options Options) *player { return start(t, newClient(options)) }

func start(t *testing.T, c *client) *player {
	t.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	p := &player{
		SimulationScreen: tcell.NewSimulationScreen("UTF-8"), t: t, client: c, cancel: cancel,
		pictures: make(chan picture), errands: make(chan func()), done: make(chan struct{}),
	}
	if err := p.Init(); err != nil {
		t.Fatal(err)
	}
	p.SetSize(80, 24)
	go func() { defer close(p.done); p.err = c.run(ctx, p) }()
	t.Cleanup(func() { cancel(); <-p.done })
	return p
}

// Show hands the frame to a test that is waiting for one. It takes the game's lock, so every
// test hangs if the client writes to the terminal with that held.
func (p *player) Show() {
	p.SimulationScreen.Show()
	cells, columns, rows := p.GetContents()
	shot := picture{columns: columns, rows: rows, watched: p.client.camera.watched.name}
	var text strings.Builder
	for i, cell := range cells {
		shot.cells = append(shot.cells, tcell.SimCell{Style: cell.Style, Runes: append([]rune(nil), cell.Runes...)})
		text.WriteString(string(cell.Runes))
		if (i+1)%columns == 0 {
			text.WriteByte('\n')
		}
	}
	shot.text = text.String()
	p.client.look(func(s *scene) { shot.facts = factsOf(s) })
	select {
	case p.pictures <- shot:
	case errand := <-p.errands:
		errand()
	default:
	}
}

func (p *player) Fini() {
	p.SimulationScreen.Fini()
	p.restored.Store(true)
}

// until returns the first frame from now on that passes a test.
func (p *player) until(what string, passes func(picture) bool) (last picture) {
	p.t.Helper()
	for timeout := time.After(patience); ; {
		select {
		case last = <-p.pictures:
			if passes(last) {
				return last
			}
		case <-p.done:
			p.t.Fatalf("waiting for %s, the client ended: %v", what, p.err)
		case <-timeout:
			p.t.Fatalf("never saw %s: %+v\n%s", what, last.facts, last.text)
		}
	}
}

// sees waits for a frame with all of some texts.
func (p *player) sees(texts ...string) picture {
	p.t.Helper()
	return p.until(strings.Join(texts, " and "), func(shot picture) bool {
		for _, text := range texts {
			if !strings.Contains(shot.text, text) {
				return false
			}
		}
		return true
	})
}

func (p *player) types(text string) {
	for _, r := range text {
		p.InjectKey(tcell.KeyRune, r, tcell.ModNone)
	}
}

func (p *player) presses(key tcell.Key) { p.InjectKey(key, 0, tcell.ModNone) }

// ended waits for the client to end with the terminal restored, and returns its error's text.
func (p *player) ended() string {
	p.t.Helper()
	select {
	case <-p.done:
	case <-time.After(patience):
		p.t.Fatal("the client did not end")
	}
	if !p.restored.Load() {
		p.t.Error("the terminal was not restored")
	}
	if p.err == nil {
		return ""
	}
	return p.err.Error()
}
