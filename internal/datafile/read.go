package datafile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"strconv"
	"syscall"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// noWait has bbolt try its lock once. With no time-out at all it would wait for ever.
const noWait = time.Nanosecond

var errDamaged = errors.New("damaged")

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s", errDamaged, fmt.Sprintf(format, args...))
}

// guarded runs something that uses bbolt, which panics on some damage and faults on other.
func guarded(use func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if fault := recover(); fault != nil {
			err = damaged("%v", fault)
		}
	}()
	return use()
}

// read returns a file's rooms and records, and changes nothing in it. With errDamaged it returns those
// that are intact.
func read(path string) (map[place]entry, error) {
	whole, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	newest, headerDamage := checkHeaders(whole)
	if newest == nil {
		return nil, headerDamage
	}
	if hasLoop(whole, newest) {
		return nil, damaged("its pages form a loop")
	}

	db, err := openToRead(path)
	if err != nil {
		return nil, err
	}
	defer db.Close()

	meta := map[place]entry{}
	damage := errors.Join(headerDamage, readBucket(db, metaBucket, meta))
	if found := numberIn(meta[versionPlace]); found > version {
		return nil, fmt.Errorf("%s has version %d, and this build reads up to version %d; run a later build, or use another folder", path, found, version)
	}
	entries := map[place]entry{}
	damage = errors.Join(damage, readBucket(db, recordsBucket, entries), readBucket(db, roomsBucket, entries))
	if damage != nil {
		return entries, damage
	}

	var sum uint32
	for _, e := range entries {
		sum += e.checksum()
	}
	if numberIn(meta[versionPlace]) != version || numberIn(meta[sumPlace]) != int64(sum) {
		return entries, damaged("entries are missing")
	}
	return entries, nil
}

func openToRead(path string) (db *bbolt.DB, err error) {
	err = guarded(func() error {
		db, err = bbolt.Open(path, 0, &bbolt.Options{ReadOnly: true, Timeout: noWait})
		return err
	})
	_, isOfSystem := errors.AsType[syscall.Errno](err)
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, fmt.Errorf("%s: %w", path, ErrInUse)
	case err == nil || isOfSystem || errors.Is(err, errDamaged):
		return db, err
	}
	return nil, damaged("%v", err)
}

// readBucket adds the intact entries of a bucket to a map. Its error is always errDamaged.
func readBucket(db *bbolt.DB, name string, into map[place]entry) error {
	broken := 0
	visit := func(key, sealed []byte) {
		// The lengths may be damaged too, so nothing large is copied before it has been checked.
		at := place{name, string(key[:min(len(key), maxKeyBytes)])}
		if at.isIntact(entry{sealed: sealed}) {
			into[at] = entry{sealed: bytes.Clone(sealed)}
		} else {
			broken++
		}
	}
	err := guarded(func() error {
		return db.View(func(tx *bbolt.Tx) error {
			bucket := tx.Bucket([]byte(name))
			if bucket == nil {
				return damaged("it has no %s", name)
			}
			return bucket.ForEach(func(key, sealed []byte) error {
				visit(key, sealed)
				return nil
			})
		})
	})
	if err == nil && broken > 0 {
		return damaged("%d of its %s fail their checksums", broken, name)
	}
	return err
}

// numberIn returns -1 for an entry that is missing or is no number.
func numberIn(e entry) int64 {
	if e.sealed == nil {
		return -1
	}
	number, err := strconv.ParseInt(string(e.value()), 10, 64)
	if err != nil {
		return -1
	}
	return number
}
