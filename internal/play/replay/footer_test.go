package replay

import (
	"bytes"
	"strings"
	"testing"

	"tronio/internal/room"
	"tronio/internal/wire"
	"tronio/systems"
)

// shortMatch returns a file that is small enough to open once for each of its bits.
func shortMatch(t *testing.T) []byte {
	duel := &systems.Mode{Name: "duel", Rules: []*systems.Rule{systems.Rounds, systems.LastRiding}} // Its catalog is short.
	s := newSession(t, room.Hosted, duel, 0, 1, 0)
	s.do(wire.KindStart)
	s.run(10)
	s.collect()
	s.run(10)
	s.finish()
	return s.files[1]
}

func passesAsWhole(file []byte) bool {
	p, err := Open(file)
	return err == nil && p.Info.Complete
}

func TestEveryFlippedBitIsNoticed(t *testing.T) {
	t.Parallel()
	file := shortMatch(t)
	if !passesAsWhole(file) {
		t.Fatal("the recording is not whole")
	}
	for bit := range 8 * len(file) {
		damaged := bytes.Clone(file)
		damaged[bit/8] ^= 1 << (bit % 8)
		if passesAsWhole(damaged) {
			t.Errorf("bit %d of %d went unnoticed", bit, 8*len(file))
		}
	}
}

func TestNewTitleDoesNotHideDamage(t *testing.T) {
	file := Retitle(shortMatch(t), "The final")
	for at := len(file) - 40; at < len(file); at++ {
		damaged := bytes.Clone(file)
		damaged[at] ^= 1
		if passesAsWhole(damaged) || passesAsWhole(Retitle(damaged, "Another")) {
			t.Errorf("damage to byte %d of %d went unnoticed", at, len(file))
		}
	}
}

func TestTitleTravelsWithAnyFileThatPlays(t *testing.T) {
	old := fixture(t, "v1-snake")
	for name, file := range map[string][]byte{"new": shortMatch(t), "with no footer": old, "cut short": old[:len(old)/2]} {
		before := open(t, file).Info
		renamed := Retitle(Retitle(file, "First"), "Zoë's <b>final")
		after := open(t, renamed).Info
		if after.Title != "Zoë's <b>final" || after.Summary != before.Summary || after.Complete != before.Complete {
			t.Errorf("%s: %+v became %+v", name, before, after)
		}
		if !bytes.Equal(Retitle(renamed, ""), Retitle(file, "")) {
			t.Errorf("%s: the copies differ once their titles are gone", name)
		}
	}
}

func TestTitleIsOneLineThatFitsItsFooter(t *testing.T) {
	file := shortMatch(t)
	for typed, want := range map[string]string{
		"a\x1b[2J\n\u202eb\xff":  "a[2Jb",
		strings.Repeat("字", 80):  strings.Repeat("字", 80),
		strings.Repeat("𠀀", 500): strings.Repeat("𠀀", 63),
		footerMark:               footerMark,
	} {
		if info := open(t, Retitle(file, typed)).Info; info.Title != want || !info.Complete {
			t.Errorf("%q became %q, complete %v", typed, info.Title, info.Complete)
		}
	}
}

func TestRetitleLeavesOtherFormatsAlone(t *testing.T) {
	for _, file := range []string{"", "GIF89a", magic, magic + "\x03 and so on"} {
		if got := Retitle([]byte(file), "Title"); string(got) != file {
			t.Errorf("%q became %q", file, got)
		}
	}
}

func TestFileWithNoChecksumIsNotWholeIfItsEndIsOutOfPlace(t *testing.T) {
	file := fixture(t, "v1-snake")
	for name, damaged := range map[string][]byte{
		"an early end":      packed(1, afterAStart(t, 1, part(recordEnd), part(recordCamera))),
		"an end with words": packed(1, afterAStart(t, 1, part(recordEnd, []byte("{}")))),
		"a last byte lost":  file[:len(file)-1],
	} {
		if open(t, damaged).Info.Complete {
			t.Errorf("%s went unnoticed", name)
		}
	}
}
