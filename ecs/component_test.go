package ecs

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

type counter struct{ N int }

func TestComponentsCanBeGainedAndLostInTheMiddleOfALoop(t *testing.T) {
	const riders = 100 // arche's tables double on the way.
	w := newTestWorld(t, riders)
	random := rand.New(rand.NewPCG(1, 2))
	// With one Go type, the two share a table in arche.
	components := [2]*Component[counter]{NewComponent[counter]("one"), NewComponent[counter]("other")}
	want := [2]map[Slot]int{{}, {}}
	meddle := func() {
		which, r := random.IntN(2), w.Rider(Slot(random.IntN(riders)))
		if n := random.IntN(1000); n < 500 {
			components[which].Set(w, r, counter{n})
			want[which][r.Slot] = n
		} else {
			components[which].Remove(w, r)
			delete(want[which], r.Slot)
		}
	}
	have := func(which int) map[Slot]int {
		found := map[Slot]int{}
		for r, c := range components[which].Living(w) {
			found[r.Slot] = c.N
		}
		return found
	}

	for range 30 {
		meddle()
		due := slices.Sorted(maps.Keys(want[0]))
		dropLost := func() {
			for len(due) > 0 && components[0].Of(w, w.Rider(due[0])) == nil {
				due = due[1:]
			}
		}
		for r, c := range components[0].Living(w) {
			dropLost()
			if len(due) == 0 || r.Slot != due[0] || c.N != want[0][r.Slot] {
				t.Fatalf("slot %d came with %d, when %v were due", r.Slot, c.N, due)
			}
			due = due[1:]
			for range 4 {
				meddle()
			}
			zigzag(w, r, 3)
			if !maps.Equal(have(0), want[0]) || !maps.Equal(have(1), want[1]) {
				t.Fatalf("the world has %v and %v, want %v", have(0), have(1), want)
			}
		}
		dropLost()
		if len(due) > 0 {
			t.Fatalf("the loop missed %v", due)
		}
	}
	if len(want[0]) <= 32 {
		t.Errorf("only %d riders have it, so no table has grown", len(want[0]))
	}
}

func TestComponentGoesWithALifeUnlessItIsLasting(t *testing.T) {
	w := newTestWorld(t, 2)
	brief, lasting := NewComponent[counter]("brief"), NewLastingComponent[counter]("lasting")
	r := w.Rider(1)
	has := func() [2]bool { return [2]bool{brief.Of(w, r) != nil, lasting.Of(w, r) != nil} }
	brief.Set(w, r, counter{})
	lasting.Set(w, r, counter{})

	w.Kill(r, Hit{Owner: Nobody})
	for dead := range brief.Living(w) {
		t.Errorf("slot %d is among the living", dead.Slot)
	}
	w.Spawn(1, Point{500, 500}, 0)
	if has() != [2]bool{false, true} {
		t.Errorf("in its next life it has %v", has())
	}
	w.RemoveRider(1)
	w.AddRider(1)
	if has() != [2]bool{} {
		t.Errorf("the next rider in its slot has %v", has())
	}
}

func TestComponentExpiresWithItsLastDeadline(t *testing.T) {
	type times struct{ Until, Ready Deadline }
	timed, untimed := NewComponent[times]("timed"), NewComponent[counter]("untimed")
	w := newTestWorld(t, 1)
	r := w.Rider(0)
	timed.Set(w, r, times{Until: 3, Ready: 7})
	untimed.Set(w, r, counter{})
	for timed.Of(w, r) != nil && w.Tick < 100 {
		w.Tick++
		timed.Declaration().Expire(w)
		untimed.Declaration().Expire(w)
	}
	if w.Tick != 7 || untimed.Of(w, r) == nil {
		t.Errorf("it went on tick %d, and the one with no deadline is %v", w.Tick, untimed.Of(w, r))
	}
}

func TestAnythingCanChangeWhileItemsAreWalked(t *testing.T) {
	w, err := Restore(worldOfEverything(t).Save())
	if err != nil {
		t.Fatal(err)
	}
	walked := 0
	for range w.EachItem {
		walked++
		if sampled.Of(w, w.Rider(0)) == nil {
			t.Error("the rider has lost it")
		}
		for _, item := range w.Items() {
			w.RemoveItem(item.ID)
		}
		w.AddItem(Item{Kind: "new"})
	}
	if walked != 1 {
		t.Errorf("%d items came, and all but the first had gone", walked)
	}
}

func panicOf(f func()) (message string) {
	defer func() { message = fmt.Sprint(recover()) }()
	f()
	return ""
}

func refusal[T any]() string { return panicOf(func() { NewComponent[T]("wrong") }) }

func TestComponentThatCannotBeSavedIsRefusedByName(t *testing.T) {
	type private struct{ secret int }
	_ = private{}.secret
	type pair struct {
		At Point `power:"at"`
	}
	for want, got := range map[string]string{
		"Name in the component":   refusal[struct{ Name string }](),
		"Next in the component":   refusal[struct{ Next *int }](),
		"List in the component":   refusal[struct{ List []int }](),
		"Table in the component":  refusal[struct{ Table map[int]int }](),
		"Any in the component":    refusal[struct{ Any any }](),
		"Wave in the component":   refusal[struct{ Wave complex64 }](),
		"In.0.Text in the":        refusal[struct{ In [2]struct{ Text string } }](),
		"secret in the component": refusal[private](),
		"must be one number":      refusal[pair](),
		"must be a struct":        refusal[int](),
	} {
		if !strings.Contains(got, want) {
			t.Errorf("got %q, want a mention of %q", got, want)
		}
	}
}

func TestTwoComponentsOfOneNameAreRefused(t *testing.T) {
	w := newTestWorld(t, 1)
	NewComponent[counter]("twice").Set(w, w.Rider(0), counter{})
	if got := panicOf(func() { NewComponent[counter]("twice").Of(w, w.Rider(0)) }); !strings.Contains(got, "twice") {
		t.Errorf("got %q", got)
	}
}
