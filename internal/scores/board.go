// Package scores keeps the best lives of today, this week and all time for each drop-in mode. A
// board answers from memory, and merges its lives into a store that several nodes may share.
package scores

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"tronio/internal/cluster"
)

// Mode is one that has tables.
type Mode struct {
	Name  string `json:"mode"`
	Label string `json:"label"`
	// ScoreLabel says what its scores are, such as "Length".
	ScoreLabel string `json:"scoreLabel"`
}

// Tables are those of one mode, best first. None is nil.
type Tables struct {
	Mode
	Today   []Entry `json:"today"`
	Week    []Entry `json:"week"`
	AllTime []Entry `json:"allTime"`
}

// Life is one that a person has just finished.
type Life struct {
	Mode, Name, Color string
	Score             uint32
	// Device stands for the player's browser or terminal, and is not kept. A player with none is
	// known by name. Seat is the player's number at that screen.
	Device string
	Seat   int
}

// Places count from 1, and are 0 for a table that a life is not in.
type Places struct{ Today, Week, AllTime int }

// Config describes a board.
type Config struct {
	// Store must keep its entries for good.
	Store cluster.Store
	Modes []Mode
	// Now is the clock. The default is time.Now.
	Now func() time.Time
	// Logger is told when the store fails. The default is slog.Default().
	Logger *slog.Logger
}

// Board has the high scores. It is safe for concurrent use.
type Board struct {
	config  Config
	changed chan struct{} // This tells the writer that a life is unsaved.

	syncing sync.Mutex // It is taken before mu, and held while the store is asked.
	failing bool       // The latest Sync failed. This is guarded by syncing.

	mu     sync.Mutex // It is never held while the store is asked, since rooms take it.
	sheets map[string]*sheet
}

// sheet has one mode's lives, in order of rank. Its slices are replaced, and never changed.
type sheet struct {
	lives   []life
	unsaved []life // These are among lives.
	loaded  bool   // The store's record has been read, so places are true.
}

// New returns a board that is empty until Start or Sync.
func New(config Config) *Board {
	if config.Now == nil {
		config.Now = time.Now
	}
	config.Logger = cmp.Or(config.Logger, slog.Default())
	b := &Board{config: config, changed: make(chan struct{}, 1), sheets: map[string]*sheet{}}
	for _, mode := range config.Modes {
		b.sheets[mode.Name] = new(sheet)
	}
	return b
}

// Add offers a life, and returns its places. It never waits for the store, so a room may call it on a tick.
func (b *Board) Add(finished Life) Places {
	s := b.sheets[finished.Mode]
	if s == nil || finished.Score == 0 {
		return Places{}
	}
	now := b.config.Now()
	owner := ownerOf(finished)
	if isOutranked(b.copyOf(finished.Mode).lives, finished, owner, dayOf(now)) {
		return Places{}
	}
	entry := Entry{ID: strings.ToLower(rand.Text()[:12]), Name: finished.Name, Color: finished.Color, Score: finished.Score, At: now.UTC().Truncate(time.Millisecond)}
	added := []life{{Entry: entry, Owner: owner, Seat: finished.Seat}}

	b.mu.Lock()
	defer b.mu.Unlock()
	lives := merge(s.lives, added, now)
	if !has(lives, entry.ID) {
		return Places{}
	}
	s.lives = lives
	s.unsaved = slices.DeleteFunc(slices.Concat(s.unsaved, added), func(l life) bool { return !has(lives, l.ID) })
	select {
	case b.changed <- struct{}{}:
	default:
	}

	if !s.loaded {
		return Places{}
	}
	return Places{
		Today:   placeIn(lives, dayOf(now), entry.ID),
		Week:    placeIn(lives, weekOf(now), entry.ID),
		AllTime: placeIn(lives, period{}, entry.ID),
	}
}

// ownerOf returns a tag that is the same on every node. Records hold these, so a change here would
// give everybody a second line.
func ownerOf(finished Life) string {
	known := "device " + finished.Device
	if finished.Device == "" {
		known = "name " + strings.ToLower(finished.Name)
	}
	sum := sha256.Sum256([]byte("tronio scores " + known))
	return base64.RawURLEncoding.EncodeToString(sum[:9])
}

// List returns each mode's tables, from memory. Another node's changes take a few seconds to show.
func (b *Board) List() []Tables {
	now := b.config.Now()
	list := make([]Tables, len(b.config.Modes))
	for i, mode := range b.config.Modes {
		lives := b.copyOf(mode.Name).lives
		list[i] = Tables{
			Mode:    mode,
			Today:   table(lives, dayOf(now), TableSize),
			Week:    table(lives, weekOf(now), TableSize),
			AllTime: table(lives, period{}, TableSize),
		}
	}
	return list
}

func (b *Board) copyOf(mode string) sheet {
	b.mu.Lock()
	defer b.mu.Unlock()
	return *b.sheets[mode]
}
