package room

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

// The page counts these times down for a player whose connection is lost.
func TestPageKnowsHowLongASeatIsKept(t *testing.T) {
	source, err := os.ReadFile("../../client/src/net/seat.js")
	if err != nil {
		t.Fatal(err)
	}
	for name, grace := range map[string]time.Duration{"DROP_IN_GRACE_MS": dropInGrace, "ROOM_GRACE_MS": roomGrace} {
		want := fmt.Sprintf("const %s = %d_000;", name, grace/time.Second)
		if !strings.Contains(string(source), want) {
			t.Errorf("seat.js lacks %q", want)
		}
	}
}
