package replay

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"testing"

	"tronio/internal/play/replica"
	"tronio/internal/wire"
)

// People have files like those in testdata. Never make one again, and never change a digest: each
// comes from the code of the release that wrote the file.

func TestFilesOfEveryVersionGiveTheMessagesThatTheyDid(t *testing.T) {
	for name, want := range map[string]string{
		"v1-classic":  "3497eee5674a9bb9",
		"v1-party":    "f1958fab9a3b78bc",
		"v1-snake":    "10fa686d08a3e87d",
		"v1-large":    "e3f10215017e6685",
		"v1-titled":   "86e94384ea385e91",
		"v2-classic":  "6df5f9a0eb886c58",
		"v2-knockout": "163568f24f0e39b4",
		"v2-party":    "b54813b8c433d22c",
		"v2-snake":    "852536ffc764e296",
		"v2-zones":    "e9b754bf9d4def65",
	} {
		p := open(t, fixture(t, name))
		if got := eventsOf(t, p); got != want || !p.Info.Complete || fmt.Sprint("v", p.Info.Version) != name[:2] {
			t.Errorf("%s: %q, complete %v, version %d", name, got, p.Info.Complete, p.Info.Version)
		}
	}
}

// eventsOf returns a digest of all that a file gives, as JSON with its fields in order of name. For
// version 1 it leaves out the settings and the riders' speeds, which its release had in another form.
func eventsOf(t testing.TB, p *Player) string {
	digest := sha256.New()
	speed := regexp.MustCompile(`,"speed":[\d.]+`)
	for message := range play(p) {
		text, _ := json.Marshal(message)
		if p.Info.Version == 1 {
			if _, ok := message.(*wire.Settings); ok {
				continue
			}
			text = speed.ReplaceAll(text, nil)
		}
		var fields any
		if err := json.Unmarshal(text, &fields); err != nil {
			t.Fatal(err)
		}
		json.NewEncoder(digest).Encode(fields)
	}
	return fmt.Sprintf("%.8x", digest.Sum(nil))
}

// firstPowers is a rider's powers in the order that the digests of version 1 have them.
type firstPowers struct {
	JumpUntil  int64  `json:"jumpUntil,omitempty"`
	JumpReady  int64  `json:"jumpReady,omitempty"`
	DashUntil  int64  `json:"dashUntil,omitempty"`
	DashReady  int64  `json:"dashReady,omitempty"`
	Holds      string `json:"holds,omitempty"`
	HoldsUntil int64  `json:"holdsUntil,omitempty"`
	FireReady  int64  `json:"fireReady,omitempty"`
	SlideUntil int64  `json:"slideUntil,omitempty"`
}

func TestVersion1FilesShowTheArenasThatTheyDid(t *testing.T) {
	for name, want := range map[string]string{
		"v1-classic": "10 markers, 629d4f349ae9fd65",
		"v1-party":   "32 markers, eaaf4545ca7ea5bd",
		"v1-snake":   "3 markers, 2e1db0ffaa85b57b",
		"v1-titled":  "8 markers, e858a6679acced8a",
	} {
		p, digest := open(t, fixture(t, name)), sha256.New()
		watch(t, p, p.JumpTo(0), -1, func(r *replica.Replica) {
			riders := map[string]any{}
			for _, rider := range r.Riders {
				has := rider.Powers
				riders[rider.ID] = []any{rider.Brief, rider.Bot, firstPowers{
					has.Tick("jumpUntil"), has.Tick("jumpReady"), has.Tick("dashUntil"), has.Tick("dashReady"),
					has.Get("holds").Item, has.Tick("holdsUntil"), has.Tick("fireReady"), has.Tick("slideUntil"),
				}}
			}
			text, _ := json.Marshal(riders)
			fmt.Fprintln(digest, fmt.Sprint(r.Tick, r.Edge, r.Checksum(), string(text)))
		})
		if got := fmt.Sprintf("%d markers, %.8x", len(p.Info.Markers), digest.Sum(nil)); got != want {
			t.Errorf("%s: %q", name, got)
		}
	}
}

// A viewer draws only what the catalog declares, and glides riders at the speed that they have.
func TestVersion1FilesGetACatalogOfAllThatTheyShow(t *testing.T) {
	for name, switches := range map[string][]string{
		"v1-classic": nil, "v1-party": {"anchor", "bomb", "dash", "gun", "hammer", "jump"}, "v1-snake": {"boost"},
	} {
		p := open(t, fixture(t, name))
		rules := rulesAt(p, 0)
		var on []string
		for option, value := range rules.Options {
			if value.IsSwitch {
				on = append(on, option)
			}
		}
		slices.Sort(on)
		if err := rules.Catalog.Check(); err != nil || "v1-"+rules.Catalog.Name != name || !slices.Equal(on, switches) {
			t.Errorf("%s has the catalog of %s, with %v: %v", name, rules.Catalog.Name, on, err)
		}

		dashes := 0
		for message := range play(p) {
			if update, ok := message.(*wire.Update); ok {
				dashes += checkDeclared(t, &rules, update)
			}
		}
		if name == "v1-party" && dashes == 0 {
			t.Error("nobody dashed")
		}
	}
}

// checkDeclared fails for anything in an update that the rules lack, and counts the riders in a dash.
func checkDeclared(t *testing.T, rules *wire.Rules, update *wire.Update) (dashes int) {
	catalog := &rules.Catalog
	if slices.ContainsFunc(update.Items, func(item wire.Item) bool { return catalog.Item(item.Kind) == nil }) ||
		slices.ContainsFunc(update.Effects, func(effect wire.Effect) bool { return catalog.Effect(effect.Kind) == nil }) {
		t.Fatalf("%s lacks one of %+v or %+v", catalog.Name, update.Items, update.Effects)
	}
	for _, rider := range update.Players {
		for i, power := range rider.Powers {
			if catalog.Power(power.Name) == nil || i > 0 && rider.Powers[i-1].Name >= power.Name {
				t.Fatalf("%+v are not those of %s, in order", rider.Powers, catalog.Name)
			}
		}
		var speed float32
		if rider.Powers.Tick("dashUntil") != 0 {
			speed = 8.75
			dashes++
		}
		if rider.Speed != speed {
			t.Fatalf("%+v", rider.Traits)
		}
	}
	return dashes
}
