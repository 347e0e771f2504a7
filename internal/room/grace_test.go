package room

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"tronio/internal/lobby"
)

// The page counts these times down for a player whose connection is lost.
func TestPageKnowsHowLongASeatIsKept(t *testing.T) {
	source, err := os.ReadFile("../../client/src/net/seat.js")
	if err != nil {
		t.Fatal(err)
	}
	for name, grace := range map[string]time.Duration{"DROP_IN_GRACE_MS": lobby.DropInGrace, "ROOM_GRACE_MS": lobby.RoomGrace} {
		want := fmt.Sprintf("const %s = %d_000;", name, grace/time.Second)
		if !strings.Contains(string(source), want) {
			t.Errorf("seat.js lacks %q", want)
		}
	}
}
