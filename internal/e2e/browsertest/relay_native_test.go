package browsertest

import (
	"strings"
	"testing"

	"tronio/client"
	"tronio/internal/net/dial"
	"tronio/internal/wire"
)

// joinNatively seats a person who runs the game in Go, which costs far less than a tab.
// The function hear gets each message, and must not call the game.
func (s *server) joinNatively(t testing.TB, code, name string, hear func(wire.Message)) *dial.Game {
	t.Helper()
	connection, err := dial.Dial(t.Context(), strings.Replace(s.url, "http", "ws", 1)+"/socket?room="+code)
	if err != nil {
		t.Fatal(err)
	}
	game := dial.NewGame(connection, false, dial.Observer{Message: hear})
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		game.Run()
	}()
	t.Cleanup(func() {
		connection.Close()
		<-ended
	})

	if err := game.Send(wire.Request{Kind: wire.KindLogin, Name: name, Simulation: client.SimBuild()}); err != nil {
		t.Fatal(err)
	}
	return game
}

// native is joinNatively for a person who never steers.
func (r room) native(name string) {
	r.t.Helper()
	r.server.joinNatively(r.t, r.code, name, func(wire.Message) {})
}
