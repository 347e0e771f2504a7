package wire

import (
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"tronio/ecs"
	"tronio/systems"
	"tronio/systems/builtin"
)

// startWithAll returns a simulation of a mode with every switch on, and one living rider.
func startWithAll(t *testing.T, mode *systems.Mode) *systems.Simulation {
	t.Helper()
	w, err := ecs.NewWorld(mode.WithEveryRule().Settings(2), 1)
	if err != nil {
		t.Fatal(err)
	}
	w.AddRider(0)
	w.Spawn(0, ecs.Point{X: 100, Y: 100}, 0)
	sim, err := mode.Start(w)
	if err != nil {
		t.Fatal(err)
	}
	return sim
}

// throughJSON returns a value as it is after it has been written and read, and the text between.
func throughJSON[T any](t *testing.T, sent T) (read T, text string) {
	t.Helper()
	bytes, err := json.Marshal(sent)
	if err == nil {
		err = json.Unmarshal(bytes, &read)
	}
	if err != nil {
		t.Fatalf("%s: %v", bytes, err)
	}
	return read, string(bytes)
}

func TestRulesOfEveryModeSurviveJSON(t *testing.T) {
	for _, mode := range builtin.Modes() {
		sent := RulesOf(startWithAll(t, mode))
		sent.Binary = BinaryVersion
		if read, text := throughJSON(t, sent); !reflect.DeepEqual(read, sent) {
			t.Errorf("%s became %+v", text, read)
		}
	}
}

func TestRoomsOptionsStandBesideItsOtherFields(t *testing.T) {
	options := ecs.Values{"gun": {IsSwitch: true}, "shotRange": {Number: 12.5}}
	basics := RoomBasics{Mode: "party", Bots: 2}
	room := Room{Type: TypeRoom, Tick: 4, RoomState: RoomState{RoomBasics: basics, Round: 3, Quick: true}, Options: options}
	if read, text := throughJSON(t, room); !reflect.DeepEqual(read, room) {
		t.Errorf("%s became %+v", text, read)
	}
	settings := RoomSettings{basics, options}
	if read, text := throughJSON(t, settings); !reflect.DeepEqual(read, settings) {
		t.Errorf("%s became %+v", text, read)
	}

	var change RoomChange
	err := json.Unmarshal([]byte(`{"Bots":2,"gun":false,"shotRange":12.5,"hat":"red","bomb":null}`), &change)
	if want := (RoomChange{Bots: new(2), Options: options, Others: []string{"hat"}}); err != nil || !reflect.DeepEqual(change, want) {
		t.Errorf("got %+v, %v", change, err)
	}
}

func TestModesAreDescribedWithTheOptionsThatAHostCanSet(t *testing.T) {
	entries, _ := throughJSON(t, DescribeModes(systems.Modes{systems.Snake, systems.Party}))
	find := func(mode int, name string) OptionEntry {
		options := entries[mode].Options
		if i := slices.IndexFunc(options, func(o OptionEntry) bool { return o.Name == name }); i >= 0 {
			return options[i]
		}
		return OptionEntry{}
	}
	if size := find(0, "itemSize"); entries[0].Name != "snake" || size.Default != 8 || !slices.Equal(size.Rules, []string{"fruit"}) {
		t.Errorf("in %s: %+v", entries[0].Name, size)
	}
	if gun := find(1, "gun"); gun.Type != ecs.SwitchOption || gun.Default != 1 || !slices.Equal(gun.Rules, []string{"gun"}) {
		t.Errorf("%+v", gun)
	}
	if find(1, "arenaSize").Name != "" || find(1, "roundsToWin").Name != "" || find(1, "playerSpeed").Default != 5 {
		t.Errorf("party has %+v", entries[1].Options)
	}
}

func TestEveryPowerOfEveryModeGoesFromOneWorldToAnother(t *testing.T) {
	for _, mode := range builtin.Modes() {
		server, client := startWithAll(t, mode), startWithAll(t, mode)
		codec := PowerCodec{Catalog: server.Catalog(), Components: server.Components()}
		describe := func(sim *systems.Simulation) Powers { return codec.Describe(nil, sim.World, sim.World.Rider(0)) }
		for _, component := range codec.Components {
			var row []ecs.Word
			for _, field := range component.Fields {
				row = append(row, someWord(field, codec.Catalog))
			}
			component.Write(server.World, server.World.Rider(0), row)
		}

		sent := describe(server)
		read, text := throughJSON(t, sent)
		var w writer
		w.powers(codec.Catalog, sent, nil, 0)
		r := reader{rest: w.bytes}
		if decoded := r.powers(codec.Catalog, nil, 0); len(sent) != len(codec.Catalog.Powers) || !slices.Equal(read, sent) || !slices.Equal(decoded, sent) {
			t.Errorf("%s became %v in JSON and %v in binary; the catalog has %v", text, read, decoded, codec.Catalog.Powers)
		}
		codec.Restore(read, client.World, client.World.Rider(0))
		if got := describe(client); !slices.Equal(got, sent) {
			t.Errorf("%s became %v", text, got)
		}

		server.World.Tick = 1
		for _, power := range describe(server) {
			if codec.Catalog.Power(power.Name).Type == ecs.DeadlineField {
				t.Errorf("%+v has passed", power)
			}
		}
	}
}

// someWord returns a value that is not zero. A deadline is tick 1.
func someWord(field ecs.Field, catalog *systems.Catalog) ecs.Word {
	switch field.Type {
	case ecs.FloatField:
		return ecs.FloatWord(0.1)
	case ecs.KeyField:
		return ecs.Word(ecs.KeyOf(catalog.Items[0].Name))
	}
	return 1
}
