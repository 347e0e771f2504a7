package bot

import (
	"cmp"
	"slices"
	"testing"

	"tronio/ecs"
)

// rankAll rates every option in full, and returns their headings, best first.
func rankAll(l *options) (headings []ecs.Heading) {
	var open []*option
	for i := range l.all {
		if o := &l.all[i]; l.testTurn(o) {
			for !o.isFinal() {
				l.bot.refine(l.w, o)
			}
			open = append(open, o)
		}
	}
	slices.SortStableFunc(open, func(p, q *option) int { return cmp.Compare(q.upperBound, p.upperBound) })
	for _, o := range open {
		headings = append(headings, o.heading)
	}
	return headings
}

func TestOptionsRankAsIfAllWereRatedInFull(t *testing.T) {
	t.Parallel()
	for _, settings := range []ecs.Settings{ecs.Classic(), ecs.Snake(), ecs.Party(6)} {
		g := newGame(t, settings, 1, Easy, Normal, Normal, Normal, Normal, Hard)
		compared := 0
		for range 100 {
			g.play(7)
			for _, b := range g.bots {
				me := g.World.Rider(b.slot)
				if !me.Alive || b.speed == 0 {
					continue
				}
				var lazy options
				lazy.list(b, g.World, me)
				eager := lazy
				for rank, want := range rankAll(&eager) {
					if got, exists := lazy.ranked(rank); !exists || got != want {
						t.Fatalf("%s, tick %d: rank %d is heading %d, want %d", settings.Mode, g.World.Tick, rank, got, want)
					}
					compared++
				}
			}
		}
		if compared < 1000 {
			t.Errorf("%s: only %d ranks were compared", settings.Mode, compared)
		}
	}
}
