package scores

import (
	"cmp"
	"slices"
	"time"
)

const (
	// TableSize is the number of lines that a table shows.
	TableSize = 10
	// keptLines is more than that, so that the next life moves up when one is removed.
	keptLines = 2 * TableSize
	// linesPerOwner lets a family share a keyboard, but not fill a table from one.
	linesPerOwner = 3
)

// Entry is a line of a table. One life has the same ID in every table that it is in.
type Entry struct {
	ID string `json:"id"`
	// Name is what a stranger typed. Show it only as text.
	Name  string `json:"name"`
	Color string `json:"color"`
	Score uint32 `json:"score"`
	// At is when the life ended, in UTC.
	At time.Time `json:"at"`
}

// life is an entry, and whose it is.
type life struct {
	Entry
	// Owner is a tag that no device or address can be worked out from. Seat is the player's number at that screen.
	Owner string `json:"owner"`
	Seat  int    `json:"seat,omitempty"`
}

// byRank puts the best first. Of two equal scores the earlier keeps its place.
func byRank(a, b life) int {
	return cmp.Or(cmp.Compare(b.Score, a.Score), a.At.Compare(b.At), cmp.Compare(a.ID, b.ID))
}

// period is a table's stretch of time. The zero value is all time.
type period struct{ start, end time.Time }

func (p period) includes(t time.Time) bool {
	return p.end.IsZero() || !t.Before(p.start) && t.Before(p.end)
}

// dayOf goes by UTC, so that nodes in different time zones agree.
func dayOf(t time.Time) period {
	year, month, day := t.UTC().Date()
	start := time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	return period{start, start.AddDate(0, 0, 1)}
}

// weekOf starts on a Monday.
func weekOf(t time.Time) period {
	today := dayOf(t).start
	daysSinceMonday := (int(today.Weekday()) + 6) % 7
	start := today.AddDate(0, 0, -daysSinceMonday)
	return period{start, start.AddDate(0, 0, 7)}
}

// table returns the first lines for a period, of lives that are in order of rank. A player has one line.
func table(lives []life, p period, size int) []Entry {
	entries := []Entry{}
	seatsOf := map[string][]int{}
	for _, l := range lives {
		if len(entries) == size {
			break
		}
		seats := seatsOf[l.Owner]
		if p.includes(l.At) && len(seats) < linesPerOwner && !slices.Contains(seats, l.Seat) {
			seatsOf[l.Owner] = append(seats, l.Seat)
			entries = append(entries, l.Entry)
		}
	}
	return entries
}

// placeIn returns an entry's place in a period's table, from 1, or 0 if it has none.
func placeIn(lives []life, p period, id string) int {
	return 1 + slices.IndexFunc(table(lives, p, TableSize), func(e Entry) bool { return e.ID == id })
}

// merge returns the lives of two lists that are worth keeping, each once and in order of rank.
func merge(some, others []life, now time.Time) []life {
	lives := slices.Concat(some, others)
	slices.SortFunc(lives, byRank)
	lives = slices.CompactFunc(lives, func(a, b life) bool { return a.ID == b.ID })

	// Another node's clock may already be in the next day, whose lives must not be dropped here.
	latest := now
	for _, l := range lives {
		if l.At.After(latest) {
			latest = l.At
		}
	}
	kept := map[string]bool{}
	for _, p := range []period{{}, dayOf(now), weekOf(now), dayOf(latest), weekOf(latest)} {
		for _, e := range table(lives, p, keptLines) {
			kept[e.ID] = true
		}
	}
	return slices.DeleteFunc(lives, func(l life) bool { return !kept[l.ID] })
}

// isOutranked reports whether a life of today is sure not to be kept, as nearly all on a busy server are.
// It needs no sorting: what misses today's table misses the others too, and a merged list has no life of
// today that is not a line of that table.
func isOutranked(lives []life, finished Life, owner string, today period) bool {
	better := 0
	for _, l := range lives {
		if l.Score < finished.Score {
			break
		}
		if !today.includes(l.At) {
			continue
		}
		better++
		if better == keptLines || l.Owner == owner && l.Seat == finished.Seat {
			return true
		}
	}
	return false
}

func has(lives []life, id string) bool {
	return slices.ContainsFunc(lives, func(l life) bool { return l.ID == id })
}

// without leaves its argument as it is.
func without(lives []life, id string) []life {
	return slices.DeleteFunc(slices.Clone(lives), func(l life) bool { return l.ID == id })
}
