package systems_test

import (
	"bytes"
	"encoding/binary"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"tronio/ecs"
	"tronio/systems"
	"tronio/systems/builtin"
)

func TestRestoredWorldPlaysOnTheSame(t *testing.T) {
	t.Parallel()
	for seed := range uint64(15) {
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

// A twin is restored from a save whenever the world has something that no save has had yet, and
// now and then besides. It must then play as the original does.
func TestEveryRulePlaysOnTheSameFromASave(t *testing.T) {
	t.Parallel()
	const seeds, ticks, twinTicks = 4, 500, 40
	for _, mode := range builtin.Modes() {
		saved := tally{}
		for seed := range uint64(seeds) {
			original := newRiot(t, mode, seed, 1200, 10)
			var twins []twin
			for original.Tick < ticks {
				original.step()
				twins = slices.DeleteFunc(twins, func(w twin) bool { return !w.follow(original, twinTicks) })

				known := len(saved)
				now := tally{}
				now.noteState(original.arena)
				for what := range now {
					saved[what] = 1
				}
				if len(saved) > known || original.Tick%101 == 0 {
					twins = append(twins, twinOf(original))
				}
			}
		}
		saved.require(t, mode, declaredState(mode))
	}
}

// twin is a riot that was restored from another's save.
type twin struct {
	*riot
	since int64
}

func twinOf(original *riot) twin {
	t := original.t
	world, err := ecs.Restore(original.Save())
	if err != nil {
		t.Fatalf("%v: %v", original, err)
	}
	if world.Hash() != original.Hash() || !world.Settings.Equal(&original.Settings) {
		t.Fatalf("%v: the restored world has another hash, or the settings %+v", original, world.Settings)
	}
	return twin{&riot{arenaOf(t, world), original.seed, original.gifts}, world.Tick}
}

// follow plays the tick that the original has just played, and reports whether there are more to play.
func (w twin) follow(original *riot, ticks int64) bool {
	w.step()
	done := w.Tick >= w.since+ticks
	same := slices.Equal(w.deaths, original.deaths) && slices.Equal(w.effects, original.effects)
	if !same || done && w.Hash() != original.Hash() {
		w.t.Fatalf("%v: the world that was restored on tick %d differs", original, w.since)
	}
	return !done
}

func TestHashCoversEveryFieldOfEveryComponent(t *testing.T) {
	for _, mode := range builtin.Modes() {
		a := newRiot(t, mode, 0, 1200, 1)
		hashes := map[uint64]bool{a.Hash(): true}
		for _, component := range a.sim.Components() {
			row := make([]ecs.Word, len(component.Fields))
			for i, field := range component.Fields {
				row[i] = 1
				if field.Type == ecs.FloatField {
					row[i] = ecs.FloatWord(1)
				}
				component.Write(a.World, a.Rider(0), row)
				if hashes[a.Hash()] {
					t.Errorf("in %s the hash misses %s of %s", mode.Name, field.Name, component.Name)
				}
				hashes[a.Hash()] = true
			}
		}
	}
}

// holed is a party round with a wall in two pieces, and a pickup.
func holed(t testing.TB) *arena {
	a := newArena(t, ecs.Party(3), 1).add(0, 1, 2)
	a.next.StartMatch = true
	a.run(int(a.option("countdown")) + 40)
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
	f.Add(unsealed(holed(f).Save()))
	f.Add(unsealed(sample(f, "v1.save")))
	for _, mode := range builtin.Modes() {
		f.Add(unsealed(smallRiot(f, mode).Save()))
	}
	f.Fuzz(playsAndSaves)
}

// playsAndSaves checks that the body of a save is either refused, or a world that can be used.
func playsAndSaves(t *testing.T, body []byte) {
	w, err := ecs.Restore(sealed(body))
	if err != nil || w.Settings.ArenaSize > 4000 {
		return
	}
	again, err := ecs.Restore(w.Save())
	if err != nil || again.Hash() != w.Hash() {
		t.Fatalf("its own save gives %v, or another hash", err)
	}
	sim, err := builtin.Modes().Start(w)
	if err != nil {
		return
	}
	a := &arena{World: w, t: t, sim: sim}
	for r := range w.Riders() {
		a.act(r.Slot, ecs.Fire).act(r.Slot, ecs.Dash)
	}
	play(a, 6).RemoveRider(0)
	a.run(2)
}

// smallRiot returns a world of a mode whose save is short, and has some of everything.
func smallRiot(t testing.TB, mode *systems.Mode) *riot {
	r := newRiot(t, mode, 0, 400, 2)
	for range 24 {
		r.step()
	}
	return r
}

// A checksum only shows accidents, and a file can have been edited.
func TestSaveWithAnyNumberSpoiledAndARightChecksumIsRefusedOrPlays(t *testing.T) {
	t.Parallel()
	for _, mode := range builtin.Modes() {
		body := unsealed(smallRiot(t, mode).Save())
		// Every fourth byte gets to each number of 32 bits or more.
		afterSettings := bytes.Index(body, []byte("world"))
		for i := afterSettings; i < len(body); i += 4 {
			spoiled := slices.Clone(body)
			spoiled[i] ^= 0x11
			playsAndSaves(t, spoiled)
		}
	}
}
