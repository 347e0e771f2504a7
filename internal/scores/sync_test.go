package scores

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestNodesThatWriteAtOnceLoseNoScore(t *testing.T) {
	s := newStore()
	first := newNode(t, s)
	second := newNode(t, s)
	first.ride("Ada", 30)
	second.ride("Bo", 20)
	second.ride("Ada", 25)
	s.beforeTheNextWrite = func() {
		second.sync()
		first.ride("Cy", 10)
	}
	first.sync()
	first.showsInEach("Ada 30, Bo 20, Cy 10")
	first.sync()
	second.sync()
	second.showsInEach("Ada 30, Bo 20, Cy 10")
}

func TestNodeWhoseClockIsBehindKeepsTheNextDaysLives(t *testing.T) {
	s := newStore()
	ahead := newNode(t, s)
	behind := newNode(t, s)
	ahead.ride("Ada", 90)
	ahead.now = wednesday.AddDate(0, 0, 1)
	ahead.ride("Ada", 10)
	ahead.sync()
	behind.ride("Bo", 50)
	behind.sync()
	ahead.sync()
	ahead.shows("Ada 10", "Ada 90, Bo 50", "Ada 90, Bo 50")
}

func TestRemovedLifeStaysOutOnEveryNodeAndTheNextMovesUp(t *testing.T) {
	s := newStore()
	first := newNode(t, s)
	second := newNode(t, s)
	for i := range uint32(TableSize) {
		first.ride(fmt.Sprint("P", i), 100-i)
	}
	first.ride("Troll", 999)
	first.sync()
	id := first.List()[0].Today[0].ID

	// The second node has yet to hear of that life.
	if removed, err := second.Remove(t.Context(), id); err != nil || removed.Name != "Troll" {
		t.Fatalf("removed %v: %v", removed, err)
	}
	first.ride("P0", 101)
	first.sync()
	first.showsInEach("P0 101, P1 99, P2 98, P3 97, P4 96, P5 95, P6 94, P7 93, P8 92, P9 91")
	for _, gone := range []string{id, ""} {
		if _, err := first.Remove(t.Context(), gone); !errors.Is(err, ErrNotFound) {
			t.Errorf("removing %q: %v", gone, err)
		}
	}
}

func TestLifeCanBeRemovedBeforeItIsSaved(t *testing.T) {
	n := newNode(t, newStore())
	n.ride("Troll", 999)
	if _, err := n.Remove(t.Context(), n.List()[0].Today[0].ID); err != nil {
		t.Fatal(err)
	}
	n.sync()
	n.showsInEach("")
}

func TestLivesWaitForAStoreThatIsFull(t *testing.T) {
	s := newStore()
	n := newNode(t, s)
	s.noWrites.Store(true)
	for i := range uint32(3) {
		if got := n.ride("Ada", 10+i); got.Today != 1 {
			t.Errorf("Ada came %v", got)
		}
		n.sync()
	}
	if _, err := n.Remove(t.Context(), n.List()[0].Today[0].ID); !errors.Is(err, errBroken) {
		t.Errorf("removing: %v", err)
	}
	n.showsInEach("Ada 12")
	if warnings := strings.Count(n.log.String(), "WARN"); warnings != 1 {
		t.Errorf("the log has %d warnings", warnings)
	}

	s.noWrites.Store(false)
	n.sync()
	newNode(t, s).showsInEach("Ada 12")
}

func TestNoPlaceIsClaimedBeforeTheStoreHasBeenRead(t *testing.T) {
	s := newStore()
	earlier := newNode(t, s)
	earlier.ride("Ada", 90)
	earlier.sync()
	s.noReads.Store(true)
	n := newNode(t, s)
	if got := n.ride("Bo", 10); got != (Places{}) {
		t.Errorf("Bo came %v", got)
	}
	s.noReads.Store(false)
	n.sync()
	n.showsInEach("Ada 90, Bo 10")
}

func TestRecordThatCannotBeReadIsNeverOverwritten(t *testing.T) {
	for record, complaint := range map[string]string{`{"version":2,"lives":{}}`: "version 2", `{"version":1,"li`: "damaged", `{}`: "damaged"} {
		s := newStore()
		if _, err := s.Swap(t.Context(), "score.classic", 0, []byte(record)); err != nil {
			t.Fatal(err)
		}
		n := newNode(t, s)
		n.ride("Ada", 10)
		n.sync()
		n.showsInEach("Ada 10")
		if s.record() != record || !strings.Contains(n.log.String(), complaint) {
			t.Errorf("%s became %s, and the log has %s", record, s.record(), &n.log)
		}
	}
}

// The sample is frozen: never make it again.
func TestVersion1OpensWhole(t *testing.T) {
	sample, err := os.ReadFile("testdata/classic-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	s := newStore()
	if _, err := s.Swap(t.Context(), "score.classic", 0, sample); err != nil {
		t.Fatal(err)
	}
	n := newNode(t, s)
	n.shows("Ada 120", "Bo <b> 500, Ada 120", "Ada 900, Bo <b> 500")
	want := Entry{ID: "k7qxm2ab4cde", Name: "Ada", Color: "#22e0ff", Score: 900, At: time.Date(2026, time.February, 1, 20, 15, 0, 250e6, time.UTC)}
	if got := n.List()[0].AllTime[0]; got != want {
		t.Errorf("the best life is %v", got)
	}
	// Ada's device is still known to be hers.
	n.ride("Ada", 600)
	n.shows("Ada 600", "Ada 600, Bo <b> 500", "Ada 900, Bo <b> 500")
}

func TestStartedBoardGathersItsWritesAndSavesTheRestAsItStops(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStore()
		config := Config{Store: s, Modes: []Mode{{Name: "classic"}}}
		board := New(config)
		other := New(config)
		stop := board.Start()
		defer other.Start()(t.Context())

		for i := range uint32(50) {
			board.Add(Life{Mode: "classic", Name: "Ada", Score: 1 + i})
			synctest.Wait()
		}
		if writes := s.writes.Load(); writes != 1 {
			t.Errorf("%d writes in no time", writes)
		}
		stop(t.Context())

		time.Sleep(refreshEvery)
		synctest.Wait()
		if got := lines(other.List()[0].AllTime); got != "Ada 50" {
			t.Errorf("the other node has %q", got)
		}
	})
}
