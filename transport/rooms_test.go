package transport

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"runtime"
	"strings"
	"testing"
	"time"

	"tronio/internal/net/invite"
	"tronio/internal/wire"
)

// trusting lets a test choose its address with X-Forwarded-For.
var trusting = Config{TrustedProxies: []string{"192.0.2.1"}}

const forwardedFor = "X-Forwarded-For"

// call makes an API request and decodes the answer.
func call[T any](s *site, method, target, body string, headers ...string) (answer T, status int) {
	s.t.Helper()
	if strings.HasPrefix(target, "/") {
		target = "http://game.test" + target
	}
	r, _ := http.NewRequest(method, target, strings.NewReader(body))
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	response, err := s.http().Do(r)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	if text, _ := io.ReadAll(response.Body); json.Unmarshal(text, &answer) != nil {
		s.t.Fatalf("%s %s: %d %s", method, target, response.StatusCode, text)
	}
	return answer, response.StatusCode
}

func (s *site) create(settings string, headers ...string) string {
	s.t.Helper()
	answer, status := call[message](s, http.MethodPost, "/api/rooms", settings, headers...)
	if status != http.StatusCreated {
		s.t.Fatalf("%s: %d %+v", settings, status, answer)
	}
	return answer.Code
}

func (s *site) knock(code, fields string, headers ...string) *peer {
	return s.open("/socket?room="+url.QueryEscape(code), headers...).listen().send(`{"type":"login",%s}`, fields)
}

func (s *site) enter(code, fields string) *peer {
	s.t.Helper()
	p := s.knock(code, fields)
	p.login = p.await("login")
	return p
}

func (p *peer) awaitPhase(phase string) (m message) {
	p.t.Helper()
	for m.Phase != phase {
		m = p.await("room")
	}
	return m
}

func TestWrongRoomSettingIsNamed(t *testing.T) {
	onPipes(t, Config{}, func(t *testing.T, s *site) {
		for body, want := range map[string]string{
			`{"mode":"chess"}`: "mode", `{"maxPlayers":33}`: "maxPlayers", `{"maxPlayers":1}`: "maxPlayers", `{"bots":8}`: "bots",
			`{"botLevel":"god"}`: "botLevel", `{"rounds":0}`: "rounds", `{"arenaSize":4001}`: "arenaSize", `{"public":"yes"}`: "public",
			`{"seats":4}`: "seats", `{`: "JSON", strings.Repeat(" ", 5000): "4096",
		} {
			if got, status := call[message](s, http.MethodPost, "/api/rooms", body); status != 400 || got.Code != "bad_request" || !strings.Contains(got.Message, want) {
				t.Errorf("%.30s: %d %+v", body, status, got)
			}
		}
		if _, status := call[message](s, http.MethodPost, "/api/rooms", "", "Origin", "https://elsewhere.test"); status != 403 || s.roomCount() > 0 {
			t.Errorf("from another origin: %d, with %d rooms made", status, s.roomCount())
		}
	})
}

func TestUnknownAPIPathOrMethodGetsAJSONError(t *testing.T) {
	onPipes(t, Config{}, func(t *testing.T, s *site) {
		for route, want := range map[string]string{
			"GET /api/": "404 not_found", "GET /api/rooms/": "404 not_found", "POST /api/room": "404 not_found",
			"GET /api/rooms/ABCDE/x": "404 not_found", "GET /api/rooms/ABCDE": "404 room_not_found",
			"POST /api%2Frooms":                "404 not_found",
			"PUT /api/rooms":                   "405 method_not_allowed GET, HEAD, POST, OPTIONS",
			"DELETE /api/rooms/ABCDE":          "405 method_not_allowed GET, HEAD, OPTIONS",
			"POST /api/rooms/ABCDE/invitation": "405 method_not_allowed GET, HEAD, OPTIONS",
		} {
			method, path, _ := strings.Cut(route, " ")
			w := httptest.NewRecorder()
			s.ServeHTTP(w, httptest.NewRequest(method, path, nil))
			var m message
			json.Unmarshal(w.Body.Bytes(), &m)
			if got := fmt.Sprintf("%d %s %s", w.Code, m.Code, w.Header().Get("Allow")); strings.TrimSpace(got) != want || m.Message == "" {
				t.Errorf("%s: %s, with %s", route, got, w.Body)
			}
		}
	})
}

func TestCodeIsFoundHoweverItIsTyped(t *testing.T) {
	onPipes(t, Config{}, func(t *testing.T, s *site) {
		code := s.create("")
		wide := strings.Map(func(r rune) rune { return r + 0xfee0 }, code)
		for _, typed := range []string{strings.ToLower(code), " " + code[:2] + "-" + code[2:] + "\r\n", "\ufeff" + code[:3] + "\u00a0\u2013" + code[3:], wide} {
			summary, _ := call[wire.Summary](s, http.MethodGet, "/api/rooms/"+url.PathEscape(typed), "")
			if m := s.enter(typed, `"name":"a"`).await("room"); m.Code != code || summary.Code != code {
				t.Errorf("%q found %q and %q", typed, m.Code, summary.Code)
			}
		}
		arena := s.join(`"name":"a"`)
		if s.knock(arena.roomName(), `"name":"a"`).await("error").Code != "room_not_found" {
			t.Error("an arena's name works as a code")
		}
		if guest := s.enter(code, `"token":"`+arena.login.Token+`"`); guest.roomName() != code {
			t.Error("a token from elsewhere led out of the room that was asked for")
		}
	})
}

func TestListHasOpenPublicRoomsWithPeopleFullestFirst(t *testing.T) {
	onPipes(t, Config{}, func(t *testing.T, s *site) {
		const public = `{"public":true}`
		small, big := s.create(public), s.create(public)
		s.create(public)
		for _, code := range []string{small, big, big, s.create(""), s.create(`{"public":true,"locked":true}`)} {
			s.enter(code, `"name":"Ada"`)
		}
		list, _ := call[[]wire.Summary](s, http.MethodGet, "/api/rooms", "")
		want := wire.Summary{Code: big, Mode: "party", Phase: "lobby", Host: "Ada", Players: 2, MaxPlayers: 8}
		if len(list) != 2 || list[0] != want || list[1].Code != small {
			t.Errorf("list: %+v", list)
		}
	})
}

func TestQuickMatchFillsARoomBeforeOpeningAnother(t *testing.T) {
	onPipes(t, Config{}, func(t *testing.T, s *site) {
		quick := func(fields string) *peer {
			p := s.open("/socket?quick=1").listen().send(`{"type":"login",%s}`, fields)
			p.login = p.await("login")
			return p
		}
		first := quick(`"name":"a"`)
		for i := 1; i < 9; i++ {
			if same := quick(`"name":"a"`).roomName() == first.roomName(); same != (i < 8) {
				t.Errorf("player %d is in the first room: %v", i, same)
			}
		}
		ninth := quick(`"name":"a"`)
		if m := ninth.awaitPhase("countdown"); len(m.Members) != 8 || quick(`"name":"a"`).roomName() == ninth.roomName() {
			t.Errorf("a newcomer was sent into a match, or it has %d members", len(m.Members))
		}
		if again := quick(`"token":"` + first.login.Token + `"`); again.login.Player.ID != first.login.Player.ID {
			t.Error("a token did not find its quick match")
		}
	})
}

func TestCreatingAndGuessingAreLimitedByAddress(t *testing.T) {
	onPipes(t, trusting, func(t *testing.T, s *site) {
		var code string
		for range 10 {
			code = s.create("")
		}
		seated := s.enter(code, `"name":"a"`)
		if got, status := call[message](s, http.MethodPost, "/api/rooms", ""); status != 429 || got.Code != "rate_limited" {
			t.Errorf("the eleventh room: %d %+v", status, got)
		}
		for range 10 {
			if s.status("/api/rooms/ZZZZZ") != 404 || s.knock("ZZZZZ", `"name":"a"`).await("error").Code != "room_not_found" {
				t.Fatal("refused within the burst")
			}
		}
		if s.status("/api/rooms/"+code) != 429 || s.knock(code, `"name":"a"`).await("error").Code != "rate_limited" {
			t.Error("guessing goes on")
		}
		s.enter(code, `"token":"`+seated.login.Token+`"`)
		s.knock(s.create("", forwardedFor, "198.51.100.1"), `"name":"a"`, forwardedFor, "198.51.100.1").await("login")
		time.Sleep(6 * time.Second)
		s.enter(s.create(""), `"name":"a"`)
	})
}

func TestThousandAbandonedRoomsLeaveNothingBehind(t *testing.T) {
	config := trusting
	config.Hooks.RoomDisposed = func(*Room) {}
	onPipes(t, config, func(t *testing.T, s *site) {
		wave := func(rooms int) {
			for i := range rooms {
				code := s.create(`{"bots":3}`, forwardedFor, "127.0.0.1")
				if i%50 == 0 {
					p := s.enter(code, `"name":"a"`).send(`{"type":"start"}`)
					p.awaitPhase("countdown")
					p.ws.CloseNow()
					p.closeCode()
					p.inbox = nil
				}
			}
		}
		wave(1)
		time.Sleep(121 * time.Second)
		goroutines, heap := runtime.NumGoroutine(), liveHeap()

		wave(usualMaxRooms)
		if got, status := call[message](s, http.MethodPost, "/api/rooms", ""); status != 429 || got.Code != "server_full" {
			t.Errorf("one room too many: %d %+v", status, got)
		}
		full := liveHeap() - heap
		player := s.join(`"name":"the arenas are still open"`)
		player.ws.CloseNow()
		time.Sleep(110 * time.Second)
		if s.roomCount() != usualMaxRooms {
			t.Errorf("%d rooms are left before two minutes", s.roomCount())
		}
		time.Sleep(12 * time.Second)
		// The runtime keeps the records of ended goroutines, about 1 MB for these.
		left := liveHeap() - heap
		t.Logf("%d KB for the rooms, %d KB afterwards", full>>10, left>>10)
		if s.roomCount() > 0 || runtime.NumGoroutine() > goroutines || left > 3<<20 {
			t.Errorf("%d rooms, and %d goroutines after %d", s.roomCount(), runtime.NumGoroutine(), goroutines)
		}
	})
}

func TestInvitationLeadsToAnAddressThatFriendsCanOpen(t *testing.T) {
	const lan = "http://192.0.2.7:8080"
	for _, c := range []struct{ public, lan, host, from, page, want string }{
		{"", lan, "localhost:8080", "127.0.0.1", "http://localhost:8080/?room=X", lan + "/"},
		{"https://example.org/tron", lan, "localhost:8080", "127.0.0.1", "http://localhost:8080/", "https://example.org/tron/"},
		{"", lan, "game.test", "198.51.100.1", "https://user:pw@game.test/games/tron/index.html#x", "https://game.test/games/tron/"},
		{"", lan, "localhost", "198.51.100.1", "http://localhost/", "http://localhost/"},
		{"", "", "[::1]:80", "::1", "http://[::1]:80", "http://[::1]:80/"},
		{"", lan, "game.test", "198.51.100.1", "javascript:alert(1)", ""},
	} {
		config := trusting
		config.PublicURL, config.LANURL = c.public, c.lan
		onPipes(t, config, func(t *testing.T, s *site) {
			code := s.create("")
			got, status := call[invite.Invitation](s, http.MethodGet, "http://"+c.host+"/api/rooms/"+code+"/invitation?page="+url.QueryEscape(c.page), "", forwardedFor, c.from)
			if c.want == "" && status == 400 {
				return
			}
			local := strings.Contains(c.want, "localhost") || strings.Contains(c.want, "::1")
			if got.Link != c.want+"?room="+code || got.Local != local || len(got.QR) != len(got.QR[0]) || !strings.HasPrefix(got.QR[2], "10111010") {
				t.Errorf("%+v: %d %+v", c, status, got)
			}
		})
	}
}
