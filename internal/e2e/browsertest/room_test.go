package browsertest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/lxzan/gws"
)

// room is a room with a code.
type room struct {
	t      *testing.T
	server *server
	code   string
}

// createRoom makes a room from settings in JSON. The first to join is its host.
func (s *server) createRoom(t *testing.T, settings string) room {
	t.Helper()
	response, err := http.Post(s.url+"/api/rooms", "application/json", strings.NewReader(settings))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	// A refusal has a code too, so the status must be checked.
	var created struct{ Code, Message string }
	if err := json.NewDecoder(response.Body).Decode(&created); err != nil || response.StatusCode != http.StatusCreated {
		t.Fatalf("creating a room: %s, %+v, %v", response.Status, created, err)
	}
	return room{t, s, created.Code}
}

func (r room) link() string { return r.server.url + "/?room=" + r.code }

// enter follows the room's link in a new tab, and waits for a seat.
func (r room) enter(name string) *tab {
	r.t.Helper()
	p := open(r.t, r.link())
	p.enterAs(name)
	p.wait(`state.room && (shown("#room") || shown("#hud"))`)
	return p
}

// extra is a person with a socket and no page, which costs far less than a tab.
type extra struct {
	gws.BuiltinEventHandler
	t      *testing.T
	socket *gws.Conn
	// answered gets the first message.
	answered chan string
}

// seat logs an extra in. Extras of one name have one device.
func (r room) seat(name string) *extra {
	r.t.Helper()
	e, answer := r.login(name, "")
	if !strings.Contains(answer, `"token"`) {
		r.t.Fatalf("%s got no seat: %s", name, answer)
	}
	return e
}

// login sends one, with more fields in JSON after a comma, and returns the first answer.
func (r room) login(name, fields string) (*extra, string) {
	r.t.Helper()
	e := &extra{t: r.t, answered: make(chan string, 1)}
	address := strings.Replace(r.server.url, "http", "ws", 1) + "/socket?room=" + r.code
	var err error
	if e.socket, _, err = gws.NewClient(e, &gws.ClientOption{Addr: address}); err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(e.drop)
	go e.socket.ReadLoop()
	e.send(`{"type":"login","name":%q,"device":%[1]q%s}`, name, fields)
	return e, <-e.answered
}

func (e *extra) OnMessage(_ *gws.Conn, message *gws.Message) {
	e.answer(message.Data.String())
	message.Close()
}

func (e *extra) OnPing(socket *gws.Conn, payload []byte) { socket.WritePong(payload) }

func (e *extra) OnClose(_ *gws.Conn, err error) { e.answer(err.Error()) }

func (e *extra) answer(text string) {
	select {
	case e.answered <- text:
	default:
	}
}

func (e *extra) send(format string, args ...any) {
	e.t.Helper()
	if err := e.socket.WriteString(fmt.Sprintf(format, args...)); err != nil {
		e.t.Fatal(err)
	}
}

// drop ends the connection without giving up the seat.
func (e *extra) drop() { e.socket.NetConn().Close() }

// member selects the nth person or bot in the room's list, from 1.
func member(n int) string { return fmt.Sprintf("#members li:nth-child(%d) button", n) }
