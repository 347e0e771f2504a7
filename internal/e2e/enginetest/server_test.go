package enginetest

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"tronio/transport"
)

// server is a game server on loopback. It is also the browsers' proxy for every other host, and
// passes nothing on, so that a browser which calls home gets no further than here.
type server struct {
	*httptest.Server
}

func serve(t *testing.T) *server {
	t.Helper()
	// A cached pass would outlive installing a browser. The go command reruns a test whose
	// directory has changed, and changes this one itself.
	t.Chdir(cmp.Or(os.Getenv("GOTMPDIR"), os.TempDir()))

	game, err := transport.NewServer(transport.Config{Seed: new(uint64(1))})
	if err != nil {
		t.Fatal(err)
	}
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// Only a request to a proxy names a host in its first line.
		if r.URL.Host != "" {
			http.Error(w, "this proxy leads nowhere", http.StatusForbidden)
			return
		}
		game.ServeHTTP(w, r)
	}))
	t.Cleanup(func() {
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		if err := game.Shutdown(ctx); err != nil {
			t.Errorf("shutting the server down: %v", err)
		}
		web.Close()
	})
	return &server{web}
}

// invitation creates a room from settings in JSON, and returns its link. The first to join is its host.
func (s *server) invitation(t *testing.T, settings string) string {
	t.Helper()
	response, err := s.Client().Post(s.URL+"/api/rooms", "application/json", strings.NewReader(settings))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	var created struct{ Code string }
	if err := json.NewDecoder(response.Body).Decode(&created); err != nil || created.Code == "" {
		t.Fatalf("creating a room: %s, %v", response.Status, err)
	}
	return s.URL + "/?room=" + created.Code
}
