package systems_test

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"tronio/systems"
	"tronio/systems/builtin"
)

func TestDamagedCatalogIsRefused(t *testing.T) {
	type catalog = systems.Catalog
	for want, spoil := range map[string]func(c *catalog){
		"":                        func(*catalog) {},
		"the name must be a word": func(c *catalog) { c.Name = "" },
		"texts of party":          func(c *catalog) { c.Help = "\x1b[2J" },
		"at most 64 each":         func(c *catalog) { c.Items = slices.Repeat(c.Items, 64) },
		"at most 48 powers":       func(c *catalog) { c.Powers = slices.Repeat(c.Powers, 48) },
		"out of order":            func(c *catalog) { slices.Reverse(c.Powers) },
		`"holds" is wrong`:        func(c *catalog) { c.Power("holds").Type = "text" },
		`"a b" must be a word`:    func(c *catalog) { c.Rule("gun").Name = "a b" },
		"gun has no label":        func(c *catalog) { c.Rule("gun").Label = "" },
		"texts of gun":            func(c *catalog) { c.Rule("gun").Help = strings.Repeat("long ", 100) },
		"colour of gun":           func(c *catalog) { c.Rule("gun").Color = "#12345g" },
		"icon of gun":             func(c *catalog) { c.Rule("gun").Icon = `M0 0"/><b d="M0 0` },
		"gun has a wrong button":  func(c *catalog) { c.Rule("gun").Pickup.Button = "kick" },
		"jump needs a button":     func(c *catalog) { c.Rule("jump").Move.Button = "" },
		"that are deadlines":      func(c *catalog) { c.Rule("jump").Move.Until = "holds" },
		"cooldown of jump":        func(c *catalog) { c.Rule("jump").Move.Cooldown = 0 },
		"must name a power":       func(c *catalog) { c.Rule("anchor").Status.Power = "none" },
		"shot has no shape":       func(c *catalog) { c.Item("shot").Shape = "star" },
		"blast has no wave":       func(c *catalog) { c.Effect("blast").Sound = []systems.Note{{Wave: "custom"}} },
		"number of notes":         func(c *catalog) { c.Effect("blast").Sound = slices.Repeat(c.Effect("blast").Sound, 9) },
	} {
		c := systems.Party.FullCatalog()
		spoil(c)
		expectError(t, c.Check(), want)
	}
}

func TestDamagedTilesAndStrikesAreRefused(t *testing.T) {
	type catalog = systems.Catalog
	tiles := func(c *catalog) *systems.TileMap { return c.Item("platform").Tiles }
	for _, row := range []struct {
		want  string
		spoil func(c *catalog)
	}{
		{"", func(*catalog) {}},
		{"must have a map of tiles", func(c *catalog) { c.Item("platform").Tiles = nil }},
		{"must have a map of tiles", func(c *catalog) { c.Item("shot").Tiles = tiles(c) }},
		{"number of rows", func(c *catalog) { tiles(c).Rows = nil }},
		{"number of rows", func(c *catalog) { tiles(c).Rows = slices.Repeat([]string{"0"}, 65) }},
		{"rows of platform", func(c *catalog) { tiles(c).Rows = []string{"00", "0"} }},
		{"rows of platform", func(c *catalog) { tiles(c).Rows = []string{"060"} }},
		{"rows of platform", func(c *catalog) { tiles(c).Rows = []string{strings.Repeat("0", 65)} }},
		{"rows of platform", func(c *catalog) { tiles(c).Rows = []string{""} }},
		{"number of falls", func(c *catalog) { tiles(c).Falls = make([]int64, 11) }},
		{"falls of platform", func(c *catalog) { tiles(c).Falls[0] = -1 }},
		{"warning of platform", func(c *catalog) { tiles(c).Warning = -1 }},
		{"wind-up of jab", func(c *catalog) { c.Rule("jab").Move.Strike.WindUp = 21 }},
		{"active time of jab", func(c *catalog) { c.Rule("jab").Move.Strike.Active = 16 }},
	} {
		c := builtin.Modes().Find("knockout").FullCatalog()
		row.spoil(c)
		expectError(t, c.Check(), row.want)
	}
}

// This finds the fields by reflection, so one that is added later must get a check too.
func TestEveryNumberAndTextOfACatalogIsChecked(t *testing.T) {
	for _, mode := range builtin.Modes() {
		// A copy through JSON shares no notes with the rules.
		c := new(systems.Catalog)
		text, _ := json.Marshal(mode.FullCatalog())
		json.Unmarshal(text, c)
		eachField(reflect.ValueOf(c), mode.Name, func(field reflect.Value, path string) {
			sound := reflect.ValueOf(field.Interface())
			for _, wrong := range wrongValues[field.Kind()] {
				field.Set(reflect.ValueOf(wrong).Convert(field.Type()))
				if err := c.Check(); err == nil || len(err.Error()) > 200 {
					t.Errorf("with %.20v in %s, got %.300v", wrong, path, err)
				}
			}
			field.Set(sound)
		})
	}
}

var wrongValues = map[reflect.Kind][]any{
	reflect.Float64: {math.NaN(), -1.0, 1e12},
	reflect.Int:     {-1, 1 << 30},
	reflect.String:  {"a\nb", strings.Repeat("a", 2000)},
}

func eachField(v reflect.Value, path string, visit func(field reflect.Value, path string)) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			eachField(v.Elem(), path, visit)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			eachField(v.Field(i), path+"."+v.Type().Field(i).Name, visit)
		}
	case reflect.Slice:
		for i := range v.Len() {
			eachField(v.Index(i), path, visit)
		}
	default:
		visit(v, path)
	}
}

func TestOnlyABuiltinRuleIsPredictedAndAnotherThatChangesSpeedsIsToldOf(t *testing.T) {
	impostor := *systems.Dash
	for rule, builtin := range map[*systems.Rule]bool{systems.Dash: true, &impostor: false} {
		if c := modeOf(rule).FullCatalog(); c.Rule("dash").Predicted != builtin || c.UnseenSpeeds == builtin {
			t.Errorf("built in: %v; the catalog is %+v", builtin, c)
		}
	}
}
