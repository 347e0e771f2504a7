// Package datafile keeps a lone server's rooms and records in one bbolt file, as two [cluster.Store]s.
//
// Everything in the file is also in memory, and is read from there. So a disk that fails later costs only
// writes, and the file can be written afresh at any time. That is done at each start and then hourly,
// because bbolt leaves deleted bytes in its free pages.
package datafile

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"
	"go.etcd.io/bbolt"

	"tronio/internal/cluster"
)

const (
	// Name is that of the file in its folder.
	Name = "tronio.db"
	// lockName is a file of its own, since the data file gets replaced.
	lockName = "tronio.lock"
	// RoomTTL is how long a saved room waits for somebody to come back. It is enough for a reboot.
	RoomTTL = 15 * time.Minute
	// closeLimit keeps a stop short when the disk hangs.
	closeLimit = 400 * time.Millisecond
)

// ErrInUse is the error for a folder that another process holds.
var ErrInUse = errors.New("another server is using it")

// File is an open data folder.
type File struct {
	path string
	lock *flock.Flock
	log  *slog.Logger

	writes  chan *write
	quit    chan struct{}
	closing sync.Once
	closed  chan struct{}

	// Only the writer's goroutine changes the entries, so it reads them without the lock.
	mu      sync.RWMutex
	entries map[place]entry

	// These belong to the writer's goroutine.
	db            *bbolt.DB // It is nil while the file has to be written afresh.
	damage        error     // It is set while a damaged file has yet to be set aside.
	revision      uint64
	sum           uint32 // This is that of the entries' checksums.
	rewrittenAt   time.Time
	hasOldBytes   bool // The file's free pages may hold something that has been replaced or deleted.
	rewriteFailed time.Time
	health        health
}

// Open reads a folder's file, and makes both if need be. It sets a damaged file aside, and keeps what it
// can read of it. It fails for a folder that is in use or forbidden, and for a file of a later version.
func Open(dir string, log *slog.Logger) (*File, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, lockName), flock.SetPermissions(0o600))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, err
	}
	if !locked {
		return nil, fmt.Errorf("%s: %w", dir, ErrInUse)
	}

	path := filepath.Join(dir, Name)
	f := &File{
		path: path, lock: lock, log: log.With("file", path),
		writes: make(chan *write), quit: make(chan struct{}), closed: make(chan struct{}),
	}
	if err := f.load(); err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	go f.run()
	return f, nil
}

func (f *File) load() error {
	entries, err := read(f.path)
	if errors.Is(err, errDamaged) {
		f.damage = err // It stays where it is until the new file is ready, or a full disk would lose what is left.
	} else if err != nil {
		return err
	}

	f.entries = map[place]entry{}
	for at, e := range entries {
		if !at.hasExpired(e) {
			f.revision++
			e.revision = f.revision
			f.entries[at] = e
			f.sum += e.checksum()
		}
	}

	// A full disk is no reason not to start, and what has been read still holds.
	err = f.rewrite()
	if errors.Is(err, fs.ErrPermission) {
		return err
	}
	f.health.note(f.log, err)
	return nil
}

// setAside gives a damaged file a name that no other has.
func (f *File) setAside(damage error, entriesKept int) error {
	stem := f.path + ".damaged-" + time.Now().UTC().Format("20060102-150405")
	aside := stem
	for n := 2; exists(aside); n++ {
		aside = fmt.Sprint(stem, "-", n)
	}
	if err := os.Rename(f.path, aside); err != nil {
		return fmt.Errorf("%s is damaged, and cannot be set aside: %w", f.path, err)
	}
	f.log.Error("the data file is damaged, so it is set aside, and a new one has what could be read; to restore a backup, stop the server first",
		"setAsideAs", aside, "entriesKept", entriesKept, "error", damage)
	return nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Rooms returns the store of saved rooms, which last for RoomTTL.
func (f *File) Rooms() cluster.Store { return store{f, roomsBucket} }

// Records returns the store of what never expires.
func (f *File) Records() cluster.Store { return store{f, recordsBucket} }

// Close lets go of the folder. Every write that has returned is on disk already, and later ones fail.
func (f *File) Close() {
	f.closing.Do(func() { close(f.quit) })
	select {
	case <-f.closed:
	case <-time.After(closeLimit):
	}
}
