package transport

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestDevRoutesExistOnlyWhenAskedFor(t *testing.T) {
	for dev, want := range map[bool]int{false: http.StatusNotFound, true: http.StatusOK} {
		s := onSockets(t, Config{Dev: dev})
		for path, want := range map[string]int{"/": http.StatusOK, "/dev": want, "/dev.html": http.StatusNotFound} {
			answer := httptest.NewRecorder()
			s.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, path, nil))
			frames := strings.Contains(answer.Result().Header.Get("Content-Security-Policy"), "frame-src 'self'")
			if answer.Code != want || frames != (dev && path == "/dev") {
				t.Errorf("dev %t: %s gave %d, and may hold frames: %t", dev, path, answer.Code, frames)
			}
		}
	}
}
