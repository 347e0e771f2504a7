package dial

import (
	"bytes"
	"crypto/tls"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/coder/websocket"
	"github.com/lxzan/gws"

	"tronio/internal/wire"
	"tronio/systems/builtin"
)

func TestSocketURLTakesWhatPeopleType(t *testing.T) {
	for typed, want := range map[string]string{
		"ws://127.0.0.1:8080/socket":         "ws://127.0.0.1:8080/socket",
		" localhost:8080\r\n":                "ws://localhost:8080/socket",
		"HTTP://[::1]:80/":                   "ws://[::1]:80/socket",
		"https://game.test/tron/?room=AB#ok": "wss://game.test/tron/socket?room=AB",
		"<https://game.test/index.html>.":    "wss://game.test/socket",
		"":                                   "",
		":8080":                              "",
		"ftp://game.test":                    "",
		"ws://a b":                           "",
	} {
		if got, err := SocketURL(typed); got != want || (err == nil) != (want != "") {
			t.Errorf("%q: %q, %v; want %q", typed, got, err, want)
		}
	}
}

func TestGameUnderTLSAsksForNoPlainDatagrams(t *testing.T) {
	for scheme, start := range map[string]func(http.Handler) *httptest.Server{"ws": httptest.NewServer, "wss": httptest.NewTLSServer} {
		sent := make(chan []byte, 1)
		web := start(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			ws, _ := websocket.Accept(w, r, nil)
			defer ws.CloseNow()
			ws.Write(r.Context(), websocket.MessageText, []byte(`{"type":"login","player":{"id":"a"}}`))
			ws.Write(r.Context(), websocket.MessageText, []byte(`{"type":"gameSettings","gameSettings":{"arenaSize":1000}}`))
			ws.Write(r.Context(), websocket.MessageText, []byte(`{"type":"pong"}`))
			_, first, _ := ws.Read(r.Context())
			sent <- first
		}))
		client := &Client{}
		var err error
		client.ws, _, err = gws.NewClient(client, &gws.ClientOption{
			Addr: scheme + "://" + web.Listener.Addr().String(), TlsConfig: &tls.Config{InsecureSkipVerify: true},
		})
		if err != nil {
			t.Fatal(err)
		}
		answerPong := func(message wire.Message) {
			if _, isPong := message.(*wire.Pong); isPong {
				client.Send(wire.Request{Kind: wire.KindRespawn})
			}
		}
		NewGame(client, true, Observer{Message: answerPong}).Run()
		web.Close()
		first := <-sent
		if asked := bytes.Contains(first, []byte("datagrams")); asked != (scheme == "ws") {
			t.Errorf("%s: it sent %s", scheme, first)
		}
	}
}

func TestModesComeFromBesideTheSocketAndAreChecked(t *testing.T) {
	described, err := json.Marshal(wire.DescribeModes(builtin.Modes()))
	if err != nil {
		t.Fatal(err)
	}
	for body, want := range map[string]int{string(described): len(builtin.Modes()), `[{}]`: 0, `[{"name":"no word"}]`: 0, `<html>`: 0} {
		web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.RequestURI == "/tron/api/modes" {
				w.Write([]byte(body))
			}
		}))
		modes, err := Modes(t.Context(), "ws://"+web.Listener.Addr().String()+"/tron/socket?room=AB")
		web.Close()
		if len(modes) != want || (err == nil) != (want > 0) {
			t.Errorf("%.30s: %d modes, %v", body, len(modes), err)
		}
	}
}
