// Package password checks a server's password, and slows those who guess at it.
package password

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"tronio/internal/net/budget"
	"tronio/internal/wire"
)

const (
	// maxBytes leaves a login room for its other fields, however the password is escaped.
	maxBytes = 256
	// An address may be wrong freeTries times at once, and then once in every freeTryEvery.
	freeTries, freeTryEvery = 10, 3 * time.Second
	// Past that, each try waits for penalty, and maxWaiting may wait at once. That is 8 guesses a second.
	penalty, maxWaiting = 2 * time.Second, 16
	// maxKnown bounds the devices that are remembered for having given the password.
	maxKnown = 20_000
)

// Lock is safe for concurrent use. A nil one lets everybody in.
type Lock struct {
	sum     [sha256.Size]byte
	wrong   *budget.Rate[int]
	waiting *budget.Quota

	mu    sync.Mutex
	known map[string]bool // These devices have nothing to learn by guessing, so they never wait.
}

// New returns the lock for a password, or nil for the empty one. An error completes a sentence that
// starts with "the password".
func New(password string) (*Lock, error) {
	switch {
	case password == "":
		return nil, nil
	case len(password) > maxBytes:
		return nil, fmt.Errorf("must be at most %d bytes", maxBytes)
	case !utf8.ValidString(password):
		return nil, errors.New("must be UTF-8")
	case normalize(password) == "":
		return nil, errors.New("must have more than blanks")
	}
	return &Lock{
		sum:     sha256.Sum256([]byte(normalize(password))),
		wrong:   budget.NewRate(freeTries, 1, freeTryEvery),
		waiting: budget.NewQuota(maxWaiting),
		known:   map[string]bool{},
	}, nil
}

// typography has what phones and chat programs put in place of the marks on a keyboard.
var typography = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`, "‐", "-", "–", "-", "—", "-")

// normalize removes the differences that people cannot see, or that their keyboards make for them.
func normalize(typed string) string {
	visible := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
			return -1
		}
		return r
	}, typed)
	return strings.Join(strings.Fields(typography.Replace(norm.NFKC.String(visible))), " ")
}

// Check returns the refusal for what somebody has typed, or nil. The device may be empty.
//
// An address that is wrong too often is slowed and not shut out, since a whole school may share it.
// Its right tries wait like its wrong ones, or the wait would tell them apart.
func (l *Lock) Check(ctx context.Context, from netip.Prefix, device, typed string) *wire.Error {
	switch {
	case l == nil:
		return nil
	case typed == "":
		return wire.Errorf(wire.PasswordNeeded, "This server needs a password. Ask whoever runs it.")
	}
	mustWait := !l.wrong.Covers(from, 1) && !l.knows(device)
	if mustWait && !l.wait(ctx, from) {
		return wire.Errorf(wire.RateLimited, "Too many wrong passwords come from your address. Wait a few seconds and try again.")
	}

	// Comparing digests hides the password's length too.
	sum := sha256.Sum256([]byte(normalize(typed)))
	isRight := subtle.ConstantTimeCompare(sum[:], l.sum[:]) == 1
	l.remember(device, isRight)
	if isRight {
		return nil
	}
	l.wrong.Spend(from, 1)
	return wire.Errorf(wire.PasswordNeeded, "That is not this server's password. Check it and try again.")
}

// wait reports whether a try has waited out its penalty.
func (l *Lock) wait(ctx context.Context, from netip.Prefix) bool {
	if !l.waiting.Take(from) {
		return false
	}
	defer l.waiting.Return(from)
	select {
	case <-time.After(penalty):
		return true
	case <-ctx.Done():
		return false
	}
}

func (l *Lock) knows(device string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.known[device]
}

func (l *Lock) remember(device string, isRight bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !isRight || device == "" {
		delete(l.known, device)
		return
	}
	if len(l.known) >= maxKnown {
		clear(l.known)
	}
	l.known[device] = true
}
