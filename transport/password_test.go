package transport

import (
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"tronio/internal/wire"
)

func TestPasswordIsNeededToPlayWatchResumeAndFindRooms(t *testing.T) {
	const password, right = "100% café", `"password":" 100% cafe\u0301\n"`
	log := new(lockedLog)
	config := Config{Password: password, Logger: slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug}))}
	onBoth(t, config, func(t *testing.T, s *site) {
		code := s.create("", wire.PasswordHeader, url.PathEscape(password))
		ada := s.browser("ada", home)
		seat := ada.enter("room="+code, right)
		for _, query := range []string{"", "quick=1", "room=" + code, "room=22222"} {
			for _, fields := range []string{`"name":"Ada"`, `"spectate":true`, `"token":"` + seat.login.Token + `"`, `"password":"100% cafe"`} {
				ada.isRefused(wire.PasswordNeeded, query, fields)
			}
		}
		if s.roomCount() != 1 {
			t.Error("a refused login opened a room")
		}

		retry := ada.knock("")
		retry.await("error")
		retry.send(`{"type":"login",%s}`, right).await("login")

		for _, line := range []string{"POST /api/rooms", "GET /api/rooms", "GET /api/rooms/" + code, "GET /api/rooms/" + code + "/invitation?page=http://game.test/"} {
			method, path, _ := strings.Cut(line, " ")
			for typed, want := range map[string]int{"": 4, "wrong": 4, url.PathEscape(password): 2, password: 2} {
				if _, status := call[any](s, method, path, "", wire.PasswordHeader, typed, forwardedFor, away); status/100 != want || want == 4 && status != http.StatusUnauthorized {
					t.Errorf("%s with %q got %d", line, typed, status)
				}
			}
		}
		for _, path := range []string{"/", "/api/modes", "/api/scores", "/readyz"} {
			if status := s.status(path); status != http.StatusOK {
				t.Errorf("%s got %d", path, status)
			}
		}

		if strings.Contains(s.savedRoom(code), "100% caf") || log.count("100% caf") != 0 {
			t.Error("the password is in a saved room or in the log")
		}
	})
}
