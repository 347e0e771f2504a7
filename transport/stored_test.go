package transport

import (
	"net/http"
	"os"
	"testing"

	"tronio/internal/wire"
)

// The sample is a whole data folder, which a server left at the simulated clock's first minute. The
// test fails if the server changes the keys under which it stores rooms, bans and scores.
func TestDataFolderOfVersion1OpensWhole(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/folder-v1")); err != nil {
		t.Fatal(err)
	}
	onPipes(t, Config{DataDir: dir, TrustedProxies: trusting.TrustedProxies}, func(t *testing.T, s *site) {
		s.browser("troll", home).isRefused(wire.Banned, "")
		if got := s.bestToday(); got != "classic/Score: Bo 49 snake/Length:" {
			t.Errorf("the high scores are %q", got)
		}

		seat := s.browser("ada", home).enter("room=RKTWC")
		if seat.id() != "d3ab8564-c770-4d36-9f89-9dc7d67ee9f1" {
			t.Errorf("the host got seat %s", seat.id())
		}
		if room, _ := call[wire.Summary](s, http.MethodGet, "/api/rooms/RKTWC", ""); room.Result == nil {
			t.Errorf("the room is %+v", room)
		}
	})
}
