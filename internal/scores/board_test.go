package scores

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"tronio/internal/cluster"
)

// store counts its writes, and can be made to fail.
type store struct {
	*cluster.Memory
	writes             atomic.Int64
	noReads, noWrites  atomic.Bool
	beforeTheNextWrite func()
}

var errBroken = errors.New("the store is broken")

func (s *store) Get(ctx context.Context, key string) ([]byte, uint64, error) {
	if s.noReads.Load() {
		return nil, 0, errBroken
	}
	return s.Memory.Get(ctx, key)
}

func (s *store) Swap(ctx context.Context, key string, revision uint64, value []byte) (uint64, error) {
	if s.noWrites.Load() {
		return 0, errBroken
	}
	if interrupt := s.beforeTheNextWrite; interrupt != nil {
		s.beforeTheNextWrite = nil
		interrupt()
	}
	s.writes.Add(1)
	return s.Memory.Swap(ctx, key, revision, value)
}

func newStore() *store { return &store{Memory: cluster.NewMemory(0)} }

func (s *store) record() string {
	data, _, _ := s.Memory.Get(context.Background(), "score.classic")
	return string(data)
}

// node is a board on a clock that its test turns.
type node struct {
	*Board
	t   *testing.T
	now time.Time
	log bytes.Buffer
}

// wednesday is when a node starts.
var wednesday = time.Date(2026, time.March, 4, 12, 0, 0, 0, time.UTC)

func newNode(t *testing.T, s *store) *node {
	n := &node{t: t, now: wednesday}
	n.Board = New(Config{
		Store: s, Modes: []Mode{{Name: "classic"}, {Name: "snake"}},
		Now: func() time.Time { return n.now }, Logger: slog.New(slog.NewTextHandler(&n.log, nil)),
	})
	n.sync()
	return n
}

func (n *node) sync() { n.Sync(n.t.Context()) }

// ride ends a life a millisecond after the last, on a device that has the player's name.
func (n *node) ride(name string, score uint32) Places {
	n.now = n.now.Add(time.Millisecond)
	return n.Add(Life{Mode: "classic", Name: name, Color: "#22e0ff", Score: score, Device: "device of " + name})
}

func lines(entries []Entry) string {
	var words []string
	for _, e := range entries {
		words = append(words, fmt.Sprint(e.Name, " ", e.Score))
	}
	return strings.Join(words, ", ")
}

func (n *node) shows(today, week, allTime string) {
	n.t.Helper()
	tables := n.List()[0]
	got := [3]string{lines(tables.Today), lines(tables.Week), lines(tables.AllTime)}
	if want := [3]string{today, week, allTime}; got != want {
		n.t.Errorf("the tables are %q, want %q", got, want)
	}
}

func (n *node) showsInEach(table string) {
	n.t.Helper()
	n.shows(table, table, table)
}

func TestLivesAreRankedAndTheEarlierKeepsAnEqualPlace(t *testing.T) {
	n := newNode(t, newStore())
	for _, life := range []struct {
		name  string
		score uint32
		place int
	}{{"Ada", 50, 1}, {"Bo", 70, 1}, {"Cy", 50, 3}, {"Di", 0, 0}, {"Ada", 50, 0}, {"Ada", 49, 0}, {"Cy", 60, 2}} {
		if got := n.ride(life.name, life.score); got != (Places{life.place, life.place, life.place}) {
			t.Errorf("%v came %v", life, got)
		}
	}
	n.showsInEach("Bo 70, Cy 60, Ada 50")
	if snake := n.List()[1]; snake.AllTime == nil || len(snake.AllTime) > 0 {
		t.Errorf("the other mode has %v", snake)
	}
}

func TestDaysTurnAtMidnightUTCAndWeeksOnMonday(t *testing.T) {
	n := newNode(t, newStore())
	n.ride("Ada", 90)
	// This is still Sunday in UTC.
	n.now = time.Date(2026, time.March, 9, 8, 59, 59, 0, time.FixedZone("Tokyo", 9*3600))
	n.shows("", "Ada 90", "Ada 90")
	if got := n.ride("Bo", 20); got != (Places{Today: 1, Week: 2, AllTime: 2}) {
		t.Errorf("Bo came %v", got)
	}
	if got := n.ride("Ada", 10); got != (Places{Today: 2}) {
		t.Errorf("Ada's lesser life came %v", got)
	}
	n.shows("Bo 20, Ada 10", "Ada 90, Bo 20", "Ada 90, Bo 20")
	n.now = n.now.Add(time.Second)
	n.shows("", "", "Ada 90, Bo 20")
}

func TestOnePersonCannotFillATable(t *testing.T) {
	n := newNode(t, newStore())
	for i := range uint32(6) {
		n.Add(Life{Mode: "classic", Name: fmt.Sprint("Alias", i), Score: 100 + i, Device: "phone"})
		n.Add(Life{Mode: "classic", Name: fmt.Sprint("Seat", i), Score: 50 + i, Device: "keyboard", Seat: int(i)})
		n.Add(Life{Mode: "classic", Name: "Script", Score: 10 + i})
	}
	n.Add(Life{Mode: "classic", Name: "Other script", Score: 1})
	n.showsInEach("Alias5 105, Seat5 55, Seat4 54, Seat3 53, Script 15, Other script 1")
}

func TestAYearOfPlayKeepsASmallRecordAndMostLivesWriteNothing(t *testing.T) {
	s := newStore()
	n := newNode(t, s)
	// Scores fall day by day, so that each table has lives of its own.
	for day := range uint32(365) {
		n.now = wednesday.AddDate(0, 0, int(day))
		for i := range uint32(25) {
			n.ride(fmt.Sprint(day, "-", i), 100_000-100*day-i)
		}
		n.sync()
	}
	if count := strings.Count(s.record(), `"id"`); count != 3*keptLines {
		t.Errorf("the record has %d lives", count)
	}
	if tables := n.List()[0]; len(tables.Today) != TableSize || tables.AllTime[0].Name != "0-0" {
		t.Errorf("the tables are %v", tables)
	}
	if strings.Contains(s.record(), "device") {
		t.Errorf("the record has a device: %s", s.record())
	}

	before := s.writes.Load()
	n.ride("Ada", 5)
	n.sync()
	if s.writes.Load() != before {
		t.Error("a life that is in no table was written")
	}
}

func TestShortCutTurnsAwayOnlyWhatAMergeWouldDrop(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var lives []life
	now := wednesday
	turnedAway := 0
	for i := range 3000 {
		now = now.Add(10 * time.Minute)
		finished := Life{Score: random.Uint32N(300), Seat: random.IntN(5)}
		added := life{Entry{ID: fmt.Sprint(i), Score: finished.Score, At: now}, fmt.Sprint(random.IntN(12)), finished.Seat}
		outranked := isOutranked(lives, finished, added.Owner, dayOf(now))
		lives = merge(lives, []life{added}, now)
		if outranked && has(lives, added.ID) {
			t.Fatalf("%+v belongs in %+v", added, lives)
		}
		if outranked {
			turnedAway++
		}
	}
	if turnedAway < 1000 {
		t.Errorf("only %d were turned away", turnedAway)
	}
}
