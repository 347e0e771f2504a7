package datafile

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"tronio/internal/cluster"
)

const (
	maxKeyBytes = 512
	// writeLimit is how long anybody waits for a disk that hangs.
	writeLimit = 5 * time.Second
)

var errClosed = errors.New("the data file is closed")

// store is one bucket of a file. It implements cluster.Store.
type store struct {
	file   *File
	bucket string
}

func (s store) Get(_ context.Context, key string) ([]byte, uint64, error) {
	s.file.mu.RLock()
	defer s.file.mu.RUnlock()
	at := place{s.bucket, key}
	e, found := s.file.entries[at]
	if !found || at.hasExpired(e) {
		return nil, 0, cluster.ErrNotFound
	}
	return e.value(), e.revision, nil
}

func (s store) List(prefix string) (values [][]byte) {
	s.file.mu.RLock()
	defer s.file.mu.RUnlock()
	for at, e := range s.file.entries {
		if at.bucket == s.bucket && strings.HasPrefix(at.key, prefix) && !at.hasExpired(e) {
			values = append(values, e.value())
		}
	}
	return values
}

// Swap returns once the entry is on disk.
func (s store) Swap(ctx context.Context, key string, revision uint64, value []byte) (uint64, error) {
	at := place{s.bucket, key}
	return s.file.submit(ctx, &write{at: at, expected: revision, entry: at.seal(value)})
}

func (s store) Delete(ctx context.Context, key string, revision uint64) error {
	_, err := s.file.submit(ctx, &write{at: place{s.bucket, key}, expected: revision})
	return err
}

// submit hands a write to the writer and waits for it. One that has begun may still succeed after ctx ends.
func (f *File) submit(ctx context.Context, w *write) (revision uint64, err error) {
	// bbolt would refuse the whole transaction, and with it the writes of others.
	if w.at.key == "" || len(w.at.key) > maxKeyBytes {
		return 0, fmt.Errorf("a key must have 1 to %d bytes", maxKeyBytes)
	}
	ctx, cancel := context.WithTimeout(ctx, writeLimit)
	defer cancel()
	w.done = make(chan error, 1)
	select {
	case f.writes <- w:
	case <-f.quit:
		return 0, errClosed
	case <-ctx.Done():
		return 0, ctx.Err()
	}

	select {
	case err = <-w.done:
	case <-ctx.Done():
		err = ctx.Err()
	}
	if err != nil {
		return 0, err
	}
	return w.entry.revision, nil
}
