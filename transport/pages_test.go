package transport

import (
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
)

func (s *site) page(path string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	s.ServeHTTP(w, httptest.NewRequest(http.MethodGet, path, nil))
	return w
}

func TestInvitationHasPreviewTagsThatGiveNothingAway(t *testing.T) {
	s := onSockets(t, Config{PublicURL: "https://game.test/tron/"})
	invitation := s.page("/?room=" + s.create("")).Body.String()
	if !strings.Contains(invitation, `"og:title" content="You are invited`) || strings.Contains(s.page("/").Body.String(), `content="You are invited`) {
		t.Error("the titles do not tell an invitation from the front page")
	}
	if invitation != s.page("/?room=ZZZZZ").Body.String() {
		t.Error("the page shows whether a room exists")
	}
	image := regexp.MustCompile(`"og:image" content="https://game.test/tron(/[^"]+)"`).FindStringSubmatch(invitation)
	if image == nil || s.page(image[1]).Header().Get("Content-Type") != "image/jpeg" {
		t.Errorf("the picture is %q", image)
	}
}
