package lobby

import (
	"slices"
	"time"

	"tronio/internal/bounded"
	"tronio/internal/wire"
)

// A room remembers this many persons, and this many bans of each kind. Beyond that it forgets the oldest.
const maxPersons, maxBans = 512, 256

// person is who is behind a login. Kicks, mutes, allowances and standings follow a person.
type person struct {
	// Key is a device or an address, as the room's owner has disguised it. It is empty if the login had neither.
	Key       string `json:"key"`
	HasDevice bool   `json:"hasDevice,omitempty"`
	// Tag is what others know the person by.
	Tag string `json:"tag"`
	// FirstLine is the number of the first line of chat that the person was there for.
	FirstLine int64 `json:"firstLine,omitempty"`

	cameAt      int64     // This is a tick.
	leftAt      time.Time // This is when its last guest went, for a person who is known by address.
	chat, votes allowance
}

// persons are those whom a room has seen, and those whom it keeps out.
type persons struct {
	known []*person // They are oldest first.
	// These are keys of persons, addresses and tokens, oldest first.
	banned, blocked, bannedTokens []string
}

func keyOf(login *wire.Request) string {
	switch {
	case login.Device != "":
		return "device " + login.Device
	case login.Address != "":
		return "address " + login.Address
	}
	return ""
}

func (p *persons) find(login *wire.Request) *person {
	key := keyOf(login)
	if i := slices.IndexFunc(p.known, func(known *person) bool { return known.Key == key }); i >= 0 && key != "" {
		return p.known[i]
	}
	return nil
}

// keepsOut reports whether a login is of somebody who was removed. A block on an address spares the
// devices that were there before it.
func (p *persons) keepsOut(login *wire.Request) bool {
	wasHereBefore := login.Device != "" && p.find(login) != nil
	return slices.Contains(p.bannedTokens, login.Token) || slices.Contains(p.banned, keyOf(login)) ||
		slices.Contains(p.blocked, login.Address) && !wasHereBefore
}

func appendBan(list []string, entry string) []string {
	if entry == "" || slices.Contains(list, entry) {
		return list
	}
	return bounded.Append(list, entry, maxBans)
}

// personOf returns the person behind a login, who may be new. A drop-in arena remembers nobody.
func (l *Lobby) personOf(login *wire.Request) *person {
	if l.config.Kind == DropIn {
		return new(person)
	}
	if known := l.persons.find(login); known != nil {
		return known
	}
	if len(l.persons.known) >= maxPersons {
		oldest := slices.IndexFunc(l.persons.known, func(p *person) bool { return !l.isHere(p) })
		l.persons.known = slices.Delete(l.persons.known, oldest, oldest+1) // A room has far fewer guests than maxPersons, so somebody has left.
	}
	p := &person{Key: keyOf(login), HasDevice: login.Device != "", Tag: l.config.NewID(), FirstLine: l.chat.Count + 1, cameAt: l.room.Now()}
	l.persons.known = append(l.persons.known, p)
	return p
}

// forgetAddresses drops the persons who are known only by address and have been gone for RoomGrace. An
// address can be worked out from its digest, so only a ban keeps one for longer.
func (l *Lobby) forgetAddresses() {
	l.persons.known = slices.DeleteFunc(l.persons.known, func(p *person) bool {
		if p.HasDevice || l.isHere(p) {
			p.leftAt = time.Time{}
			return false
		}
		if p.leftAt.IsZero() {
			p.leftAt = l.now
		}
		return l.now.Sub(p.leftAt) >= RoomGrace
	})
}

func (l *Lobby) isHere(p *person) bool {
	return slices.ContainsFunc(l.guests, func(g *Guest) bool { return g.person == p })
}
