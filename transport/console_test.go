package transport

import (
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"tronio/internal/operator"
)

const consoleToken = "the-token-of-the-console"

// desk is a game on real sockets, and its console under a prefix on a listener of its own. The game's
// clients choose their addresses with X-Forwarded-For.
type desk struct {
	*site
	web *httptest.Server
	log *lockedLog
}

func newDesk(t *testing.T, config Config) *desk {
	t.Helper()
	log := new(lockedLog)
	config.Logger = slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	config.TrustedProxies = []string{"127.0.0.1"}
	s := onSockets(t, config)
	console, err := s.Console(ConsoleConfig{Token: consoleToken + "\n", Hosts: []string{"Console.test:6060"}})
	if err != nil {
		t.Fatal(err)
	}
	web := httptest.NewServer(http.StripPrefix("/console", console))
	t.Cleanup(web.Close)
	return &desk{s, web, log}
}

// request sends the token, unless the headers have another. It decodes a JSON answer, if it is asked to.
func (d *desk) request(line, body string, into any, headers ...string) (status int, header http.Header) {
	d.t.Helper()
	method, path, _ := strings.Cut(line, " ")
	r, _ := http.NewRequest(method, d.web.URL+"/console"+path, strings.NewReader(body))
	r.Header.Set("Authorization", "Bearer "+consoleToken)
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	r.Host = r.Header.Get("Host")
	response, err := d.web.Client().Do(r)
	if err != nil {
		d.t.Fatal(err)
	}
	defer response.Body.Close()
	if into != nil && json.NewDecoder(response.Body).Decode(into) != nil {
		d.t.Fatalf("%s answered %d, and not in JSON", line, response.StatusCode)
	}
	return response.StatusCode, response.Header
}

// answer is any of the console's answers to an act.
type answer struct{ ID, Code, Message, Socket, Device, Address, Until string }

// act makes a request that must succeed.
func (d *desk) act(line, format string, args ...any) (got answer) {
	d.t.Helper()
	if status, _ := d.request(line, fmt.Sprintf(format, args...), &got); status/100 != 2 {
		d.t.Fatalf("%s: %d %s", line, status, got.Message)
	}
	return got
}

func (d *desk) refuses(code, line, format string, args ...any) {
	d.t.Helper()
	var got answer
	body := fmt.Sprintf(format, args...)
	d.request(line, body, &got)
	if got.Code != code {
		d.t.Errorf("%s %.80s got %q (%s), want %s", line, body, got.Code, got.Message, code)
	}
}

func (d *desk) overview() (view operator.Overview) {
	d.t.Helper()
	d.request("GET /api/overview", "", &view)
	return view
}

func (d *desk) people() map[string]operator.Person {
	d.t.Helper()
	byID := map[string]operator.Person{}
	for _, room := range d.overview().Rooms {
		for _, p := range room.People {
			byID[p.ID] = p
		}
	}
	return byID
}

// dialWatch returns nil and the status if the socket is refused.
func (d *desk) dialWatch(path string, header http.Header) (*peer, int) {
	ws, response, err := websocket.Dial(d.t.Context(), d.web.URL+"/console/"+path, &websocket.DialOptions{HTTPClient: d.web.Client(), HTTPHeader: header})
	if err != nil {
		return nil, response.StatusCode
	}
	ws.SetReadLimit(-1)
	d.t.Cleanup(func() { ws.CloseNow() })
	return (&peer{t: d.t, ws: ws}).listen(), response.StatusCode
}

func (d *desk) watch(room string) *peer {
	d.t.Helper()
	p, status := d.dialWatch(d.act("POST /api/rooms/"+room+"/watch", "").Socket, nil)
	if p == nil {
		d.t.Fatalf("the socket to watch %s got %d", room, status)
	}
	return p
}

// isSentAway checks that a peer's next error has a code and some words, and that its socket then closes.
func (p *peer) isSentAway(code, words string) {
	p.t.Helper()
	got := p.await("error")
	if got.Code != code || !strings.Contains(got.Message, words) || p.closeCode() != 1000 {
		p.t.Errorf("got %s %q and then %v, want %s %q and 1000", got.Code, got.Message, p.err, code, words)
	}
}

func TestEveryRouteOfTheConsoleNeedsItsToken(t *testing.T) {
	d := newDesk(t, Config{})
	code := d.create("")
	node := d.overview().Nodes[0].ID
	for _, line := range []string{
		"GET /api/overview", "GET /api/bans", "POST /api/bans", "POST /api/mutes", "DELETE /api/bans/x", "POST /api/announcements",
		"POST /api/rooms/" + code + "/watch", "POST /api/rooms/" + code + "/kick", "POST /api/rooms/" + code + "/close",
		"POST /api/nodes/" + node + "/drain", "DELETE /api/nodes/" + node + "/drain", "GET /api/scores", "DELETE /api/scores/x",
		"GET /api/metrics", "POST /api/profile", "GET /api/other", "GET /api/overview?token=" + consoleToken,
	} {
		for _, shown := range []string{"", "Bearer ", "Bearer " + consoleToken[:23], "Bearer " + consoleToken + "s", "Basic " + consoleToken} {
			if status, _ := d.request(line, "", nil, "Authorization", shown); status != http.StatusUnauthorized {
				t.Errorf("%s with %q got %d", line, shown, status)
			}
		}
	}
	if d.roomCount() != 1 || d.status("/readyz") != http.StatusOK || d.log.count("operator") != 0 {
		t.Error("a request with no token had an effect")
	}
	if status := d.status("/api/overview"); status != http.StatusNotFound {
		t.Errorf("the game's own listener answers the console's route with %d", status)
	}

	for _, token := range []string{"", " ", "pässword", "two\nlines"} {
		_, err := d.Console(ConsoleConfig{Token: token})
		if wrong, ok := errors.AsType[*ConfigError](err); !ok || wrong.Field != "Token" {
			t.Errorf("the token %q got %v", token, err)
		}
	}
}

func TestConsoleRefusesOtherHostsOriginsAndFrames(t *testing.T) {
	d := newDesk(t, Config{})
	for _, c := range []struct {
		header, value string
		want          int
	}{
		{"Host", "LOCALHOST:7070", 200}, {"Host", "[::1]:6060", 200}, {"Host", "192.0.2.5", 200}, {"Host", "console.test", 200},
		{"Host", "rebound.test:6060", 403}, {"Host", "127.0.0.1.rebound.test", 403}, {"Host", "localhost.rebound.test", 403},
		{"Origin", d.web.URL, 200}, {"Origin", "https://other.test", 403}, {"Origin", "null", 403}, {"Origin", "http://127.0.0.1:1", 403},
		{"Sec-Fetch-Site", "same-origin", 200}, {"Sec-Fetch-Site", "same-site", 403}, {"Sec-Fetch-Site", "cross-site", 403},
	} {
		for _, line := range []string{"GET /", "GET /api/overview"} {
			status, header := d.request(line, "", nil, c.header, c.value)
			if status != c.want {
				t.Errorf("%s with %s %s got %d", line, c.header, c.value, status)
			}
			if header.Get("X-Frame-Options") != "DENY" || header.Get("Referrer-Policy") != "no-referrer" || header.Get("Access-Control-Allow-Origin") != "" {
				t.Errorf("%s has the headers %v", line, header)
			}
		}
	}
	if status, _ := d.request("GET /", "", nil, "Authorization", "", "Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document"); status != http.StatusOK {
		t.Errorf("a link to the page got %d", status)
	}
}

func TestTicketOpensOneSocketFromTheConsolesOwnPage(t *testing.T) {
	d := newDesk(t, Config{})
	path := d.act("POST /api/rooms/"+d.create("")+"/watch", "").Socket
	for _, c := range []struct {
		path, origin string
		want         int
	}{
		{"api/watch/" + consoleToken, d.web.URL, http.StatusNotFound},
		{path, "https://other.test", http.StatusForbidden},
		{path, d.web.URL, http.StatusSwitchingProtocols},
		{path, d.web.URL, http.StatusNotFound},
	} {
		if _, status := d.dialWatch(c.path, http.Header{"Origin": {c.origin}}); status != c.want {
			t.Errorf("%s from %s got %d, want %d", c.path, c.origin, status, c.want)
		}
	}
}

func TestConsoleRefusesBadInputAndDoesNothing(t *testing.T) {
	d := newDesk(t, Config{})
	code := d.create("")
	for _, body := range []string{
		``, `[]`, `{`, `{"address":"192.0.2.1"} more`, `{"address":"192.0.2.1","second":60}`, `{"address":"192.0.2.1","seconds":0}`,
		`{"address":"192.0.2.1","seconds":-5}`, `{"address":"192.0.2.1","seconds":"60"}`, `{"address":"192.0.2.1","seconds":1e18}`,
		`{"address":"192.0.2.1","seconds":9223372036854775807}`, `{"address":"0.0.0.0/0"}`, `{"address":"2001:db8::/32"}`, `{"address":" "}`,
		`{"address":"example.org"}`, `{"device":"Ada"}`, `{"player":"x","address":"192.0.2.1"}`, `{"address":"192.0.2.1","by":"device"}`,
		`{"address":"192.0.2.1","reason":"` + strings.Repeat("x", 201) + `"}`,
	} {
		d.refuses("bad_request", "POST /api/bans", "%s", body)
	}
	d.refuses("bad_request", "POST /api/announcements", `{"text":" \u200b"}`)
	d.refuses("bad_request", "POST /api/announcements", `{"text":%q}`, strings.Repeat("x", 301))
	d.refuses("bad_request", "POST /api/rooms/"+code+"/kick", ``)

	d.refuses("not_found", "POST /api/bans", `{"player":"x"}`)
	d.refuses("not_found", "POST /api/rooms/"+code+"/kick", `{"player":"x"}`)
	d.refuses("not_found", "POST /api/announcements", `{"text":"Hi","room":"22222"}`)
	for _, line := range []string{
		"POST /api/rooms/22222/close", "POST /api/rooms/arena-x/watch", "DELETE /api/bans/x", "DELETE /api/scores/x", "POST /api/nodes/x/drain",
		"GET /api/rooms/" + code + "/close",
	} {
		d.refuses("not_found", line, "")
	}
	if len(d.options.records.List("ban.")) != 0 || d.log.count("operator") != 0 {
		t.Error("a refused request had an effect")
	}
}
