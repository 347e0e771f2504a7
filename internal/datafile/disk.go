package datafile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"go.etcd.io/bbolt"
)

// putAll writes entries and their new sum in one transaction. The zero entry deletes.
func putAll(db *bbolt.DB, entries map[place]entry, sum uint32) error {
	all := map[place]entry{
		versionPlace: versionPlace.seal(fmt.Append(nil, version)),
		sumPlace:     sumPlace.seal(fmt.Append(nil, sum)),
	}
	maps.Copy(all, entries)
	// bbolt takes quadratic time over many keys that are out of order.
	places := slices.SortedFunc(maps.Keys(all), func(a, b place) int { return cmp.Compare(a.key, b.key) })

	return db.Update(func(tx *bbolt.Tx) error {
		for _, name := range []string{metaBucket, recordsBucket, roomsBucket} {
			if _, err := tx.CreateBucketIfNotExists([]byte(name)); err != nil {
				return err
			}
		}
		for _, at := range places {
			if err := put(tx.Bucket([]byte(at.bucket)), at.key, all[at]); err != nil {
				return err
			}
		}
		return nil
	})
}

func put(bucket *bbolt.Bucket, key string, e entry) error {
	if e.sealed == nil {
		return bucket.Delete([]byte(key))
	}
	return bucket.Put([]byte(key), e.sealed)
}

// rewrite replaces the file with one that has just what is in memory. A crash leaves the one or the other.
func (f *File) rewrite() (err error) {
	draft := f.path + ".new"
	defer func() {
		if err != nil {
			f.rewriteFailed = time.Now()
			_ = os.Remove(draft) // The next attempt tries that again.
		}
	}()
	if err := f.writeDraft(draft); err != nil {
		return err
	}
	if f.damage != nil && exists(f.path) {
		if err := f.setAside(f.damage, len(f.entries)); err != nil {
			return err
		}
	}
	f.damage = nil

	f.closeDB() // Windows cannot replace a file that is open.
	if err := os.Rename(draft, f.path); err != nil {
		return err
	}
	syncFolder(filepath.Dir(f.path))
	f.rewrittenAt = time.Now()
	f.hasOldBytes = false
	f.db, err = bbolt.Open(f.path, 0o600, &bbolt.Options{Timeout: noWait})
	return err
}

func (f *File) writeDraft(path string) error {
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	db, err := bbolt.Open(path, 0o600, &bbolt.Options{PageSize: pageSize, NoSync: true, NoGrowSync: true, Timeout: noWait})
	if err != nil {
		return err
	}
	return errors.Join(putAll(db, f.entries, f.sum), db.Sync(), db.Close())
}

// syncFolder makes a rename outlast a power cut, on the systems that can.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

func (f *File) closeDB() {
	if f.db != nil {
		_ = f.db.Close() // Each transaction has been synced already.
		f.db = nil
	}
}
