package bans

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"tronio/internal/cluster"
	"tronio/internal/wire"
)

const (
	keyPrefix = "ban."
	// storeLag is how long a change counts for more than the store's listing, which may not have it yet.
	storeLag = 10 * time.Second
)

// ErrNotFound is the error for an ID that no entry has.
var ErrNotFound = errors.New("there is no such ban or mute")

// Change is what one node has written to the store, for the others to learn at once.
type Change struct {
	Added  *Entry   `json:"added,omitempty"`
	Lifted []string `json:"lifted,omitempty"`
}

// List is safe for concurrent use.
type List struct {
	store cluster.Store
	index atomic.Pointer[index] // It is replaced and never changed, so that a room reads it with no lock.

	mu     sync.Mutex
	recent map[string]recentChange // These are by the entry's ID.
	listed [][]byte                // This is the store's listing when it was last decoded, in order.
}

type recentChange struct {
	entry *Entry // It is nil for one that was lifted.
	at    time.Time
}

type index struct {
	byID map[string]*Entry
	// byTarget has an entry once for its device, and once for its address.
	byTarget map[Target][]*Entry
}

// Open returns the list in a store that keeps its entries for good.
func Open(store cluster.Store) *List {
	l := &List{store: store, recent: map[string]recentChange{}}
	l.publish(map[string]*Entry{})
	l.Refresh()
	return l
}

// Refusal returns the error for somebody who is under an entry of a kind, or nil. It never waits.
func (l *List) Refusal(kind Kind, who Target) *wire.Error {
	now := time.Now()
	byTarget := l.index.Load().byTarget
	var longest *Entry
	for _, e := range slices.Concat(byTarget[Target{Device: who.Device}], byTarget[Target{Address: who.Address}]) {
		if e.Kind == kind && !e.endedBy(now) && (longest == nil || e.outlasts(longest)) {
			longest = e
		}
	}
	if longest == nil {
		return nil
	}
	return longest.refusal(now)
}

// Entries returns those in force, newest first.
func (l *List) Entries() []Entry {
	now := time.Now()
	entries := []Entry{}
	for _, e := range l.index.Load().byID {
		if !e.endedBy(now) {
			entries = append(entries, *e)
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Or(b.Since.Compare(a.Since), cmp.Compare(a.ID, b.ID)) })
	return entries
}

// Add stores an entry under a new ID, and deletes the older ones of its kind and target. The caller
// passes the change to Apply on every node, this one too.
func (l *List) Add(ctx context.Context, entry Entry) (Change, error) {
	entry.ID = strings.ToLower(rand.Text()[:12])
	value, err := json.Marshal(entry)
	if err != nil {
		return Change{}, err
	}
	if _, err := l.store.Swap(ctx, keyPrefix+entry.ID, 0, value); err != nil {
		return Change{}, err
	}

	change := Change{Added: &entry}
	for _, older := range l.Entries() {
		isReplaced := older.ID != entry.ID && older.Kind == entry.Kind && older.Target == entry.Target
		if isReplaced && l.delete(ctx, older.ID) == nil {
			change.Lifted = append(change.Lifted, older.ID)
		}
	}
	return change, nil
}

// Lift deletes an entry from the store, and returns it. The caller passes its ID to Apply on every node.
func (l *List) Lift(ctx context.Context, id string) (Entry, error) {
	entry := l.index.Load().byID[id]
	if entry == nil {
		return Entry{}, ErrNotFound
	}
	return *entry, l.delete(ctx, id)
}

func (l *List) delete(ctx context.Context, id string) error {
	err := cluster.Remove(ctx, l.store, keyPrefix+id)
	// An entry is never rewritten, so either error means that another node has deleted it.
	if errors.Is(err, cluster.ErrNotFound) || errors.Is(err, cluster.ErrConflict) {
		return nil
	}
	return err
}

// Apply puts a change into force on this node.
func (l *List) Apply(change Change) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if change.Added != nil {
		l.recent[change.Added.ID] = recentChange{change.Added, time.Now()}
	}
	for _, id := range change.Lifted {
		l.recent[id] = recentChange{at: time.Now()}
	}
	l.publish(maps.Clone(l.index.Load().byID))
}

// Refresh follows the store, for the changes that this node was not told of. It reports whether any
// entry is new. It decodes nothing while the store stays the same.
func (l *List) Refresh() (grew bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	changes := len(l.recent)
	maps.DeleteFunc(l.recent, func(_ string, change recentChange) bool { return time.Since(change.at) >= storeLag })
	listed := slices.SortedFunc(slices.Values(l.store.List(keyPrefix)), bytes.Compare)
	if len(l.recent) == changes && slices.EqualFunc(listed, l.listed, bytes.Equal) {
		return false
	}
	l.listed = listed

	known := l.index.Load().byID
	stored := map[string]*Entry{}
	for _, value := range listed {
		entry := new(Entry)
		if json.Unmarshal(value, entry) == nil && entry.ID != "" {
			stored[entry.ID] = entry
			grew = grew || known[entry.ID] == nil
		}
	}
	l.publish(stored)
	return grew
}

// publish makes the index of some entries and the recent changes. The caller holds l.mu.
func (l *List) publish(byID map[string]*Entry) {
	for id, change := range l.recent {
		if change.entry == nil {
			delete(byID, id)
		} else {
			byID[id] = change.entry
		}
	}
	byTarget := map[Target][]*Entry{}
	for _, e := range byID {
		for _, half := range []Target{{Device: e.Device}, {Address: e.Address}} {
			byTarget[half] = append(byTarget[half], e)
		}
	}
	delete(byTarget, Target{})
	l.index.Store(&index{byID, byTarget})
}

// DeleteEnded deletes the entries that have ended, so that no address is kept for longer than its ban.
func (l *List) DeleteEnded(ctx context.Context) error {
	for id, e := range l.index.Load().byID {
		if !e.endedBy(time.Now()) {
			continue
		}
		if err := l.delete(ctx, id); err != nil {
			return err
		}
		l.Apply(Change{Lifted: []string{id}})
	}
	return nil
}
