package terminal

import (
	"fmt"
	"strings"
	"testing"

	"tronio/internal/play/predict"
	"tronio/internal/wire"
)

func TestOwnRankFitsThePresentScoreInALargeArena(t *testing.T) {
	board := &wire.Leaderboard{Riders: 15, Rank: 11, Leaders: []wire.Leader{{ID: "a", Score: 480}, {ID: "b", Score: 300}}}
	for score, want := range map[uint32]string{
		540: "1 me 540, 2 a 480, 3 b 300",
		400: "1 a 480, 2 me 400, 3 b 300",
		200: "1 a 480, 2 b 300, 11 me 200",
	} {
		world := predict.New(nil)
		me := wire.Full{Brief: wire.Brief{ID: "me", State: wire.Alive, Score: score}}
		world.Take([]wire.Message{&wire.Login{Player: me}, &wire.Spawn{Player: me}}, nil, 0)

		var rows []string
		for _, row := range standings(&scene{news: &news{board: board}, world: world, me: world.Rider("me")}) {
			rows = append(rows, fmt.Sprint(row.rank, " ", row.id, " ", row.score))
		}
		if got := strings.Join(rows, ", "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
