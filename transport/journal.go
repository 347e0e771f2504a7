package transport

import (
	"fmt"
	"time"

	"tronio/ecs"
	"tronio/internal/measure/journal"
	"tronio/internal/measure/spool"
)

// journalFolder returns the caps of Config.JournalDir.
func journalFolder(dir string) spool.Folder {
	return spool.Folder{Dir: dir, Prefix: "room-", Suffix: ".journal", Files: 2000, Bytes: 512 << 20}
}

// roomJournal writes a file for each world that a room has. It belongs to the room's goroutine.
type roomJournal struct {
	spool  *spool.Spool
	name   string
	worlds int

	writer *journal.Writer // It is nil once its file has ended.
	file   *spool.File
	ticks  int
}

func (j *roomJournal) Began(seed uint64, w *ecs.World) {
	j.finish()
	j.worlds++
	j.writer = journal.NewWriter(seed, w)
	j.file = j.spool.File(fmt.Sprintf("%s-%s-%d", time.Now().UTC().Format("20060102T150405Z"), j.name, j.worlds), journal.MaxBytes)
}

func (j *roomJournal) Added(slot ecs.Slot, score ecs.Score) {
	if j.writer != nil {
		j.writer.Added(slot, score)
	}
}

func (j *roomJournal) Removed(slot ecs.Slot) {
	if j.writer != nil {
		j.writer.Removed(slot)
	}
}

func (j *roomJournal) Stepping(inputs *ecs.Inputs) {
	if j.writer == nil {
		return
	}
	j.writer.Stepping(inputs)
	j.ticks++
	if j.ticks%ecs.TickRate == 0 {
		j.flush()
	}
}

func (j *roomJournal) flush() {
	if j.writer != nil && !j.file.Append(j.writer.Take()) {
		j.writer = nil
	}
}

func (j *roomJournal) finish() {
	if j.writer != nil {
		j.writer.Finish()
	}
	j.close()
}

// abandon is finish for a room that has panicked.
func (j *roomJournal) abandon() {
	if j.writer != nil {
		j.writer.Abandon()
	}
	j.close()
}

func (j *roomJournal) close() {
	j.flush()
	if j.file != nil {
		j.file.Close()
	}
	j.writer = nil
	j.file = nil
}
