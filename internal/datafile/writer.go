package datafile

import (
	"errors"
	"time"

	"tronio/internal/cluster"
)

const (
	// gatherFor is how long a write waits for others to share its transaction, and so its fsync.
	gatherFor = 2 * time.Millisecond
	// tidyEvery is how often rooms that have expired are deleted.
	tidyEvery = time.Minute
	// rewriteEvery bounds how long deleted bytes, such as an address, stay in the file.
	rewriteEvery = time.Hour
	// rewriteRetry keeps a full disk from being offered the whole file for every write.
	rewriteRetry = time.Second
)

// write is a Swap, or with the zero entry a Delete.
type write struct {
	at       place
	expected uint64 // This is the revision that the entry must have.
	entry    entry
	done     chan error
}

// run is the only goroutine that touches the disk once the file is open.
func (f *File) run() {
	defer close(f.closed)
	tidying := time.NewTicker(tidyEvery)
	defer tidying.Stop()
	for {
		select {
		case first := <-f.writes:
			f.serve(f.gather(first))
		case <-tidying.C:
			f.tidy()
		case <-f.quit:
			f.closeDB()
			_ = f.lock.Unlock() // The lock ends with the process in any case.
			return
		}
	}
}

func (f *File) gather(first *write) []*write {
	time.Sleep(gatherFor)
	batch := []*write{first}
	for {
		select {
		case w := <-f.writes:
			batch = append(batch, w)
		default:
			return batch
		}
	}
}

// serve commits those writes of a batch that find the revision they expect, and answers all.
func (f *File) serve(batch []*write) {
	changes := map[place]entry{}
	outcomes := make([]error, len(batch))
	for i, w := range batch {
		current, isChanged := changes[w.at]
		if !isChanged && !w.at.hasExpired(f.entries[w.at]) {
			current = f.entries[w.at]
		}
		if current.revision != w.expected {
			outcomes[i] = cluster.ErrConflict
			continue
		}
		if w.entry.sealed != nil {
			f.revision++
			w.entry.revision = f.revision
		}
		changes[w.at] = w.entry
	}

	failure := f.commit(changes)
	for i, w := range batch {
		if failure != nil {
			outcomes[i] = failure
		}
		w.done <- outcomes[i]
	}
}

// commit makes changes on disk and then in memory, or in neither. The zero entry deletes.
func (f *File) commit(changes map[place]entry) error {
	if len(changes) == 0 {
		return nil
	}
	sum := f.sum
	for at, e := range changes {
		sum += e.checksum() - f.entries[at].checksum()
	}
	alarm := time.AfterFunc(writeLimit, func() { f.health.note(f.log, errors.New("the disk does not answer")) })
	err := f.update(changes, sum)
	alarm.Stop()
	f.health.note(f.log, err)
	if err != nil {
		return err
	}

	f.sum = sum
	f.hasOldBytes = true
	f.mu.Lock()
	defer f.mu.Unlock()
	for at, e := range changes {
		if e.sealed == nil {
			delete(f.entries, at)
		} else {
			f.entries[at] = e
		}
	}
	return nil
}

// update writes changes to the file. If that has been damaged under the server, it makes a new one.
func (f *File) update(changes map[place]entry, sum uint32) error {
	if f.db != nil {
		err := guarded(func() error { return putAll(f.db, changes, sum) })
		if !errors.Is(err, errDamaged) {
			return err
		}
		f.db = nil // After a panic bbolt may hold its own locks, so closing it could hang.
		f.damage = err
	}
	if time.Since(f.rewriteFailed) < rewriteRetry {
		return errors.New("the file could not be written a moment ago")
	}
	if err := f.rewrite(); err != nil {
		return err
	}
	return guarded(func() error { return putAll(f.db, changes, sum) })
}

func (f *File) tidy() {
	expired := map[place]entry{}
	for at, e := range f.entries {
		if at.hasExpired(e) {
			expired[at] = entry{}
		}
	}
	if f.commit(expired) == nil && f.hasOldBytes && time.Since(f.rewrittenAt) >= rewriteEvery {
		f.health.note(f.log, f.rewrite())
	}
}
