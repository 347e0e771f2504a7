package replay

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"testing"

	"tronio/systems"
)

// part makes a record, or a section of a frame, which has the same layout.
func part(kind byte, body ...[]byte) []byte { return appendRecord(nil, kind, slices.Concat(body...)) }

func number(n int) []byte { return binary.AppendUvarint(nil, uint64(n)) }

// These are sections, by their kinds in docs/protocol-binary.md.
var moves = part(1)

func identity(slot, id int) []byte {
	name := strconv.Itoa(id)
	return part(3, number(slot), []byte{0, 1, byte(len(name))}, []byte(name), []byte{0, 0})
}

func spawn(slot, id int) []byte {
	return append(identity(slot, id), part(4, number(slot), make([]byte, 13))...)
}

func trail(version, slot, walls int) []byte {
	before := map[int]int{1: 20, 2: 21}[version] // So many zeros give all that precedes the walls.
	return append(identity(slot, slot), part(5, number(slot), make([]byte, before), number(walls), make([]byte, 2*walls+16))...)
}

func each(n int, section func(i int) []byte) (all []byte) {
	for i := range n {
		all = append(all, section(i)...)
	}
	return all
}

// afterAStart returns the records of a party match up to its first update, and then some more.
func afterAStart(t testing.TB, version int, more ...[]byte) []byte {
	start, _ := splitAtFirstUpdate(t, fixture(t, fmt.Sprintf("v%d-party", version)))
	return slices.Concat(start, slices.Concat(more...))
}

func splitAtFirstUpdate(t testing.TB, file []byte) (start, rest []byte) {
	records := recordsOf(file)
	_, _, afterAbout, _ := cutRecord(records)
	at := len(records) - len(afterAbout) + open(t, file).updates[0].at
	return records[:at], records[at:]
}

func inEachVersion(t *testing.T, test func(t *testing.T, version int)) {
	for v := 1; v <= version; v++ {
		t.Run(fmt.Sprint("v", v), func(t *testing.T) {
			t.Parallel()
			test(t, v)
		})
	}
}

func TestSmallFileCannotAskForUnboundedTimeOrMemory(t *testing.T) {
	t.Parallel()
	if _, err := Open(packed(version, make([]byte, MaxBytes+1))); !errors.Is(err, errTooLarge) {
		t.Errorf("a bomb: %v", err)
	}
	updates := func(n int) []byte { return bytes.Repeat(part(recordFrame, moves), n) }
	crowd := part(recordFrame, each(1000, func(i int) []byte { return spawn(100+i, i) }))
	// Version 2 numbers an effect from 1, by its place in the catalog.
	effects := rulesAt(open(t, fixture(t, "v2-party")), 0).Catalog.Effects
	marked := map[int]int{1: 8, 2: 1 + slices.IndexFunc(effects, func(e systems.Effect) bool { return e.Marker })}

	inEachVersion(t, func(t *testing.T, v int) {
		// Enough empty slots to be refused would take seconds, so this shows only that they count.
		if p, err := load(afterAStart(t, v, part(recordFrame, spawn(16_000, 0)), updates(100)), v); err != nil || p.scene.work < 100*16_000/slotsPerRider {
			t.Errorf("empty slots are free: %v", err)
		}
		wholeItem := map[int]byte{1: 21, 2: 17}[v]
		for name, more := range map[string][]byte{
			"riders in updates": slices.Concat(crowd, updates(maxWork/1000)),
			"walls":             part(recordFrame, trail(v, 100, maxHeld)),
			"riders":            each(maxHeld/riderWalls, func(i int) []byte { return part(recordFrame, spawn(100, i)) }),
			"items":             part(recordFrame, part(14, bytes.Repeat([]byte{wholeItem, 0, 0, 0, 0, 0}, maxHeld/itemWalls))),
			"markers":           part(recordFrame, part(10, bytes.Repeat(append(number(marked[v]), make([]byte, 14)...), maxListed)), moves),
		} {
			if _, err := load(afterAStart(t, v, more), v); !errors.Is(err, errTooMuch) {
				t.Errorf("%s: %v", name, err)
			}
		}
	})
}

func TestRecordThatNoGameMakesEndsAFile(t *testing.T) {
	inEachVersion(t, func(t *testing.T, v int) {
		end := part(recordEnd)
		p, err := load(afterAStart(t, v, end), v)
		if err != nil || !p.Info.Complete {
			t.Fatal(err)
		}
		_, snapshot, _, _ := cutRecord(p.records[p.snapshots[0].at:])
		_, settings, _, _ := cutRecord(snapshot)
		changed := func(from, to string) []byte {
			return part(recordText, bytes.Replace(settings, []byte(from), []byte(to), 1))
		}
		if p, err := load(afterAStart(t, v, changed(`"ringWidth":100`, `"ringWidth":50`), end), v); err != nil || !p.Info.Complete {
			t.Fatalf("other settings: %v", err)
		}

		for name, record := range map[string][]byte{
			"text":                    part(recordText, []byte(`{"type":"leaderboard"}`), bytes.Repeat([]byte(" "), maxText)),
			"frame":                   part(recordFrame, part(200, make([]byte, maxFrame))),
			"snapshot of many parts":  part(recordSnapshot, snapshot, bytes.Repeat(part(recordCamera), maxParts)),
			"snapshot with an update": part(recordSnapshot, snapshot, part(recordFrame, part(2, number(1<<20)), moves)),
			"snapshot with no rules":  part(recordSnapshot),
			"floor of endless tiles":  changed(`"ringWidth":100`, `"ringWidth":0.001`),
			"catalog with a script":   part(recordCatalog, []byte(`{"name":"a","rules":[{"name":"b","label":"B","color":"url(x)"}]}`)),
			"long catalog":            part(recordCatalog, []byte(`{"name":"a"}`), bytes.Repeat([]byte(" "), maxCatalog)),
		} {
			if p, err := load(afterAStart(t, v, record, end), v); err != nil || p.Info.Complete {
				t.Errorf("%s: %v", name, err)
			}
		}
	})
}

func TestRecordsAndSectionsOfALaterReleaseArePassedOver(t *testing.T) {
	file := fixture(t, "v2-classic")
	start, rest := splitAtFirstUpdate(t, file)
	later := slices.Concat(start, part(99, []byte("new")), part(recordText, []byte(`{"type":"new"}`)), part(recordFrame, part(99, []byte("new"))), rest)
	if p := open(t, packed(2, later)); !p.Info.Complete || eventsOf(t, p) != eventsOf(t, open(t, file)) {
		t.Errorf("%+v", p.Info.Summary)
	}
}

func TestVersion1FileCannotHaveSettingsWithoutEnd(t *testing.T) {
	p := open(t, fixture(t, "v1-party"))
	_, snapshot, _, _ := cutRecord(p.records)
	_, settings, _, _ := cutRecord(snapshot)
	for different, want := range map[int]bool{10: true, 1001: false} {
		many := each(1001, func(i int) []byte { return part(recordText, settings, bytes.Repeat([]byte(" "), i%different)) })
		if p, err := load(afterAStart(t, 1, many, part(recordEnd)), 1); err != nil || p.Info.Complete != want {
			t.Errorf("%d: %v", different, err)
		}
	}
}
