package dial

import "testing"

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
