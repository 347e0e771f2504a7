package ecs

import (
	"encoding/json"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	arche "github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/generic"
)

// newTestWorld returns a classic world with some living riders, in a row.
func newTestWorld(t testing.TB, riders int) *World {
	t.Helper()
	w, err := NewWorld(Classic(), 1)
	if err != nil {
		t.Fatal(err)
	}
	for slot := range Slot(riders) {
		if err := w.AddRider(slot); err != nil {
			t.Fatal(err)
		}
		w.Spawn(slot, Point{100 + float32(slot%8*100), 500}, 0)
	}
	return w
}

// zigzag has a rider lay walls of one step each. It goes round and round, whatever is in its way.
func zigzag(w *World, r *Rider, walls int) {
	for range walls {
		r.Open.B = r.Open.B.Plus(r.Step)
		r.Ridden += float64(r.Length)
		w.indexStep(r)
		w.Turn(r, r.Heading+1001)
	}
}

// pointersIn returns the names of a world's component types, and the fields in those that are no
// plain numbers.
func pointersIn(w *World) (components, faults []string) {
	var check func(path string, typ reflect.Type)
	check = func(path string, typ reflect.Type) {
		switch kind := typ.Kind(); {
		case kind == reflect.Struct:
			for field := range typ.Fields() {
				check(path+"."+field.Name, field.Type)
			}
		case kind == reflect.Array:
			check(path, typ.Elem())
		case kind > reflect.Float64 || kind == reflect.Uintptr:
			faults = append(faults, path)
		}
	}
	for _, info := range componentsOf(append(w.walls.pages, &w.entities)) {
		components = append(components, info.Type.Name())
		check(info.Type.Name(), info.Type)
	}
	return components, faults
}

func TestComponentsHoldNoPointers(t *testing.T) {
	// arche learns of a type when it is first used, so this needs a world that has everything.
	w := worldOfEverything(t)
	components, faults := pointersIn(w)
	if len(faults) > 0 {
		t.Errorf("%v are no plain numbers", faults)
	}
	for _, name := range []string{"Life", "Wall", "placed", "Flight", "Growth", "heldBy", "everything"} {
		if !slices.Contains(components, name) {
			t.Errorf("%s was not checked, only %v", name, components)
		}
	}

	type tagged struct{ Tags [2]struct{ Text string } }
	w.entities.NewEntity(arche.ComponentID[tagged](&w.entities))
	if _, faults := pointersIn(w); !slices.Equal(faults, []string{"tagged.Tags.Text"}) {
		t.Errorf("with a string in a component, the check finds %v", faults)
	}
}

func componentsOf(worlds []*arche.World) (all []arche.CompInfo) {
	for _, world := range worlds {
		for _, id := range arche.ComponentIDs(world) {
			info, _ := arche.ComponentInfo(world, id)
			all = append(all, info)
		}
	}
	return all
}

func TestWallsInUseAreArchesEntities(t *testing.T) {
	w := worldOfEverything(t)
	check := func(when string) {
		standing := map[Wall]bool{}
		for r := range w.Riders() {
			for n := range w.Walls(r.Slot) {
				standing[w.StoredWall(r.Slot, n)] = true
			}
		}
		entities := map[Wall]bool{}
		for _, page := range w.walls.pages {
			for query := generic.NewFilter1[Wall]().Query(page); query.Next(); {
				if wall := query.Get(); wall.Owner != Nobody {
					entities[*wall] = true
				}
			}
		}
		if !maps.Equal(entities, standing) || w.WallCount() != len(standing) || len(standing) == 0 {
			t.Errorf("%s: %d entities, counted as %d, for %d walls", when, len(entities), w.WallCount(), len(standing))
		}
	}
	check("with a hole")
	zigzag(w, w.Rider(2), 3*w.walls.pageWalls)
	check("in several pages")
	w.RemoveRider(2)
	check("after a rider has left")
}

func TestWrongSettingIsNamed(t *testing.T) {
	for name, spoil := range map[string]func(*Settings){
		"playerSize":   func(s *Settings) { s.PlayerSize = float32(math.NaN()) },
		"playerSpeed":  func(s *Settings) { s.PlayerSpeed = s.PlayerSize },
		"wallUpdate":   func(s *Settings) { s.WallUpdate = 1e6 },
		"arenaSize":    func(s *Settings) { s.ArenaSize = 1e9 },
		"wallSize":     func(s *Settings) { s.WallSize = 21 },
		"respawnDelay": func(s *Settings) { s.RespawnDelay = 1 },
		"spawnMargin":  func(s *Settings) { s.SpawnMargin = 501 },
		"spawnRunway":  func(s *Settings) { s.SpawnRunway = -1 },
		"maxTurn":      func(s *Settings) { s.MaxTurn = 4 },
		"spawnSpacing": func(s *Settings) { s.SpawnSpacing = 0 },
	} {
		s := Classic()
		spoil(&s)
		if _, err := NewWorld(s, 1); err == nil || !strings.HasPrefix(err.Error(), name+" ") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestSlotHoldsOneRider(t *testing.T) {
	w := newTestWorld(t, 0)
	if err := w.AddRider(3); err != nil {
		t.Fatal(err)
	}
	for _, slot := range []Slot{3, -1, maxSlots} {
		if w.AddRider(slot) == nil {
			t.Errorf("slot %d was accepted", slot)
		}
	}
	w.RemoveRider(3)
	if w.HasRider(3) || w.AddRider(3) != nil {
		t.Error("the slot is not free after its rider was removed")
	}
}

func TestItemIDsThatWrapRoundPassOverThoseInUse(t *testing.T) {
	w := newTestWorld(t, 0)
	fruit := Item{Kind: "fruit", At: Point{100, 100}, Lies: true}
	for range 3 {
		w.AddItem(fruit)
	}
	w.RemoveItem(2)
	w.items.lastID = math.MaxUint32 - 1
	for range 3 {
		w.AddItem(fruit)
	}
	var ids []uint32
	for _, item := range w.ItemsNear(fruit.At, 1) {
		ids = append(ids, item.ID)
		w.RemoveItem(item.ID)
	}
	if !slices.Equal(ids, []uint32{1, 2, 3, 4, math.MaxUint32}) || w.ItemCount() != 0 {
		t.Errorf("IDs %v, and %d items left", ids, w.ItemCount())
	}
}

func TestRidersKeepTheirComponentsWhileOthersComeAndGo(t *testing.T) {
	w := newTestWorld(t, 0)
	const riders = 300 // arche's table of them doubles several times.
	for slot := range Slot(riders) {
		w.AddRider(slot)
		w.Rider(slot).Wins = uint32(slot)
		if slot%3 == 2 {
			w.RemoveRider(slot - 1)
		}
	}
	count := 0
	for r := range w.Riders() {
		count++
		if r.Slot%3 == 1 || r.Wins != uint32(r.Slot) || *r != w.lookUp(w.slots[r.Slot].rider) {
			t.Fatalf("slot %d has %+v, or is not where arche has it", r.Slot, r.Score)
		}
	}
	w.AddRider(1)
	if count != riders*2/3 || w.RiderCount() != count+1 || w.Rider(1).Wins != 0 {
		t.Errorf("%d riders, then %d, and the newcomer has %+v", count, w.RiderCount(), w.Rider(1).Score)
	}
}

func TestItemsAreFoundByKindAndPlaceAndFollowTheTick(t *testing.T) {
	w := worldOfEverything(t)
	zone := w.ItemsOf("zone")[0]
	if at, size := zone.PlaceOn(zone.Since+50), zone.SizeOn(zone.Since+50); at != (Point{300, 200}) || size != 60 {
		t.Errorf("half way, the zone is at %v with a size of %g", at, size)
	}
	if at, size := zone.PlaceOn(zone.Until+9), zone.SizeOn(zone.Until+9); at != zone.At || size != 20 {
		t.Errorf("after its time, the zone is at %v with a size of %g", at, size)
	}
	if near := w.ItemsNear(zone.At, 5); len(near) != 1 || near[0].Kind != "fruit" || w.CountOf("fruit") != 2 || w.CountOf("none") != 0 {
		t.Errorf("%+v lie there, of %d fruit", near, w.CountOf("fruit"))
	}

	w.RemoveRider(zone.Owner)
	if owner := w.ItemsOf("zone")[0].Owner; owner != Nobody {
		t.Errorf("slot %d still owns it", owner)
	}
}

func TestSettingsAreOneFlatObjectInJSON(t *testing.T) {
	s := Party(2)
	plain := s
	s.Set(Number("reach", 1, 0, 9, ""), 0.1)
	s.Set(&Option{Name: "lights", Type: SwitchOption}, 1)
	text, _ := json.Marshal(s)
	var read Settings
	err := json.Unmarshal(text, &read)
	if err != nil || !read.Equal(&s) || read.Equal(&plain) || !strings.HasSuffix(string(text), `,"lights":true,"reach":0.1}`) {
		t.Errorf("%s became %+v, %v", text, read, err)
	}
}
