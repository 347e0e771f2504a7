package terminal

import (
	"encoding/json"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"

	"tronio/internal/play/predict"
	"tronio/internal/wire"
	"tronio/internal/wire/datagram"
	"tronio/internal/wire/wirejson"
	"tronio/systems/knockout"
)

// event makes a key or a move of the mouse from two bytes. tcell is what reads them from a terminal.
func event(kind, value byte) tcell.Event {
	switch kind % 4 {
	case 0:
		return tcell.NewEventKey(tcell.KeyRune, rune(value)<<(kind/64*4), tcell.ModNone)
	case 1:
		return tcell.NewEventKey(tcell.Key(kind/4%2)*tcell.KeyRune+tcell.Key(value), 0, tcell.ModNone)
	}
	return tcell.NewEventMouse(int(int8(value)), int(kind/4%16), tcell.ButtonMask(kind/32), tcell.ModNone)
}

// FuzzScreen gives a client that is riding a server's messages, one to a line, and then
// a player's keys and clicks. All that it then shows and sends must be sound.
func FuzzScreen(f *testing.F) {
	me := wire.Full{Brief: wire.Brief{ID: "me", X: 100, Y: 200, State: wire.Alive}}
	start := []wire.Message{
		&wire.Login{Player: me}, &wire.Settings{Rules: rulesOf(f, gallery)}, &wire.Spawn{Player: me},
	}
	settings, err := json.Marshal(&wire.Settings{Type: "gameSettings", Rules: rulesOf(f, knockout.Mode)})
	if err != nil {
		f.Fatal(err)
	}
	onFoot := string(settings)
	for i, lines := range []string{
		`{"type":"room","phase":"lobby","hostId":"me","members":[{"id":"me","name":"漢字NASTY","color":"#ff0000"}]}`,
		`{"type":"room","phase":"matchOver","mode":"party","winnerId":"b","members":[{"id":"b","bot":true}]}` + "\n" + `{"type":"chat","text":"NASTY hello"}`,
		strings.NewReplacer("\n", "", "Bo", "NASTY", "Lounge", "NASTY").Replace(teamResult) + "\n" + `{"type":"notice","text":"NASTY"}`,
		`{"type":"room","phase":"countdown","endsTick":90}` + "\n" + `{"type":"event","data":"NASTY"}` + "\n" + `{"type":"pong","tick":3,"time":-1e300}`,
		`{"type":"gamePlayerDead","player":{"id":"me"},"killerId":"b"}` + "\n" + `{"type":"gameUpdate","players":[{"id":"me","state":"dead"}]}`,
		`{"type":"gameUpdate","tick":2,"edge":{"safe":9},"effects":[{"kind":"blast","radius":40}],"players":[{"id":"me","state":"alive","newSegments":[1,2,300,4],"powers":{"holds":"gun","chilledUntil":99,"grind":2}}]}`,
		`{"type":"gameItems","items":[{"id":1,"kind":"pond","size":1e9},{"id":2,"kind":"shot","fromX":1,"x":1e6},{"id":5,"kind":"yard","x":-900},{"id":6,"kind":"sign"},{"id":7,"kind":"beam"},{"id":3,"kind":"charge"},{"id":4,"kind":"gun"}]}`,
		`{"type":"gameSettings","gameSettings":{"arenaSize":900,"catalog":{"name":"a","rules":[{"name":"b","label":"\u202e","color":"#ffffff","help":"漢字"}]}}}`,
		onFoot + "\n" + `{"type":"gameUpdate","tick":2,"items":[{"id":1,"kind":"platform","x":1e9}],"players":[{"id":"me","state":"alive","powers":{"height":-9,"meter":1e9,"jabUntil":14}}]}`,
		`{"type":"notice","code":"announcement","text":"NASTY"}` + "\n" + `{"type":"highScore","today":-1,"week":112}` + "\n" + `{"type":"moved"}`,
		`{"type":"leaderboard","rank":7,"map":"9","leaders":[{"id":"b","name":"NASTY"}]}` + "\n" + `{"type":"gamePlayerSpawn","player":{"id":"b","name":"Bo","state":"alive"}}`,
		`{"type":"room","phase":"lobby","hostId":"me","members":[{"name":"No ID"}]}`,
		`{"type":"gameUpdate","players":[{"id":"me","state":"dead"}]}` + "\n" + `{"type":"leaderboard","leaders":[{"name":"No ID"}]}`,
	} {
		f.Add(uint8(255-i), strings.ReplaceAll(lines, "NASTY", nasty), []byte("\x00t\x00w\x01\x0d\x00+\x00g\x00c\x00v\x00y\x00 \x01\x09\x26\x09\x00x\x00l\x00i\x00o\x00s\x00d"+strings.Repeat("\x00?", i%4)))
	}
	f.Fuzz(func(t *testing.T, size uint8, lines string, presses []byte) {
		c := newClient(Options{})
		world := predict.New(json.Unmarshal)
		c.canvas.resize(int(size/16*6), int(size%16*2))
		hear := func(messages []wire.Message) {
			for _, message := range messages {
				c.news.take(message, time.Time{})
			}
		}
		world.Take(start, nil, 0)
		hear(start)
		for line := range strings.Lines(lines) {
			messages, _ := world.Read([]byte(line), false, 0)
			hear(messages)
		}
		c.lookAt(world, datagram.Status{}, 0, func(s *scene) {
			for ; len(presses) >= 2; presses = presses[2:] {
				switch e := event(presses[0], presses[1]).(type) {
				case *tcell.EventKey:
					c.key(s, e)
				case *tcell.EventMouse:
					c.mouse(s, e)
				}
			}
			c.frame(s)
		})
		for i, cell := range c.canvas.text {
			if cell.glyph == covered && (i%c.canvas.columns == 0 || c.canvas.text[i-1].glyph == covered) ||
				cell.glyph != covered && (!utf8.ValidString(cell.glyph) || strings.ContainsFunc(cell.glyph, unicode.IsControl)) {
				t.Fatalf("cell %d is %q", i, cell.glyph)
			}
		}
		for _, request := range c.outbox {
			if _, problem := wire.ParseRequest(wirejson.AppendRequest(nil, request), json.Unmarshal); problem != nil {
				t.Fatalf("it sent %+v: %v", request, problem)
			}
		}
	})
}
