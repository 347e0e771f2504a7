package transport

import (
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"testing"
)

// It covers what is read from a request: codes, page addresses, origins and forwarded addresses.
func FuzzAnyRequestGetsAnAnswerInItsRoutesForm(f *testing.F) {
	server, err := NewServer(Config{TrustedProxies: []string{"127.0.0.1"}, AllowOrigins: []string{"https://friend.test"}, Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		f.Fatal(err)
	}
	defer server.Shutdown(context.Background())
	made := httptest.NewRecorder()
	server.ServeHTTP(made, httptest.NewRequest(http.MethodPost, "/api/rooms", nil))
	var room created
	json.Unmarshal(made.Body.Bytes(), &room)
	f.Add("/api/rooms/CODE/invitation?page=http%3A%2F%2Fgame.test%2Ftron%2F", "http://game.test:80", "")
	f.Add("/api/rooms/k7-qxm", "https://friend.test", "192.0.2.1, [2001:db8::1]:443")
	f.Add("/socket?room=CODE&quick=1&mode=snake", "null", "::ffff:192.0.2.1%eth0")
	f.Add("/src/../index.html", "", "127.0.0.1")
	f.Fuzz(func(t *testing.T, target, origin, forwarded string) {
		address, err := url.ParseRequestURI(strings.ReplaceAll(target, "CODE", room.Code))
		if err != nil {
			return
		}
		r := &http.Request{
			Method: http.MethodGet, URL: address, Host: "game.test", RemoteAddr: "127.0.0.1:1",
			Header: http.Header{"Origin": {origin}, "X-Forwarded-For": {forwarded}},
		}
		w := httptest.NewRecorder()
		server.ServeHTTP(w, r)
		if redirected := w.Code/100 == 3; w.Code >= 500 || strings.HasPrefix(address.Path, apiRoot) && !redirected && !json.Valid(w.Body.Bytes()) {
			t.Errorf("%d %q", w.Code, w.Body)
		}
		if server.options.allowsOrigin(r) && origin != "" && !strings.Contains(strings.ToLower(origin), ".test") && !strings.Contains(origin, "%") {
			t.Errorf("%q may connect", origin)
		}
		if to := server.options.destinationOf(address.Query()); server.options.destinationOf(to.query()) != to {
			t.Errorf("%+v would reach another node as %v", to, to.query())
		}
		r.RemoteAddr = "192.0.2.9:1"
		if server.options.clientAddress(r) != netip.MustParsePrefix("192.0.2.9/32") {
			t.Errorf("a stranger passed for %v", server.options.clientAddress(r))
		}
	})
}
