package password

import (
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"tronio/internal/wire"
)

var school, home = netip.MustParsePrefix("198.51.100.7/32"), netip.MustParsePrefix("198.51.100.8/32")

func TestPasswordIsTakenAsPeopleTypeOrPasteIt(t *testing.T) {
	lock, err := New("Zoë's café-42\r\n")
	if err != nil {
		t.Fatal(err)
	}
	for typed, isRight := range map[string]bool{
		"Zoë's café-42": true, "  Zoë's café-42\t\n": true, "Zoe\u0308's cafe\u0301-42": true, "\ufeffZoë's\u00a0café-42\u200b": true,
		"Zoë’s café–42": true, "Ｚoë's　café-４２": true, "Zoë's  café\u201142": true,
		"zoë's café-42": false, "Zoe's cafe-42": false, "Zoë'scafé-42": false, "Zoë's café-4": false, " ": false, "": false, "\xff": false,
	} {
		if refusal := lock.Check(t.Context(), netip.Prefix{}, "", typed); (refusal == nil) != isRight {
			t.Errorf("%q got %v", typed, refusal)
		}
	}
}

func TestPasswordThatNobodyCouldTypeIsAnError(t *testing.T) {
	for _, password := range []string{" \u200b", "caf\xe9", strings.Repeat("x", maxBytes+1)} {
		if _, err := New(password); err == nil {
			t.Errorf("%q was taken", password)
		}
	}
}

func TestGuessingSlowsAnAddressAndShutsNobodyOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lock, _ := New("sesame")
		try := func(from netip.Prefix, device, typed string, wantIn bool, wantWait time.Duration) {
			t.Helper()
			began := time.Now()
			refusal := lock.Check(t.Context(), from, device, typed)
			if (refusal == nil) != wantIn || time.Since(began) != wantWait {
				t.Errorf("%q got %v after %v", device, refusal, time.Since(began))
			}
		}
		try(school, "regular", "sesame", true, 0)
		for range freeTries {
			try(school, "newcomer", "", false, 0)
			try(school, "guesser", "wrong", false, 0)
		}
		try(school, "regular", "sesame", true, 0)
		try(home, "neighbour", "sesame", true, 0)
		try(school, "newcomer", "sesame", true, penalty)

		var judged atomic.Int32
		var guessing sync.WaitGroup
		for range 100 {
			guessing.Go(func() {
				if lock.Check(t.Context(), school, "guesser", "wrong").Code == wire.PasswordNeeded {
					judged.Add(1)
				}
			})
		}
		synctest.Wait()
		try(school, "newcomer", "sesame", true, 0)
		guessing.Wait()
		if judged.Load() != maxWaiting {
			t.Errorf("%d of 100 guesses at once were judged", judged.Load())
		}
		try(school, "latecomer", "sesame", true, penalty)
	})
}
