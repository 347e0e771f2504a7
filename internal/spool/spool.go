// Package spool writes files of one kind into a folder, within caps, for callers that
// must not wait for a disk.
package spool

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
)

// Folder is where the files go. Their names must sort by age.
type Folder struct {
	Dir, Prefix, Suffix string
	// The oldest go when there are more files or bytes than these. The newest always stays.
	Files int
	Bytes int64
}

// Prepare makes the folder and checks that it takes files, so that nobody finds out too late.
func (f Folder) Prepare() error {
	if err := os.MkdirAll(f.Dir, 0o755); err != nil {
		return err
	}
	probe, err := os.CreateTemp(f.Dir, ".probe")
	if err != nil {
		return err
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

// Path returns that of a file, from the middle of its name.
func (f Folder) Path(name string) string { return filepath.Join(f.Dir, f.Prefix+name+f.Suffix) }

// Prune removes the oldest files beyond the caps, and touches no other kind.
func (f Folder) Prune() error {
	entries, err := os.ReadDir(f.Dir)
	if err != nil {
		return err
	}
	files, bytes := 0, int64(0)
	for _, entry := range slices.Backward(entries) {
		info, err := entry.Info()
		if err != nil || !strings.HasPrefix(entry.Name(), f.Prefix) || !strings.HasSuffix(entry.Name(), f.Suffix) {
			continue
		}
		files, bytes = files+1, bytes+info.Size()
		if files > f.Files || files > 1 && bytes > f.Bytes {
			if err := os.Remove(filepath.Join(f.Dir, entry.Name())); err != nil {
				return fmt.Errorf("making room: %w", err)
			}
		}
	}
	return nil
}

// queueLength is how many appends may wait for the disk.
const queueLength = 4096

// Spool appends to files from a goroutine of its own.
type Spool struct {
	folder Folder
	log    *slog.Logger
	queue  chan piece
	done   chan struct{}
}

// File is one that a Spool writes. After any piece is lost it takes no more, so it never has a gap.
type File struct {
	spool           *Spool
	path            string
	left            int64 // bytes that it may still take
	created, failed bool  // belong to the spool's goroutine
	ended           atomic.Bool
}

type piece struct {
	file  *File
	bytes []byte
}

// Start returns a spool for a folder that is prepared.
func Start(folder Folder, log *slog.Logger) *Spool {
	s := &Spool{folder, log, make(chan piece, queueLength), make(chan struct{})}
	go s.run()
	return s
}

// Close waits for what has been appended. Nothing may be appended afterwards.
func (s *Spool) Close() {
	close(s.queue)
	<-s.done
}

// File names a file of at most some bytes. Its first bytes create it.
func (s *Spool) File(name string, most int64) *File {
	return &File{spool: s, path: s.folder.Path(name), left: most}
}

// Append takes the bytes for good, never blocks, and reports whether the file goes on.
func (f *File) Append(bytes []byte) bool {
	if f.left -= int64(len(bytes)); f.left < 0 {
		f.end("it is as large as it may be")
	}
	if len(bytes) > 0 && !f.ended.Load() {
		select {
		case f.spool.queue <- piece{f, bytes}:
		default:
			f.end("the disk is too slow")
		}
	}
	return !f.ended.Load()
}

func (f *File) end(why any) {
	if !f.ended.Swap(true) {
		f.spool.log.Warn("a file ends early", "path", f.path, "why", why)
	}
}

func (s *Spool) run() {
	defer close(s.done)
	var unpruned int64
	for p := range s.queue {
		if p.file.failed {
			continue
		}
		flags := os.O_WRONLY | os.O_APPEND // so one that has been pruned does not come back headless
		if !p.file.created {
			flags, p.file.created, unpruned = flags|os.O_CREATE|os.O_EXCL, true, unpruned+s.folder.Bytes/int64(s.folder.Files)
		}
		file, err := os.OpenFile(p.file.path, flags, 0o644)
		if err == nil {
			_, err = file.Write(p.bytes)
			err = errors.Join(err, file.Close())
		}
		if err != nil {
			p.file.failed = true
			p.file.end(err)
		}
		// Listing the folder for each append would cost more than the appends.
		if unpruned += int64(len(p.bytes)); unpruned >= s.folder.Bytes/64 {
			if unpruned = 0; s.folder.Prune() != nil {
				s.log.Warn("old files could not be removed", "dir", s.folder.Dir)
			}
		}
	}
}
