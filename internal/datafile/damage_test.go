package datafile

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

const manyRecords = 200

// largeFile returns one that has branch pages, and a last transaction that is small.
func largeFile(t *testing.T) []byte {
	f, _ := open(t, t.TempDir())
	var writers sync.WaitGroup
	for i := range manyRecords - 1 {
		writers.Go(func() { set(t, f.Records(), fmt.Sprint("ban.", i), strings.Repeat(fmt.Sprint("value ", i, "."), 12)) })
	}
	writers.Wait()
	set(t, f.Records(), "ban.last", "the last value")
	f.Close()
	return bytesOf(t, f.path)
}

func setAsideIn(dir string) []string {
	paths, _ := filepath.Glob(filepath.Join(dir, Name+".damaged-*"))
	return paths
}

func TestDamagedFileIsSetAsideAndWhatIsIntactIsKept(t *testing.T) {
	good := largeFile(t)
	changed := func(change func(whole []byte)) []byte {
		whole := slices.Clone(good)
		change(whole)
		return whole
	}
	loopBranches := func(whole []byte) {
		for id := 2; id < len(whole)/pageSize; id++ {
			if page := whole[id*pageSize:]; native.Uint16(page[flagsAt:]) == branchPage {
				native.PutUint64(page[elementsAt+8:], uint64(id))
			}
		}
	}
	for name, c := range map[string]struct {
		whole     []byte
		leastKept int
	}{
		"empty":           {},
		"no database":     {whole: bytes.Repeat([]byte("Dear diary, "), 2000)},
		"truncated":       {whole: good[:3*pageSize]},
		"zeroed":          {whole: changed(func(whole []byte) { clear(whole[2*pageSize:]) })},
		"looped":          {whole: changed(loopBranches)},
		"first header":    {changed(func(whole []byte) { whole[rootAt] ^= 1 }), manyRecords - 1},
		"second header":   {changed(func(whole []byte) { whole[pageSize+rootAt] ^= 1 }), manyRecords - 1},
		"a changed value": {bytes.ReplaceAll(good, []byte("value 7."), []byte("value 8.")), manyRecords - 1},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			for n := range 2 { // The second must not take the name of the first.
				os.WriteFile(filepath.Join(dir, Name), c.whole, 0o600)
				f, log := open(t, dir)
				aside := setAsideIn(dir)
				if len(aside) != n+1 || !bytes.Equal(bytesOf(t, aside[n]), c.whole) || !strings.Contains(log.String(), aside[n]) {
					t.Fatalf("it set aside %v, and logged %s", aside, log)
				}
				if kept := len(f.Records().List("")); kept < c.leastKept {
					t.Errorf("it kept %d records", kept)
				}
				set(t, f.Records(), "ban.new", "new")
				f.Close()
			}
			if f, log := open(t, dir); valueOf(t, f.Records(), "ban.new") != "new" || log.Len() > 0 {
				t.Errorf("the new file does not work: %s", log)
			}
		})
	}
}

func TestNoDamageGoesUnnoticed(t *testing.T) {
	good := largeFile(t)
	path := filepath.Join(folderWith(t, good), Name)
	want, _ := read(path)
	random := rand.New(rand.NewPCG(1, 2))
	noticed := 0
	for i := range 400 {
		whole := slices.Clone(good)
		page := random.IntN(len(whole)/pageSize) * pageSize
		switch i % 8 {
		case 0:
			whole = whole[:page+random.IntN(pageSize)]
		case 1:
			clear(whole[page : page+pageSize])
		case 2:
			whole[page+random.IntN(pageSize)] ^= 0xff
		default: // A page's structure is at its start.
			whole[page+random.IntN(64)] ^= 1 << random.IntN(8)
		}
		os.WriteFile(path, whole, 0o600)

		got, err := read(path)
		if errors.Is(err, errDamaged) {
			noticed++
		} else if err != nil || !maps.EqualFunc(got, want, func(a, b entry) bool { return bytes.Equal(a.sealed, b.sealed) }) {
			t.Fatalf("damage %d gave %d entries of %d, and %v", i, len(got), len(want), err)
		}
	}
	if noticed < 40 {
		t.Errorf("only %d changes hit a page in use", noticed)
	}
}

func TestFileDamagedUnderTheServerIsWrittenAfresh(t *testing.T) {
	dir := folderWith(t, largeFile(t))
	f, log := open(t, dir)
	if err := os.Truncate(f.path, 2*pageSize); err != nil {
		t.Skip("this system protects a file that is mapped:", err)
	}
	set(t, f.Records(), "ban.new", "new")
	f.Close()
	if len(setAsideIn(dir)) != 1 || !strings.Contains(log.String(), "damaged") {
		t.Errorf("it logged %s", log)
	}
	if f, _ := open(t, dir); len(f.Records().List("")) != manyRecords+1 {
		t.Errorf("it kept %d records", len(f.Records().List("")))
	}
}
