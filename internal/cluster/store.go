package cluster

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"sync"
	"time"
)

// Errors of a Store, besides those of reaching it.
var (
	ErrNotFound = errors.New("there is no such entry")
	ErrConflict = errors.New("the entry has another revision")
)

// validKey is the form of a key that every Store takes. To NATS, anything else could be a wildcard.
var validKey = regexp.MustCompile(`^[\w-]+(\.[\w-]+)*$`)

// Store keeps entries for a set time after they were last written, or for ever. It is safe for concurrent
// use. A key is words of letters, digits, "_" and "-", with dots between. Nobody may change a value's bytes.
type Store interface {
	Get(ctx context.Context, key string) (value []byte, revision uint64, err error)
	// Swap writes an entry only if it has a revision, or for 0 if there is none.
	Swap(ctx context.Context, key string, revision uint64, value []byte) (newRevision uint64, err error)
	// Delete removes an entry only if it has a revision.
	Delete(ctx context.Context, key string, revision uint64) error
	// List returns the values whose keys have a prefix, at once. It may be a moment out of date.
	List(prefix string) [][]byte
}

// Memory is a Store in this process.
type Memory struct {
	ttl time.Duration

	mu       sync.Mutex
	entries  map[string]entry
	revision uint64
}

type entry struct {
	value    []byte
	revision uint64
	written  time.Time
}

// NewMemory returns an empty store whose entries last for some time, or with 0 for ever.
func NewMemory(ttl time.Duration) *Memory { return &Memory{ttl: ttl, entries: map[string]entry{}} }

// live returns a zero entry if there is none. The caller holds m.mu.
func (m *Memory) live(key string) entry {
	if m.ttl > 0 && time.Since(m.entries[key].written) >= m.ttl {
		delete(m.entries, key)
	}
	return m.entries[key]
}

// Get implements Store.
func (m *Memory) Get(_ context.Context, key string) ([]byte, uint64, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if e := m.live(key); e.revision != 0 {
		return e.value, e.revision, nil
	}
	return nil, 0, ErrNotFound
}

// Swap implements Store.
func (m *Memory) Swap(_ context.Context, key string, revision uint64, value []byte) (uint64, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.live(key).revision != revision {
		return 0, ErrConflict
	}
	m.revision++
	m.entries[key] = entry{value, m.revision, time.Now()}
	return m.revision, nil
}

// Delete implements Store.
func (m *Memory) Delete(_ context.Context, key string, revision uint64) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.live(key).revision != revision {
		return ErrConflict
	}
	delete(m.entries, key)
	return nil
}

// List implements Store.
func (m *Memory) List(prefix string) (values [][]byte) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for key := range m.entries {
		if e := m.live(key); e.revision != 0 && strings.HasPrefix(key, prefix) {
			values = append(values, e.value)
		}
	}
	return values
}

// mirror notes another store's write, or with nil its deletion, unless it knows of a later one.
func (m *Memory) mirror(key string, value []byte, revision uint64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if value == nil {
		delete(m.entries, key)
	} else if m.live(key).revision <= revision {
		m.entries[key] = entry{value, revision, time.Now()}
	}
}
