package ecs

import (
	"bytes"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// everything has a field of each type that a component can have.
type everything struct {
	Count  int
	Small  int8
	Large  uint64
	On     bool
	Share  float32
	Exact  float64
	Until  Deadline `power:"until"`
	Kind   Key
	Places [2]Point
}

var (
	sampled = NewComponent[everything]("everything")
	marked  = NewLastingComponent[struct{}]("mark")

	sampledValue = everything{-7, -128, math.MaxUint64, true, 0.1, 0.1, 99, KeyOf("zone"), [2]Point{{1, 2}, {3, -4}}}
)

// worldOfEverything returns a world with each thing that a save can have.
func worldOfEverything(t testing.TB) *World {
	w := newTestWorld(t, 3)
	w.Settings.Set(Number("reach", 1, 0, 9, ""), 2.5)
	w.Tick = 40
	w.Match = Match{Phase: Round, Round: 2, Draws: 1, Winner: Nobody, Since: 10}
	w.Edge = Edge{Safe: 10, Warned: 20, FallsAt: 300}
	w.Random()

	first, second := w.Rider(0), w.Rider(1)
	w.LayWall(first, Segment{Point{100, 100}, Point{700, 100}})
	w.CutHole(Point{400, 100}, 50, Nobody)
	w.SetSpeed(first, 3)
	first.InGap = true
	zigzag(w, second, 5)
	w.Kill(second, Hit{Owner: 0})
	w.AddRider(5)

	sampled.Set(w, first, sampledValue)
	marked.Set(w, second, struct{}{})
	w.AddItem(Item{Kind: "fruit", At: Point{400, 200}, Lies: true})
	w.AddItem(Item{Kind: "zone", At: Point{400, 200}, Until: 140, Flight: Flight{Point{200, 200}, 7, 1}, Growth: Growth{100, 20}})
	w.AddItem(Item{Kind: "fruit", At: Point{50, 60}, Lies: true})
	return w
}

func restore(t *testing.T, saved []byte) *World {
	t.Helper()
	w, err := Restore(saved)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// Never make this file again: people have saves like it, and journals with such hashes.
func TestVersion2SampleHasEverything(t *testing.T) {
	saved, err := os.ReadFile("testdata/v2.save")
	if err != nil {
		t.Fatal(err)
	}
	want, w := worldOfEverything(t), restore(t, saved)
	// Until its components are used, the world holds them as a program without their rules would.
	if w.Hash() != 0xece4bde704ee4e2e || want.Hash() != w.Hash() || !bytes.Equal(w.Save(), saved) {
		t.Errorf("its hash is %#x, and a new one's %#x; or it saves otherwise", w.Hash(), want.Hash())
	}

	got := sampled.Of(w, w.Rider(0))
	if got == nil || *got != sampledValue || marked.Of(w, w.Rider(1)) == nil || marked.Of(w, w.Rider(0)) != nil {
		t.Errorf("the component is %+v, or the wrong rider is marked", got)
	}
	if !slices.Equal(w.Items(), want.Items()) || !w.Settings.Equal(&want.Settings) || !bytes.Equal(w.Save(), saved) {
		t.Errorf("items %+v, settings %+v", w.Items(), w.Settings)
	}
}

// A field that is added to one of these structs must be added to its method of coder.
func TestEveryFieldOfTheWorldIsSaved(t *testing.T) {
	w := worldOfEverything(t)
	r, item := w.Rider(0), w.Items()[1]
	coded := func() string {
		var c coder
		c.world(w)
		code32(&c, &r.Slot)
		c.rider(r)
		c.writeThrottles(w)
		c.wall(w.slots[0].walls.at(0))
		c.item(&item)
		return string(c.bytes)
	}
	for _, part := range []any{&w.Match, &w.Edge, r.Life, r.Steering, r.Motion, r.Trail, r.Score, w.slots[0].walls.at(0), &item} {
		changeEachField(reflect.ValueOf(part).Elem(), reflect.TypeOf(part).Elem().Name(), coded, func(path string) { t.Errorf("%s is not saved", path) })
	}
}

// changeEachField reports each field whose change makes no difference to a function.
func changeEachField(v reflect.Value, path string, observe func() string, missed func(path string)) {
	before := observe()
	switch {
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			changeEachField(v.Field(i), path+"."+v.Type().Field(i).Name, observe, missed)
		}
		return
	case v.CanInt():
		v.SetInt(v.Int() + 1)
	case v.CanUint():
		v.SetUint(v.Uint() + 1)
	case v.CanFloat():
		v.SetFloat(v.Float() + 1)
	case v.Kind() == reflect.String:
		v.SetString(v.String() + "s")
	default:
		v.SetBool(!v.Bool())
	}
	if observe() == before {
		missed(path)
	}
}

func TestSavedComponentFitsALaterVersionOfItself(t *testing.T) {
	type later struct {
		Added float32
		Until Deadline
		Count int16
		// A number of another sort is not what was saved.
		Share int
	}
	w := restore(t, worldOfEverything(t).Save())
	if got := NewComponent[later]("everything").Of(w, w.Rider(0)); got == nil || *got != (later{Until: 99, Count: -7}) {
		t.Errorf("got %+v", got)
	}
}

// withSection returns a save with one more section at its end, and a right checksum.
func withSection(saved []byte, name string, write func(*coder)) []byte {
	var body coder
	write(&body)
	out := coder{bytes: slices.Clone(saved[:len(saved)-8])}
	out.text(&name)
	out.sized(&body.bytes)
	return append(out.bytes, checksum(out.bytes)...)
}

func TestSectionOfALaterReleaseIsPassedOver(t *testing.T) {
	w := worldOfEverything(t)
	if restore(t, withSection(w.Save(), "weather", func(c *coder) { c.point(&Point{1, 2}) })).Hash() != w.Hash() {
		t.Error("the world differs")
	}
}

func TestSaveOfALaterVersionSaysSo(t *testing.T) {
	body := []byte{3, 0, 0, 0}
	if _, err := Restore(append(body, checksum(body)...)); err == nil || !strings.Contains(err.Error(), "version 3") {
		t.Errorf("got %v", err)
	}
}

func TestSaveThatLacksASectionIsRefused(t *testing.T) {
	saved := worldOfEverything(t).Save()
	for _, name := range []string{settingsSection, worldSection, ridersSection, itemsSection} {
		body := bytes.Replace(saved[:len(saved)-8], []byte(name), []byte(strings.ToUpper(name)), 1)
		if _, err := Restore(append(body, checksum(body)...)); err == nil {
			t.Errorf("a save with no %s was accepted", name)
		}
	}
}

func TestSenselessSectionIsRefused(t *testing.T) {
	component := func(name string, slot Slot, value float64) func(*coder) {
		return func(c *coder) {
			c.declaration(&Declaration{Name: name, Fields: []Field{{Name: "Size", Type: FloatField}}})
			code32(c, &slot)
			c.float64(&value)
		}
	}
	item := func(item Item) func(*coder) { return func(c *coder) { c.item(&item) } }
	manyKinds := func(c *coder) {
		for n := range uint32(300) {
			c.item(&Item{ID: 100 + n, Kind: strings.Repeat("k", int(n))})
		}
	}
	saved := worldOfEverything(t).Save()
	for fault, spoiled := range map[string][]byte{
		"":                      withSection(withSection(saved, componentSection, component("new", 0, 1)), itemsSection, item(Item{ID: 9})),
		"a component twice":     withSection(saved, componentSection, component("mark", 0, 1)),
		"a component of nobody": withSection(saved, componentSection, component("new", 4, 1)),
		"a component of NaN":    withSection(saved, componentSection, component("new", 0, math.NaN())),
		"an item twice":         withSection(saved, itemsSection, item(Item{ID: 1})),
		"an item with no ID":    withSection(saved, itemsSection, item(Item{})),
		"an item of nobody":     withSection(saved, itemsSection, item(Item{ID: 9, Flight: Flight{Owner: 4}})),
		"too many kinds":        withSection(saved, itemsSection, manyKinds),
		"half a rider":          withSection(saved, ridersSection, func(c *coder) { code32(c, new(Slot(9))) }),
	} {
		if _, err := Restore(spoiled); (err == nil) != (fault == "") {
			t.Errorf("%q: %v", fault, err)
		}
	}
}
