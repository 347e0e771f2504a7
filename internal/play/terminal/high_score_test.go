package terminal

import (
	"strings"
	"testing"

	"tronio/systems"
)

func TestPlaceAmongTheHighScoresIsShownForThatLifeAlone(t *testing.T) {
	t.Parallel()
	d := newDesk(t, systems.Classic)
	crash := func() {
		d.hear(`{"type":"gamePlayerDead","player":{"id":"me","state":"dead"}}`)
		d.update(`,"state":"dead"`, "")
	}
	d.hear(`{"type":"highScore","id":"me","score":412,"today":3,"week":7}`)
	crash()
	d.reads("High score: 7th this week, 3rd today")

	d.hear(`{"type":"gamePlayerSpawn","player":{"id":"me","state":"alive"}}`)
	crash()
	if _, screen := d.draw(); strings.Contains(screen, "High score") || !strings.Contains(screen, "ride again") {
		t.Error(screen)
	}
}
