package datafile

import (
	"log/slog"
	"sync"
	"time"
)

// warnEvery is the least time between two warnings about the disk.
const warnEvery = 5 * time.Minute

// health tells the log when writes fail and when they work again, without a line for each.
type health struct {
	mu       sync.Mutex
	warnedAt time.Time
	isWarned bool // The log's last word is that writes fail.
}

// note takes the outcome of a write.
func (h *health) note(log *slog.Logger, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case err == nil && h.isWarned:
		h.isWarned = false
		log.Info("the data file can be written again")
	case err != nil && time.Since(h.warnedAt) >= warnEvery:
		h.isWarned = true
		h.warnedAt = time.Now()
		log.Error("the data file cannot be written: play goes on, but rooms, bans and high scores are not being saved", "error", err)
	}
}
