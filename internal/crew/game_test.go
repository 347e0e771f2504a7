package crew

import (
	"testing"

	"tronio/ecs"
	"tronio/internal/measure/scenario"
	"tronio/systems/builtin"
)

// backwards takes the parts in the order that is least like a plain loop's.
type backwards struct{ jobs int }

func (*backwards) Size() int { return 2 }

func (b *backwards) Each(parts int, work func(part int)) {
	b.jobs++
	for part := parts - 1; part >= 0; part-- {
		work(part)
	}
}

// play returns the digest of every delta and of the last state.
func play(t *testing.T, name string, riders int, crew ecs.Crew) uint64 {
	game, err := scenario.New(builtin.Modes(), name, riders, 1)
	if err != nil {
		t.Fatal(err)
	}
	game.World.Crew = crew
	var digest scenario.Digest
	for range 40 {
		game.Tick()
		game.Tick()
		digest.Add(&game.World.Delta)
	}
	if game.Deaths == 0 {
		t.Errorf("nobody crashed in %s", name)
	}
	return digest.Sum(game.World.Hash())
}

func TestGameIsTheSameOnAnyNumberOfCores(t *testing.T) {
	const riders = 3300 // This makes four batches, of which the last is short.
	for _, name := range []string{"brawl", "party", "snake"} {
		want := play(t, name, riders, nil)
		reversed := new(backwards)
		if got := play(t, name, riders, reversed); got != want || reversed.jobs == 0 {
			t.Errorf("%s gives %x in %d jobs done backwards, want %x", name, got, reversed.jobs, want)
		}
		for _, cores := range []int{2, 5} {
			useCores(t, cores)
			if got := play(t, name, riders, new(Crew)); got != want {
				t.Errorf("%s gives %x on %d cores, want %x", name, got, cores, want)
			}
		}
	}
}

func TestSmallArenaStaysOnOneCore(t *testing.T) {
	crew := new(backwards)
	play(t, "brawl", 1000, crew)
	if crew.jobs > 0 {
		t.Errorf("it shared %d jobs", crew.jobs)
	}
}
