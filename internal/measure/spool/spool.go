// Package spool writes files of one kind into a folder, within caps, for callers that
// must not wait for a disk.
package spool

import (
	"errors"
	"log/slog"
	"os"
	"sync/atomic"
)

// queueLength is how many appends may wait for the disk.
const queueLength = 4096

// Spool appends to files from a goroutine of its own. It never removes one that is still being written.
type Spool struct {
	folder Folder
	log    *slog.Logger
	queue  chan piece
	done   chan struct{}

	// These belong to the spool's goroutine.
	begun    map[*File]bool // These files were being written at the latest pruning, or have begun since.
	unpruned int64          // This counts the bytes written since the folder was pruned.
	full     bool           // Files that are being written fill the folder, so no more may begin.
}

// File is a file that a Spool writes. After any piece is lost it takes no more, so it never has a gap.
type File struct {
	spool  *Spool
	path   string
	left   int64        // The file may still take so many bytes.
	queued atomic.Int32 // So many pieces have yet to be written.
	ended  atomic.Bool

	created, failed bool // These belong to the spool's goroutine.
}

type piece struct {
	file  *File
	bytes []byte
}

// Start returns a spool for a folder that is prepared.
func Start(folder Folder, log *slog.Logger) *Spool {
	s := &Spool{folder: folder, log: log, queue: make(chan piece, queueLength), done: make(chan struct{}), begun: map[*File]bool{}}
	go s.run()
	return s
}

// Close waits for what has been appended. Nothing may be appended afterwards.
func (s *Spool) Close() {
	close(s.queue)
	<-s.done
}

// File names a file of at most some bytes. Its first bytes create it. Close it when it is whole.
func (s *Spool) File(name string, most int64) *File {
	return &File{spool: s, path: s.folder.Path(name), left: most}
}

// Append takes the bytes for good, never blocks, and reports whether the file goes on.
func (f *File) Append(bytes []byte) bool {
	f.left -= int64(len(bytes))
	if f.left < 0 {
		f.end("it is as large as it may be")
	}
	if len(bytes) > 0 && !f.ended.Load() {
		f.queued.Add(1)
		select {
		case f.spool.queue <- piece{f, bytes}:
		default:
			f.queued.Add(-1)
			f.end("the disk is too slow")
		}
	}
	return !f.ended.Load()
}

// Close ends the file, which may then be removed to make room. It never blocks.
func (f *File) Close() { f.ended.Store(true) }

func (f *File) end(why any) {
	if !f.ended.Swap(true) {
		f.spool.log.Warn("a file ends early", "path", f.path, "why", why)
	}
}

func (s *Spool) run() {
	defer close(s.done)
	for p := range s.queue {
		if !p.file.failed {
			if err := s.write(p); err != nil {
				p.file.failed = true
				p.file.ended.Store(true)
				s.log.Warn("a file ends early", "path", p.file.path, "why", err)
			}
		}
		p.file.queued.Add(-1)
		// Listing the folder for each append would cost more than the appends.
		if s.unpruned >= s.folder.Bytes/64 {
			s.prune()
		}
	}
}

func (s *Spool) write(p piece) error {
	flags := os.O_WRONLY | os.O_APPEND // A file that somebody has deleted must not come back without its start.
	if !p.file.created {
		s.unpruned += s.folder.Bytes / int64(s.folder.Files)
		if s.full {
			return errors.New("the folder is full of files that are still being written")
		}
		flags |= os.O_CREATE | os.O_EXCL
		p.file.created = true
		s.begun[p.file] = true
	}
	s.unpruned += int64(len(p.bytes))

	file, err := os.OpenFile(p.file.path, flags, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(p.bytes)
	return errors.Join(err, file.Close())
}

func (s *Spool) prune() {
	spared := map[string]bool{}
	for f := range s.begun {
		if f.ended.Load() && f.queued.Load() == 0 {
			delete(s.begun, f)
		} else {
			spared[f.path] = true
		}
	}
	full, err := s.folder.prune(spared)
	s.full = full
	s.unpruned = 0
	if err != nil {
		s.log.Warn("old files could not be removed", "dir", s.folder.Dir, "error", err)
	}
}
