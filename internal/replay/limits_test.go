package replay

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"strconv"
	"testing"
)

// part makes a record, or a section of a frame, which has the same layout.
func part(kind byte, body ...[]byte) []byte { return appendRecord(nil, kind, slices.Concat(body...)) }

func number(n int) []byte { return binary.AppendUvarint(nil, uint64(n)) }

// These are sections, by their kinds in docs/protocol.md.
var moves = part(1)

func identity(slot, id int) []byte {
	name := strconv.Itoa(id)
	return part(3, number(slot), []byte{0, 1, byte(len(name))}, []byte(name), []byte{0, 0})
}

func spawn(slot, id int) []byte {
	return append(identity(slot, id), part(4, number(slot), make([]byte, 13))...)
}

func trail(slot, walls int) []byte {
	return append(identity(slot, slot), part(5, number(slot), make([]byte, 20), number(walls), make([]byte, 2*walls+8))...)
}

func each(n int, section func(i int) []byte) (all []byte) {
	for i := range n {
		all = append(all, section(i)...)
	}
	return all
}

// afterAStart returns a recording's first records, and then some more.
func afterAStart(t *testing.T, more ...[]byte) []byte {
	records := recordsOf(fixture(t, "v1-classic"))
	rest := records
	for range 3 {
		_, _, rest, _ = cutRecord(rest)
	}
	return slices.Concat(bytes.TrimSuffix(records, rest), slices.Concat(more...))
}

func TestSmallFileCannotAskForUnboundedTimeOrMemory(t *testing.T) {
	t.Parallel()
	if _, err := Open(packed(make([]byte, MaxBytes+1))); !errors.Is(err, errTooLarge) {
		t.Errorf("a bomb: %v", err)
	}
	updates := func(n int) []byte { return bytes.Repeat(part(recordFrame, moves), n) }
	// Enough empty slots to be refused would take seconds, so this shows only that they count.
	if p, err := load(afterAStart(t, part(recordFrame, spawn(16_000, 0)), updates(100))); err != nil || p.scene.work < 100*16_000/slotsPerRider {
		t.Errorf("empty slots are free: %v", err)
	}
	crowd := part(recordFrame, each(1000, func(i int) []byte { return spawn(100+i, i) }))
	for name, more := range map[string][]byte{
		"riders in updates": append(crowd, updates(maxWork/1000)...),
		"walls":             part(recordFrame, trail(100, maxHeld)),
		"riders":            each(maxHeld/riderWalls, func(i int) []byte { return part(recordFrame, spawn(100, i)) }),
		"items":             part(recordFrame, part(14, bytes.Repeat([]byte{21, 0, 0, 0, 0, 0}, maxHeld/itemWalls))),
		"markers":           part(recordFrame, part(10, bytes.Repeat(append([]byte{8}, make([]byte, 14)...), maxListed)), moves),
	} {
		if _, err := load(afterAStart(t, more)); !errors.Is(err, errTooMuch) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestRecordThatNoGameMakesEndsAFile(t *testing.T) {
	end := part(recordEnd)
	if p, err := load(afterAStart(t, end)); err != nil || !p.Info.Complete {
		t.Fatal(err)
	}
	_, _, rest, _ := cutRecord(afterAStart(t))
	_, snapshot, _, _ := cutRecord(rest)
	for name, record := range map[string][]byte{
		"text":                    part(recordText, []byte(`{"type":"leaderboard"}`), bytes.Repeat([]byte(" "), maxText)),
		"frame":                   part(recordFrame, part(200, make([]byte, maxFrame))),
		"snapshot of many parts":  part(recordSnapshot, snapshot, bytes.Repeat(part(recordCamera), maxParts)),
		"snapshot with an update": part(recordSnapshot, snapshot, part(recordFrame, part(2, number(1<<20)), moves)),
		"snapshot with no rules":  part(recordSnapshot),
	} {
		if p, err := load(afterAStart(t, record, end)); err != nil || p.Info.Complete {
			t.Errorf("%s: %v", name, err)
		}
	}
}
