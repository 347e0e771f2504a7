package transport_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"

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

// A league keeps the places of each match, and the standings of the evening.
func ExampleResults() {
	ended := make(chan transport.Results, 1)
	game, err := transport.NewServer(transport.Config{Seed: new(uint64(1)), Hooks: transport.Hooks{
		MatchEnded: func(_ *transport.Room, results transport.Results) { ended <- results },
	}})
	if err != nil {
		panic(err)
	}
	web := httptest.NewServer(game)
	defer web.Close()
	defer game.Shutdown(context.Background())
	playTeamMatch(web.URL)

	results := <-ended
	fmt.Println("Team", results.WinnerTeam, "won")
	for _, line := range results.Places {
		fmt.Printf("%d. %s of team %d, points: %d\n", line.Place, line.Name, line.Team, line.Points)
	}
	leader := results.Standings[0]
	fmt.Println(leader.Name, "has won", leader.Wins, "of", leader.Matches)
	// Output:
	// Team 1 won
	// 1. Ada of team 1, points: 1
	// 2. Bob of team 2, points: 0
	// Ada has won 1 of 1
}

// playTeamMatch stands in for a laptop on which Ada and Bob play one round, and Bob heads for the border.
func playTeamMatch(url string) {
	response, err := http.Post(url+"/api/rooms", "application/json", strings.NewReader(`{"teams":2,"rounds":1}`))
	if err != nil {
		panic(err)
	}
	defer response.Body.Close()
	var room struct{ Code, Phase string }
	json.NewDecoder(response.Body).Decode(&room)

	ctx := context.Background()
	socket, _, err := websocket.Dial(ctx, url+"/socket?room="+room.Code, nil)
	if err != nil {
		panic(err)
	}
	defer socket.CloseNow()
	send := func(message string) { socket.Write(ctx, websocket.MessageText, []byte(message)) }
	await := func(phase string) {
		for room.Phase != phase {
			if err := wsjson.Read(ctx, socket, &room); err != nil {
				panic(err)
			}
		}
	}
	send(`{"type":"login","name":"Ada"}`)
	send(`{"type":"seat","name":"Bob"}`)
	send(`{"type":"start"}`)
	await("countdown")
	send(`{"type":"update","seat":1,"player":{"angle":3.14}}`)
	await("matchOver")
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
