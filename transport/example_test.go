package transport_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"tronio/transport"
)

// The game beside a site's own routes.
func ExampleServer() {
	game, err := transport.NewServer(transport.Config{Bots: 3})
	if err != nil {
		panic(err)
	}
	defer game.Shutdown(context.Background())
	mux := http.NewServeMux()
	mux.Handle("/games/tron/", http.StripPrefix("/games/tron", game))
	web := httptest.NewServer(mux) // or http.ListenAndServe(":8080", mux)
	defer web.Close()

	page, err := http.Get(web.URL + "/games/tron/")
	if err != nil {
		panic(err)
	}
	defer page.Body.Close()
	fmt.Println(page.Status, page.Header.Get("Content-Type"))
	// Output: 200 OK text/html; charset=utf-8
}

// A program of your own mounts the game under a path, greets each player, keeps
// matches closed to late joiners, and records the results.
func ExampleHooks() {
	game, err := transport.NewServer(transport.Config{Hooks: transport.Hooks{
		PlayerJoined: func(room *transport.Room, player transport.Player) {
			fmt.Println(player.Name, "joined; players:", len(room.Players()))
			room.Send("greeting", "Welcome, "+player.Name+"!")
		},
		AllowLateJoin: func(context.Context, *transport.Room, transport.Newcomer) error {
			return errors.New("this match has started; come back for the next")
		},
		MatchEnded: func(room *transport.Room, results transport.Results) {
			fmt.Println(room.Code(), "was won by", results.WinnerID)
		},
		PlayerLeft: func(_ *transport.Room, player transport.Player, why transport.LeaveReason) {
			fmt.Println(player.Name, "left:", why)
		},
	}})
	if err != nil {
		panic(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/games/tron/", http.StripPrefix("/games/tron", game))
	web := httptest.NewServer(mux) // or http.ListenAndServe(":8080", mux)
	defer web.Close()

	visit(web.URL+"/games/tron/socket", "Ada")
	game.Shutdown(context.Background())
	// Output:
	// Ada joined; players: 1
	// Ada was told: Welcome, Ada!
	// Ada left: closed
}

// visit stands in for a browser: it logs in, and waits for an event.
func visit(url, name string) {
	ctx := context.Background()
	socket, _, err := websocket.Dial(ctx, url, nil)
	if err != nil {
		panic(err)
	}
	defer socket.CloseNow()
	wsjson.Write(ctx, socket, map[string]string{"type": "login", "name": name})
	var message struct{ Type, Data string }
	for err == nil && message.Type != "event" {
		err = wsjson.Read(ctx, socket, &message)
	}
	fmt.Println(name, "was told:", message.Data)
}
