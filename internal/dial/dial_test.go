package dial

import (
	"bytes"
	"crypto/tls"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/coder/websocket"
	"github.com/lxzan/gws"

	"tronio/internal/wire"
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
		NewGame(client, true, Observer{Message: func(wire.Message) { client.Send(wire.Request{Kind: wire.KindRespawn}) }}).Run()
		web.Close()
		first := <-sent
		if asked := bytes.Contains(first, []byte("datagrams")); asked != (scheme == "ws") {
			t.Errorf("%s: it sent %s", scheme, first)
		}
	}
}
