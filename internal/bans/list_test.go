package bans

import (
	"context"
	"errors"
	"net/netip"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"tronio/internal/cluster"
)

// The simulated clock starts on the first day of 2000.
func TestStoredBanStillHoldsItsDeviceAndAddress(t *testing.T) {
	sample, err := os.ReadFile("testdata/ban-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		store := cluster.NewMemory(0)
		store.Swap(t.Context(), "ban.k3x7q2mfab4d", 0, sample)
		store.Swap(t.Context(), "ban.damaged", 0, []byte("{"))
		list := Open(store)
		for _, who := range []Target{TargetOf("a-digest", netip.Prefix{}), TargetOf("", netip.MustParsePrefix("2001:db8:1:2::/64"))} {
			refusal := list.Refusal(Ban, who)
			if refusal == nil || refusal.Message != "You are banned from this server for another 7 days. Reason: Insults" || list.Refusal(Mute, who) != nil {
				t.Errorf("%+v got %+v", who, refusal)
			}
		}
	})
}

func add(t *testing.T, list *List, entry Entry) string {
	t.Helper()
	change, err := list.Add(t.Context(), entry)
	if err != nil {
		t.Fatal(err)
	}
	list.Apply(change)
	return change.Added.ID
}

func TestLongestBanIsTheOneToldAndAnEmptyHalfMatchesNobody(t *testing.T) {
	list := Open(cluster.NewMemory(0))
	later := time.Now().Add(2 * time.Hour)
	add(t, list, Entry{Kind: Ban, Target: Target{Device: "a"}, Until: later.Add(-time.Hour)})
	add(t, list, Entry{Kind: Ban, Target: Target{Address: "192.0.2.1"}, Until: later})
	add(t, list, Entry{Kind: Ban, Target: Target{Device: "b"}})
	for who, until := range map[Target]int64{{"a", "192.0.2.1"}: later.UnixMilli(), {"b", "192.0.2.1"}: 0} {
		if refusal := list.Refusal(Ban, who); refusal == nil || refusal.Until != until {
			t.Errorf("%+v got %+v", who, refusal)
		}
	}
	for _, who := range []Target{{}, {Device: "c"}, {Address: "192.0.2.2"}} {
		if refusal := list.Refusal(Ban, who); refusal != nil {
			t.Errorf("%+v got %+v", who, refusal)
		}
	}
}

// shakyStore lists what it is told to, and may refuse to write.
type shakyStore struct {
	cluster.Store
	listed [][]byte
	err    error
}

func (s *shakyStore) List(string) [][]byte { return s.listed }

func (s *shakyStore) Swap(ctx context.Context, key string, revision uint64, value []byte) (uint64, error) {
	if s.err != nil {
		return 0, s.err
	}
	return s.Store.Swap(ctx, key, revision, value)
}

func TestListingThatLagsUndoesNoChangeAndAFailedWriteMakesNone(t *testing.T) {
	store := &shakyStore{Store: cluster.NewMemory(0)}
	list := Open(store)
	troll := Target{Device: "troll"}
	id := add(t, list, Entry{Kind: Ban, Target: troll})
	list.Refresh()
	if list.Refusal(Ban, troll) == nil {
		t.Fatal("a new ban was lost")
	}

	store.listed = store.Store.List(keyPrefix)
	if _, err := list.Lift(t.Context(), id); err != nil {
		t.Fatal(err)
	}
	list.Apply(Change{Lifted: []string{id}})
	list.Refresh()
	if list.Refusal(Ban, troll) != nil {
		t.Fatal("a lifted ban came back")
	}

	store.err = errors.New("the disk is full")
	if _, err := list.Add(t.Context(), Entry{Kind: Ban, Target: troll}); !errors.Is(err, store.err) || len(list.Entries()) != 0 {
		t.Errorf("got %v and %+v", err, list.Entries())
	}
}

func TestRefreshRebuildsOnlyWhenTheStoreChangesOrAChangeLapses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := &shakyStore{Store: cluster.NewMemory(0)}
		list := Open(store)
		add(t, Open(store), Entry{Kind: Ban, Target: Target{Device: "elsewhere"}})
		store.listed = store.Store.List(keyPrefix)
		if !list.Refresh() {
			t.Fatal("another node's ban was not news")
		}

		before := list.index.Load()
		if list.Refresh() || list.index.Load() != before {
			t.Error("the same listing was decoded again")
		}

		// The listing never gets this ban, as if another node had lifted it at once.
		lifted := Target{Device: "lifted"}
		add(t, list, Entry{Kind: Ban, Target: lifted})
		time.Sleep(storeLag)
		list.Refresh()
		if list.Refusal(Ban, lifted) != nil {
			t.Error("a ban that the store lacks is still in force")
		}
	})
}
