package scores

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"tronio/internal/cluster"
)

const (
	// refreshEvery is how often a board looks for other nodes' changes, and tries a failed write again.
	refreshEvery = 5 * time.Second
	// writeGap is the least time between two writes. The lives that end meanwhile share the second.
	writeGap = time.Second
	// syncTimeout bounds a Sync, so that a store which hangs holds up neither a start nor a stop.
	syncTimeout = 2 * time.Second
)

// ErrNotFound is the error for removing an entry that no table has.
var ErrNotFound = errors.New("there is no such high score")

// Start reads the store, and then keeps the board in step with it. Call stop after the last Add: it
// saves what is left.
func (b *Board) Start() (stop func(context.Context)) {
	running, cancel := context.WithCancel(context.Background())
	b.Sync(running)
	var worker sync.WaitGroup
	worker.Go(func() { b.run(running) })

	return func(ctx context.Context) {
		cancel()
		worker.Wait()
		if slices.ContainsFunc(b.config.Modes, func(mode Mode) bool { return len(b.copyOf(mode.Name).unsaved) > 0 }) {
			b.Sync(ctx)
		}
	}
}

func (b *Board) run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-b.changed:
		case <-time.After(refreshEvery):
		}
		b.Sync(ctx)

		select {
		case <-ctx.Done():
			return
		case <-time.After(writeGap):
		}
	}
}

// Sync reads the store, and writes the lives that are unsaved. If the store fails they wait for the
// next call, and the log is told once.
func (b *Board) Sync(ctx context.Context) {
	b.syncing.Lock()
	defer b.syncing.Unlock()
	ctx, cancel := context.WithTimeout(ctx, syncTimeout)
	defer cancel()

	var problem error
	for _, mode := range b.config.Modes {
		if _, err := b.syncMode(ctx, mode.Name, ""); err != nil {
			problem = fmt.Errorf("%s%s: %w", keyPrefix, mode.Name, err)
		}
	}
	if errors.Is(ctx.Err(), context.Canceled) {
		return // That is no fault of the store's.
	}
	if problem != nil && !b.failing {
		b.config.Logger.Warn("high scores cannot be read or saved, so new ones are kept in memory for now", "error", problem)
	} else if problem == nil && b.failing {
		b.config.Logger.Info("high scores are being saved again")
	}
	b.failing = problem != nil
}

// Remove takes a life out of every table and out of the store, and returns what it was. The error
// is ErrNotFound or the store's, and nothing has changed then.
func (b *Board) Remove(ctx context.Context, id string) (Entry, error) {
	b.syncing.Lock()
	defer b.syncing.Unlock()
	ctx, cancel := context.WithTimeout(ctx, syncTimeout)
	defer cancel()

	problem := ErrNotFound
	for _, mode := range b.config.Modes {
		removed, err := b.syncMode(ctx, mode.Name, id)
		if err != nil {
			problem = err
		} else if removed != nil {
			return *removed, nil
		}
	}
	return Entry{}, problem
}

// syncMode merges a mode's unsaved lives into its record, less the life with an ID, which it
// returns if there was one. The caller holds b.syncing.
func (b *Board) syncMode(ctx context.Context, mode, removeID string) (removed *Entry, err error) {
	for ctx.Err() == nil {
		stored, revision, err := b.read(ctx, mode)
		if err != nil {
			return nil, err
		}
		unsaved := b.copyOf(mode).unsaved
		b.adopt(mode, stored, nil) // The tables are right even if the write fails.

		lives := slices.Concat(stored, unsaved)
		removed = nil
		if i := slices.IndexFunc(lives, func(l life) bool { return l.ID == removeID }); i >= 0 {
			removed = new(lives[i].Entry)
		}
		if removed == nil && len(unsaved) == 0 {
			return nil, nil
		}

		lives = merge(without(lives, removeID), nil, b.config.Now())
		err = b.write(ctx, mode, revision, lives)
		if errors.Is(err, cluster.ErrConflict) {
			continue // Another node wrote first.
		}
		if err != nil {
			return nil, err
		}
		b.adopt(mode, lives, unsaved)
		return removed, nil
	}
	return nil, ctx.Err()
}

// adopt makes a mode's lives those of the store, and those that it still lacks once some are saved.
func (b *Board) adopt(mode string, stored, saved []life) {
	b.mu.Lock()
	defer b.mu.Unlock()
	s := b.sheets[mode]
	s.unsaved = slices.DeleteFunc(slices.Clone(s.unsaved), func(l life) bool { return has(saved, l.ID) })
	s.lives = merge(stored, s.unsaved, b.config.Now())
	s.loaded = true
}
