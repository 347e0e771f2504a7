// Package bans keeps the operator's bans and mutes. A list answers from memory, and follows a store
// that several nodes may share.
package bans

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/netip"
	"time"

	"tronio/internal/wire"
)

// Kind says what an entry refuses.
type Kind string

// A ban refuses logins and new rooms, and a mute refuses chat.
const (
	Ban  Kind = "ban"
	Mute Kind = "mute"
)

// AliasLength is the number of hexadecimal digits in a device's alias.
const AliasLength = 16

// Target is somebody as the operator sees them. Either field may be empty, and then matches nobody.
type Target struct {
	// Device is an alias made from the device's secret. It cannot be used to log in.
	Device string `json:"device,omitempty"`
	// Address is an IPv4 address or an IPv6 /64.
	Address string `json:"address,omitempty"`
}

// TargetOf returns the target for a device's digest and an address. Stored entries hold these, so a
// change here would lift them.
func TargetOf(deviceDigest string, address netip.Prefix) (target Target) {
	if deviceDigest != "" {
		sum := sha256.Sum256([]byte("console " + deviceDigest))
		target.Device = hex.EncodeToString(sum[:AliasLength/2])
	}
	switch {
	case address.IsSingleIP():
		target.Address = address.Addr().String()
	case address.IsValid():
		target.Address = address.String()
	}
	return target
}

// Entry is one ban or mute. It is stored as JSON, so fields may only ever be added.
type Entry struct {
	ID   string `json:"id"`
	Kind Kind   `json:"kind"`
	Target
	// Name is the one that the player had, if the entry was made from a player.
	Name   string    `json:"name,omitempty"`
	Reason string    `json:"reason,omitempty"`
	Since  time.Time `json:"since"`
	// Until is zero for an entry that is for good.
	Until time.Time `json:"until,omitzero"`
}

func (e *Entry) endedBy(now time.Time) bool { return !e.Until.IsZero() && !now.Before(e.Until) }

func (e *Entry) outlasts(other *Entry) bool {
	return !other.Until.IsZero() && (e.Until.IsZero() || e.Until.After(other.Until))
}

// refusal returns what the person under the entry is told.
func (e *Entry) refusal(now time.Time) *wire.Error {
	refusal := wire.Errorf(wire.Banned, "You are banned from this server")
	if e.Kind == Mute {
		refusal = wire.Errorf(wire.Muted, "You are muted on this server")
	}
	if !e.Until.IsZero() {
		refusal.Until = e.Until.UnixMilli()
		refusal.Message += " for " + inWords(e.Until.Sub(now))
	}
	refusal.Message = WithReason(refusal.Message+".", e.Reason)
	return refusal
}

// WithReason adds the operator's reason, if there is one, to a sentence for a player.
func WithReason(sentence, reason string) string {
	if reason == "" {
		return sentence
	}
	return sentence + " Reason: " + reason
}

// inWords rounds up, so that whoever waits that long gets in.
func inWords(left time.Duration) string {
	const day = 24 * time.Hour
	count := func(unit time.Duration) time.Duration { return (left + unit - 1) / unit }
	switch {
	case left <= time.Minute:
		return "another minute"
	case left <= 2*time.Hour:
		return fmt.Sprintf("another %d minutes", count(time.Minute))
	case left <= 2*day:
		return fmt.Sprintf("another %d hours", count(time.Hour))
	}
	return fmt.Sprintf("another %d days", count(day))
}
