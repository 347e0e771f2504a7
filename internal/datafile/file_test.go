package datafile

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.etcd.io/bbolt"

	"tronio/internal/cluster"
)

// open returns a file and its log, which may be read whenever no write is under way.
func open(t *testing.T, dir string) (*File, *strings.Builder) {
	t.Helper()
	log := new(strings.Builder)
	f, err := Open(dir, slog.New(slog.NewTextHandler(log, nil)))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(f.Close)
	return f, log
}

func set(t *testing.T, store cluster.Store, key, value string) {
	t.Helper()
	_, revision, _ := store.Get(t.Context(), key)
	if _, err := store.Swap(t.Context(), key, revision, []byte(value)); err != nil {
		t.Error(err)
	}
}

func valueOf(t *testing.T, store cluster.Store, key string) string {
	value, _, _ := store.Get(t.Context(), key)
	return string(value)
}

func bytesOf(t *testing.T, path string) []byte {
	t.Helper()
	whole, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return whole
}

// folderWith returns a new folder whose data file has some bytes.
func folderWith(t *testing.T, whole []byte) string {
	dir := t.TempDir()
	os.WriteFile(filepath.Join(dir, Name), whole, 0o644)
	return dir
}

func TestFolderAndFileArePrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such modes")
	}
	dir := filepath.Join(t.TempDir(), "new", "folder")
	open(t, dir)
	restored := folderWith(t, bytesOf(t, "testdata/v1.db"))
	open(t, restored)
	for path, want := range map[string]os.FileMode{dir: 0o700, filepath.Join(dir, Name): 0o600, filepath.Join(restored, Name): 0o600} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != want {
			t.Errorf("%s: %v, %v", path, info, err)
		}
	}
}

func TestFolderInUseIsRefusedUntilItIsFree(t *testing.T) {
	dir := t.TempDir()
	first, _ := open(t, dir)
	if _, err := Open(dir, slog.Default()); !errors.Is(err, ErrInUse) {
		t.Errorf("a second server got %v", err)
	}
	set(t, first.Records(), "ban.a", "ada")
	first.Close()
	if _, err := first.Records().Swap(t.Context(), "ban.b", 0, []byte("bob")); err == nil {
		t.Error("a closed file took a write")
	}
	second, _ := open(t, dir)
	if got := valueOf(t, second.Records(), "ban.a"); got != "ada" {
		t.Errorf("got %q", got)
	}
}

// The sample was written at the simulated clock's first moment, so here its room has not expired.
func TestSampleOfVersion1Opens(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, log := open(t, folderWith(t, bytesOf(t, "testdata/v1.db")))
		got := []string{valueOf(t, f.Records(), "sample.a"), valueOf(t, f.Records(), "sample.b"), valueOf(t, f.Rooms(), "K7QXM")}
		if fmt.Sprint(got) != "[first record second record a room]" || log.Len() > 0 {
			t.Errorf("got %q, and the log has %s", got, log)
		}
	})
}

func TestLaterVersionIsRefusedAndLeftAlone(t *testing.T) {
	dir := folderWith(t, bytesOf(t, "testdata/v1.db"))
	path := filepath.Join(dir, Name)
	db, _ := bbolt.Open(path, 0o600, nil)
	db.Update(func(tx *bbolt.Tx) error {
		tx.DeleteBucket([]byte(roomsBucket))
		return put(tx.Bucket([]byte(metaBucket)), versionPlace.key, versionPlace.seal([]byte("2")))
	})
	db.Close()
	before := bytesOf(t, path)
	for range 2 { // A refusal must let go of the lock.
		if _, err := Open(dir, slog.Default()); err == nil || !strings.Contains(err.Error(), "has version 2, and this build reads up to version 1") {
			t.Errorf("got %v", err)
		}
	}
	if !bytes.Equal(before, bytesOf(t, path)) {
		t.Error("the file was changed")
	}
}

func TestRoomsExpireAndLeaveNoBytesBehind(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		f, _ := open(t, dir)
		set(t, f.Records(), "ban.a", "ada")
		set(t, f.Rooms(), "EARLY", "early address")
		time.Sleep(RoomTTL / 2)
		set(t, f.Rooms(), "LATE", "late address")
		f.Close()

		time.Sleep(RoomTTL / 2)
		f, _ = open(t, dir)
		if got := fmt.Sprintf("%s", f.Rooms().List("")); got != "[late address]" || bytes.Contains(bytesOf(t, f.path), []byte("early")) {
			t.Errorf("after a stop, the rooms are %s, or the file still has the other", got)
		}
		time.Sleep(rewriteEvery + tidyEvery)
		synctest.Wait()
		if valueOf(t, f.Rooms(), "LATE") != "" || bytes.Contains(bytesOf(t, f.path), []byte("address")) {
			t.Error("a room that nobody asked for is still there")
		}
		if got := valueOf(t, f.Records(), "ban.a"); got != "ada" {
			t.Errorf("the record is %q", got)
		}
	})
}

func TestWritesAtOneMomentShareATransaction(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, _ := open(t, t.TempDir())
		transactions := func() uint64 {
			header, _ := checkHeaders(bytesOf(t, f.path))
			return native.Uint64(header[transactionAt:])
		}
		before := transactions()
		var writers sync.WaitGroup
		for i := range 100 {
			writers.Go(func() { set(t, f.Rooms(), fmt.Sprint(i), "seats") })
		}
		if _, err := f.Rooms().Swap(t.Context(), "", 0, []byte("no key")); err == nil {
			t.Error("an empty key was taken")
		}
		writers.Wait()
		if got := transactions() - before; got != 1 || len(f.Rooms().List("")) != 100 {
			t.Errorf("%d rooms took %d transactions", len(f.Rooms().List("")), got)
		}
	})
}
