//go:build unix

package clustertest

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"tronio/internal/operator"
	"tronio/internal/wire"
)

const consoleToken, gamePassword = "the-token-of-the-console", "sesame"

// operatedNode has a console and a password.
type operatedNode struct {
	*node
	rig     *rig
	console string
}

func (r *rig) startOperatedNode(flags ...string) *operatedNode {
	usual := []string{"--admin=127.0.0.1:0", "--admin-token=" + consoleToken, "--password=" + gamePassword}
	n := &operatedNode{node: r.startNode(append(usual, flags...)...), rig: r}
	logged := regexp.MustCompile(`metrics" url=(\S+)\n`)
	r.eventually("the console's address is logged", func() bool { return logged.MatchString(n.log.String()) })
	n.console = logged.FindStringSubmatch(n.log.String())[1]
	return n
}

// call makes a request with the token and the password, which must succeed.
func (n *operatedNode) call(method, url, body string, into any) {
	n.rig.Helper()
	request, _ := http.NewRequest(method, url, strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer "+consoleToken)
	request.Header.Set(wire.PasswordHeader, gamePassword)
	response, err := (&http.Client{Timeout: patience}).Do(request)
	if err != nil {
		n.rig.Fatal(err)
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		n.rig.Fatalf("%s %s: %s", method, url, response.Status)
	}
	json.NewDecoder(response.Body).Decode(into)
}

func (n *operatedNode) overview() (view operator.Overview) {
	n.call(http.MethodGet, n.console+"/api/overview", "", &view)
	return view
}

// visit is one socket, which does not come back by itself.
type visit struct {
	rig *rig
	ws  *websocket.Conn
}

type heard struct {
	Type, Code, Token string
	Player            struct{ ID string }
}

func (r *rig) visit(url string) visit {
	r.Helper()
	ws, _, err := websocket.Dial(r.Context(), url, nil)
	if err != nil {
		r.Fatal(err)
	}
	r.Cleanup(func() { ws.CloseNow() })
	return visit{r, ws}
}

func (n *operatedNode) login(code, device, token string) visit {
	v := n.rig.visit(n.url + "/socket?room=" + code)
	wsjson.Write(n.rig.Context(), v.ws, map[string]string{"type": "login", "device": device, "token": token, "password": gamePassword})
	return v
}

// await returns the next message of a type, or the next error with a code. Any other error fails the test.
func (v visit) await(what string) heard {
	v.rig.Helper()
	ctx, cancel := context.WithTimeout(v.rig.Context(), patience)
	defer cancel()
	for {
		var m heard
		err := wsjson.Read(ctx, v.ws, &m)
		if m.Type == what || m.Code == what {
			return m
		}
		if err != nil || m.Type == wire.TypeError {
			v.rig.Fatalf("waiting for %s: %v %s", what, err, m.Code)
		}
	}
}

func TestConsoleOfOneNodeActsOnTheOthers(t *testing.T) {
	t.Parallel()
	r := newRig(t, 0)
	a := r.startOperatedNode()
	var room struct{ Code string }
	a.call(http.MethodPost, a.url+"/api/rooms", "", &room)
	b := r.startOperatedNode()
	r.eventually("the nodes know each other", func() bool { return len(a.overview().Nodes) == 2 && len(b.overview().Nodes) == 2 })

	ada := a.login(room.Code, "ada", "")
	seat := ada.await(wire.TypeLogin)
	troll := b.login(room.Code, "troll", "")
	trollID := troll.await(wire.TypeLogin).Player.ID
	rooms := b.overview().Rooms
	if len(rooms) != 1 || len(rooms[0].People) != 2 || rooms[0].People[1].ID != trollID {
		t.Fatalf("the other node lists %+v", rooms)
	}

	var ticket struct{ Socket string }
	b.call(http.MethodPost, b.console+"/api/rooms/"+room.Code+"/watch", "", &ticket)
	watcher := r.visit(b.console + "/" + ticket.Socket)
	watcher.await(wire.TypeUpdate)
	b.call(http.MethodPost, b.console+"/api/announcements", `{"text":"Hello"}`, nil)
	ada.await(wire.NoticeAnnouncement)

	b.call(http.MethodPost, b.console+"/api/bans", fmt.Sprintf(`{"player":%q}`, trollID), nil)
	a.login(room.Code, "troll", "").await(wire.Banned)
	troll.await(wire.Banned)

	b.call(http.MethodPost, b.console+"/api/nodes/"+rooms[0].Node+"/drain", "", nil)
	ada.await(wire.TypeMoved)
	ada = b.login(room.Code, "ada", seat.Token)
	if ada.await(wire.TypeLogin).Player.ID != seat.Player.ID || a.ask(http.MethodGet, "/readyz", "", nil) != http.StatusServiceUnavailable {
		t.Error("the drain has cost a seat, or has left the node ready")
	}
	a.login(room.Code, "newcomer", "").await(wire.TypeLogin)
	if moved := a.overview().Rooms; len(moved) != 1 || moved[0].Node == rooms[0].Node || len(moved[0].People) != 2 {
		t.Errorf("after the drain the rooms are %+v", moved)
	}

	a.call(http.MethodPost, a.console+"/api/rooms/"+room.Code+"/close", "", nil)
	ada.await(wire.RoomClosed)
	late := r.startOperatedNode()
	late.login(room.Code, "troll", "").await(wire.Banned)
	late.login(room.Code, "ada", seat.Token).await(wire.RoomNotFound)
}
