package systems_test

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"tronio/ecs"
)

// Never make the files in testdata again: people have saves like them.
func sample(t testing.TB, name string) []byte {
	t.Helper()
	saved, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return saved
}

func restoreSample(t *testing.T, name string) *arena {
	t.Helper()
	w, err := ecs.Restore(sample(t, name))
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return arenaOf(t, w)
}

// story plays on for some ticks, and returns a digest of all that clients would be told. The
// riders keep off walls, so that they live to use what they pick up.
func story(a *arena, ticks int) uint64 {
	digest := fnv.New64a()
	for range ticks {
		for r := range a.Riders() {
			random := rand.New(rand.NewPCG(uint64(a.Tick), uint64(r.Slot)))
			switch roll := random.IntN(60); {
			case !r.Alive:
				a.respawn(r.Slot)
			case roll < 3:
				a.act(r.Slot, ecs.Action(1+roll))
			case roll < 5:
				a.steer(r.Slot, ecs.Heading(random.Uint32()), uint16(random.IntN(2000)))
			case roll < 30 && a.Clearance(r.Slot, r.Head(), r.Heading, 120) < 120:
				a.steer(r.Slot, r.Heading+1<<13, 0)
			}
		}
		a.next.StartMatch = true
		a.run(1)
		if a.Tick%ecs.TicksPerUpdate != 0 {
			continue
		}

		d := &a.Delta
		fmt.Fprint(digest, d.Spawns, d.Deaths, d.Riders, d.Walls, d.Removed, d.Effects, a.Match, a.Edge)
		for _, item := range d.Items {
			fmt.Fprint(digest, item.ID, " ", item.Kind, " ", item.At, item.From, item.Since, item.Until)
		}
		var gone []uint32
		for _, item := range d.ItemsGone {
			gone = append(gone, item.ID)
		}
		slices.Sort(gone)
		fmt.Fprint(digest, gone)
	}
	for r := range a.Riders() {
		fmt.Fprint(digest, *r.Score)
	}
	return digest.Sum64()
}

// The release that wrote version 1 gave these stories, so old journals depend on them. Each
// version 2 sample is the world of the version 1 sample, and journals depend on its hash too.
func TestSaveOfEveryVersionPlaysOnAsItFirstDid(t *testing.T) {
	t.Parallel()
	for mode, want := range map[string]struct{ hash, story uint64 }{
		"party":   {0xd6c6667966baea4, 0x59cf9b248cea14ef},
		"snake":   {0x99bbd1241cc2cdda, 0xe8e75ef50c5227f9},
		"classic": {0x3941ef73b2197e4d, 0x42c874dc81244bce},
	} {
		for _, name := range []string{"v1-" + mode + ".save", "v2-" + mode + ".save"} {
			a := restoreSample(t, name)
			if a.Settings.Mode != mode || a.Hash() != want.hash {
				t.Errorf("%s is of %s, with the hash %#x", name, a.Settings.Mode, a.Hash())
			}
			if got := story(a, 1500); got != want.story {
				t.Errorf("%s has the story %#x", name, got)
			}
		}
	}
}

func TestVersion1PartyHasItsOwnRulesAndNoLaterOne(t *testing.T) {
	a := restoreSample(t, "v1.save")
	var rules []string
	for _, rule := range a.sim.Rules {
		rules = append(rules, rule.Name)
	}
	want := []string{"rounds", "lastRiding", "rings", "jump", "dash", "pickups", "hammer", "anchor", "gun", "bomb"}
	if !slices.Equal(rules, want) || a.RiderCount() != 3 || a.Match.Phase != ecs.Round || a.option("shotRange") != 675 {
		t.Errorf("rules %v, %d riders, %+v", rules, a.RiderCount(), a.Match)
	}
}

// In this game it matters that a pickup can be used on the very tick that it runs out.
func TestVersion1PartyWithOptionsOfItsOwnPlaysOnAsItFirstDid(t *testing.T) {
	if got := story(restoreSample(t, "v1-brief-pickups.save"), 1500); got != 0x4ac4d4bd37bb9300 {
		t.Errorf("the story is %#x", got)
	}
}
