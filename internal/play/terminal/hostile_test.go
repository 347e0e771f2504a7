package terminal

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"unicode"

	"github.com/coder/websocket"
)

// nasty is JSON for text that would set the title, clear the screen and run backward.
const nasty = `\u001b]0;x\u0007\u009b2J\r\n\u202e`

// liar is a server that does not clean what it sends. It answers each login with the frames of
// one script, and then closes as a restarting server does if there is another.
func liar(t *testing.T, scripts ...[]string) string {
	next := make(chan []string, len(scripts))
	for _, script := range scripts {
		next <- script
	}
	s := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		socket, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		defer socket.CloseNow()
		_, login, err := socket.Read(t.Context())
		if len(next) < len(scripts) && !strings.Contains(string(login), `"token":"secret"`) {
			t.Errorf("logged in again with %s", login)
		}
		for _, frame := range <-next {
			socket.Write(t.Context(), websocket.MessageText, []byte(strings.ReplaceAll(frame, "NASTY", nasty)))
		}
		if len(next) > 0 {
			socket.Close(websocket.StatusServiceRestart, "")
		}
		for err == nil {
			_, _, err = socket.Read(t.Context())
		}
	}))
	t.Cleanup(s.Close)
	return "ws://" + s.Listener.Addr().String()
}

var liarsLobby = []string{
	`{"type":"login","player":{"id":"me"},"token":"secret"}`,
	`{"type":"gameSettings","gameSettings":{"arenaSize":1000,"mode":"NASTY"}}`,
	`{"type":"room","code":"NASTY","mode":"NASTY","phase":"lobby","members":[
		{"id":"me","name":"NASTYEve","color":"NASTY","connected":true},
		{"id":"wide","name":"漢字漢字漢字漢字漢字漢字漢字漢字漢字","color":"#ff0000","connected":true},
		{"id":"odd","name":"\u0301👨\u200d👩\u200d👧\u2e3b","color":"#-12345","connected":true}]}`,
	`{"type":"chat","name":"NASTY","color":"red","text":"NASTYhello"}`,
	`{"type":"notice","code":"announcement","text":"NASTYnews"}`,
	`{"type":"error","code":"not_now","message":"NASTYwait"}`,
}

func unprintable(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Cf) }

func TestServersWordsCannotControlTheTerminalOrShiftAColumn(t *testing.T) {
	t.Parallel()
	shot := play(t, Options{URL: liar(t, liarsLobby)}).sees("]0;x2JEve", "]0;x2Jhello", "]0;x2Jwait", "]0;x2Jnews", "漢")
	starts := map[int]int{} // of the ready marks, by column
	for i, cell := range shot.cells {
		if glyph := string(cell.Runes); strings.ContainsFunc(glyph, unprintable) {
			t.Errorf("cell %d is %q", i, glyph)
		} else if glyph == "n" && string(shot.cells[i+1].Runes) == "o" && string(shot.cells[i+2].Runes) == "t" {
			starts[i%shot.columns]++
		}
	}
	if len(starts) != 1 || strings.Count(shot.text, "not ready") != 3 {
		t.Errorf("the marks start in columns %v:\n%s", starts, shot.text)
	}
}

func TestRefusalAfterARestartIsCleaned(t *testing.T) {
	t.Parallel()
	full := []string{`{"type":"error","code":"server_full","message":"Later."}`}
	gone := []string{`{"type":"error","code":"room_not_found","message":"NASTYGone."}`}
	if got := play(t, Options{URL: liar(t, liarsLobby, full, gone)}).ended(); got != "]0;x2JGone." {
		t.Errorf("got %q", got)
	}
}
