package ecs

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	arche "github.com/mlange-42/arche/ecs"
)

func newTestWorld(t *testing.T) *World {
	t.Helper()
	w, err := NewWorld(Classic(), 1)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestComponentsHoldNoPointers(t *testing.T) {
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
			t.Errorf("%s is a %s", path, kind)
		}
	}
	entities := newTestWorld(t).Entities()
	ids := arche.ComponentIDs(entities)
	if len(ids) == 0 {
		t.Fatal("no components are registered")
	}
	for _, id := range ids {
		info, _ := arche.ComponentInfo(entities, id)
		check(info.Type.Name(), info.Type)
	}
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
		"startLength":  func(s *Settings) { *s = Party(2); s.SnakeSettings = Snake().SnakeSettings },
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
	w := newTestWorld(t)
	if err := w.AddRider(3); err != nil {
		t.Fatal(err)
	}
	for _, slot := range []Slot{3, -1, maxSlots} {
		if w.AddRider(slot) == nil {
			t.Errorf("slot %d was accepted", slot)
		}
	}
	if w.RemoveRider(3); w.HasRider(3) || w.AddRider(3) != nil {
		t.Error("the slot is not free after its rider was removed")
	}
}

func TestItemIDsThatWrapRoundPassOverThoseInUse(t *testing.T) {
	w := newTestWorld(t)
	fruit := Item{Kind: Fruit, At: Point{100, 100}, Owner: Nobody}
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
