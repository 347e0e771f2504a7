package systems_test

import (
	"bytes"
	"encoding/binary"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"tronio/ecs"
)

func TestRestoredWorldPlaysOnTheSame(t *testing.T) {
	t.Parallel()
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 4))
		original := play(newArena(t, randomSettings(random), seed).add(9, 2, 5, 0, 7, 3, 12), random.IntN(400))
		original.RemoveRider(2)
		world, err := ecs.Restore(original.add(1).Save())
		if err != nil {
			t.Fatal(err)
		}
		restored := arenaOf(t, world)
		original.deaths = nil
		for range 10 {
			if play(original, 40).Hash() != play(restored, 40).Hash() || !slices.Equal(original.deaths, restored.deaths) {
				t.Fatalf("seed %d: the worlds differ by tick %d", seed, original.Tick)
			}
		}
	}
}

func TestDamagedSaveIsRefused(t *testing.T) {
	saved := play(newArena(t, ecs.Classic(), 1).add(0, 1), 60).Save()
	for i := range saved {
		flipped := slices.Clone(saved)
		flipped[i] ^= 0x40
		for name, damaged := range map[string][]byte{"cut": saved[:i], "flipped": flipped} {
			if _, err := ecs.Restore(damaged); err == nil {
				t.Fatalf("a save %s at byte %d was accepted", name, i)
			}
		}
	}
}

// Never make this file again: programs have saves like it. If its hash changes, so have
// those in everybody's journals.
func TestSaveOfEveryVersionOpensWithItsHash(t *testing.T) {
	saved, _ := os.ReadFile("testdata/v1.save")
	w, err := ecs.Restore(saved)
	if err != nil {
		t.Fatal(err)
	}
	if w.Hash() != 0x99ed9c8145ab8275 || w.RiderCount() != 3 || w.Match.Phase != ecs.Round || w.Settings.ShotRange != 675 {
		t.Errorf("hash %#x, %d riders, %+v", w.Hash(), w.RiderCount(), w.Match)
	}
}

// holed is a party round with a wall in two pieces, and a pickup.
func holed(t testing.TB) *arena {
	a := newArena(t, ecs.Party(3), 1).add(0, 1, 2)
	a.next.StartMatch = true
	a.run(int(a.Settings.Countdown) + 40)
	a.CutHole(a.Rider(0).Head().Ahead(a.Rider(0).Heading+1<<15, 100), 30, ecs.Nobody)
	return a.run(2)
}

// sealed gives the body of a save its checksum.
func sealed(body []byte) []byte {
	digest := fnv.New64a()
	digest.Write(body)
	return digest.Sum(slices.Clone(body))
}

func unsealed(saved []byte) []byte { return saved[:len(saved)-8] }

func TestSaveWithARightChecksumAndSenselessWallsIsRefused(t *testing.T) {
	a := holed(t)
	number, piece := int32(0), ecs.Wall{}
	for n, wall := range a.Walls(0) {
		number, piece = n, wall
	}
	encode := func(wall ecs.Wall) []byte { b, _ := binary.Append(nil, binary.LittleEndian, wall); return b }
	for name, spoil := range map[string]func(*ecs.Wall){
		"":                   func(*ecs.Wall) {},
		"that is its piece":  func(w *ecs.Wall) { w.Piece = number },
		"with no such piece": func(w *ecs.Wall) { w.Piece = 99 },
		"of another rider":   func(w *ecs.Wall) { w.Owner = 1 },
		"that is nowhere":    func(w *ecs.Wall) { w.A.X = float32(math.NaN()) },
	} {
		spoiled := piece
		spoil(&spoiled)
		if _, err := ecs.Restore(sealed(bytes.Replace(unsealed(a.Save()), encode(piece), encode(spoiled), 1))); (err == nil) != (name == "") {
			t.Errorf("a wall %s: %v", name, err)
		}
	}
}

func FuzzRestoredWorldPlaysAndSaves(f *testing.F) {
	snake := ecs.Snake()
	snake.ArenaSize = 400
	for _, a := range []*arena{holed(f), play(newArena(f, snake, 1).add(0), 8), play(newArena(f, ecs.Classic(), 1).add(0, 2), 8)} {
		f.Add(unsealed(a.Save()))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		w, err := ecs.Restore(sealed(body))
		if err != nil || w.Settings.ArenaSize > 4000 {
			return
		}
		again, err := ecs.Restore(w.Save())
		if err != nil || again.Hash() != w.Hash() {
			t.Fatalf("its own save gives %v, or another hash", err)
		}
		a := arenaOf(t, w)
		for r := range w.Riders() {
			a.act(r.Slot, ecs.Fire).act(r.Slot, ecs.Dash)
		}
		play(a, 6).RemoveRider(0)
		a.run(2)
	})
}
