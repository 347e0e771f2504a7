package cluster_test

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strconv"
	"sync"
	"testing"

	"tronio/internal/cluster"
	"tronio/internal/datafile"
)

// onEveryStore runs a test on each kind of Store. Calling start again is a restart of the node.
func onEveryStore(t *testing.T, test func(t *testing.T, start func() cluster.Store)) {
	t.Run("memory", func(t *testing.T) {
		memory := cluster.NewMemory(0)
		test(t, func() cluster.Store { return memory })
	})
	t.Run("NATS", func(t *testing.T) {
		join := cluster.OnNATS(t)
		test(t, func() cluster.Store { return join().Records() })
	})
	for name, storeOf := range map[string]func(*datafile.File) cluster.Store{
		"file of records": (*datafile.File).Records, "file of rooms": (*datafile.File).Rooms,
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			stop := func() {}
			defer func() { stop() }()
			test(t, func() cluster.Store {
				stop()
				file, err := datafile.Open(dir, slog.New(slog.DiscardHandler))
				if err != nil {
					t.Fatal(err)
				}
				stop = file.Close
				return storeOf(file)
			})
		})
	}
}

func listed(store cluster.Store, prefix string) string {
	var values []string
	for _, value := range store.List(prefix) {
		values = append(values, string(value))
	}
	slices.Sort(values)
	return fmt.Sprint(values)
}

func TestStoreChangesAnEntryOnlyAtItsRevision(t *testing.T) {
	onEveryStore(t, func(t *testing.T, start func() cluster.Store) {
		ctx := t.Context()
		store := start()
		want := func(what string, got, want error) {
			t.Helper()
			if !errors.Is(got, want) {
				t.Fatalf("%s: got %v, want %v", what, got, want)
			}
		}
		for range 2 { // The second time follows a deletion.
			_, _, err := store.Get(ctx, "ban.a")
			want("getting nothing", err, cluster.ErrNotFound)
			first, err := store.Swap(ctx, "ban.a", 0, []byte("one"))
			want("creating", err, nil)
			_, err = store.Swap(ctx, "ban.a", 0, []byte("again"))
			want("creating twice", err, cluster.ErrConflict)
			second, err := store.Swap(ctx, "ban.a", first, []byte("two"))
			want("replacing", err, nil)
			_, err = store.Swap(ctx, "ban.a", first, []byte("stale"))
			want("replacing an old revision", err, cluster.ErrConflict)
			want("deleting an old revision", store.Delete(ctx, "ban.a", first), cluster.ErrConflict)

			value, revision, err := store.Get(ctx, "ban.a")
			if string(value) != "two" || revision != second {
				t.Fatalf("got %q at revision %d, not %d: %v", value, revision, second, err)
			}
			want("deleting", store.Delete(ctx, "ban.a", second), nil)
		}
	})
}

func TestStoreListsItsOwnWritesAtOnceAndAfterARestart(t *testing.T) {
	onEveryStore(t, func(t *testing.T, start func() cluster.Store) {
		ctx := t.Context()
		store := start()
		store.Swap(ctx, "ban.a", 0, []byte("ada"))
		store.Swap(ctx, "score.c", 0, []byte("cy"))
		bob, _ := store.Swap(ctx, "ban.b", 0, []byte("bob"))
		if got := listed(store, "ban."); got != "[ada bob]" {
			t.Errorf("it lists %s", got)
		}
		store.Delete(ctx, "ban.b", bob)
		if got := listed(store, "ban."); got != "[ada]" {
			t.Errorf("after a deletion it lists %s", got)
		}
		if got := listed(start(), ""); got != "[ada cy]" {
			t.Errorf("after a restart it lists %s", got)
		}
	})
}

func TestStoreLosesNoneOfManyWritesAtOnce(t *testing.T) {
	onEveryStore(t, func(t *testing.T, start func() cluster.Store) {
		store := start()
		addOne := func() error {
			value, revision, _ := store.Get(t.Context(), "count")
			count, _ := strconv.Atoi(string(value))
			_, err := store.Swap(t.Context(), "count", revision, fmt.Append(nil, count+1))
			return err
		}
		var writers sync.WaitGroup
		for range 12 {
			writers.Go(func() {
				err := addOne()
				for errors.Is(err, cluster.ErrConflict) {
					err = addOne()
				}
				if err != nil {
					t.Error(err)
				}
			})
		}
		writers.Wait()
		if got := listed(start(), "count"); got != "[12]" {
			t.Errorf("the count is %s", got)
		}
	})
}
