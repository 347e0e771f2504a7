package lobby

import (
	"cmp"
	"crypto/subtle"
	"slices"
	"time"

	"tronio/ecs"
	"tronio/internal/wire"
)

const (
	// MaxSpectators is the number of people who can watch one room.
	MaxSpectators = 64
	// DropInGrace is how long a seat in a drop-in arena outlasts a connection that drops.
	DropInGrace = 10 * time.Second
	// RoomGrace is that time in a room with a code.
	RoomGrace = 45 * time.Second
)

// fullNoticePace limits how often a host hears that the room is full.
var fullNoticePace = pace{burst: 2, every: 20 * ecs.TickRate}

// Guest is one login: a tab or a terminal, which outlasts its connection for a while.
type Guest struct {
	// Seats has the guest's players by number, and nil where there is none. A spectator has only its
	// name in seat 0, which is no seat of the room's.
	Seats [wire.MaxLocalSeats]*Player
	// Token resumes the seats. A spectator has none.
	Token string
	// Device is that of the login, if it had one. A drop-in arena knows no more of a person than this.
	Device                   string
	Spectator, TV, Connected bool

	person    *person
	address   string
	droppedAt time.Time
	activeAt  int64 // This is the tick on which somebody last touched it.
	firstLine int64 // This is the number of the first line of chat that it may read.
	ballot    ballot
}

// Lead returns the login's own player.
func (g *Guest) Lead() *Player { return g.Seats[0] }

// Players yields those that have seats in the room.
func (g *Guest) Players(yield func(*Player) bool) {
	for _, p := range g.Seats {
		if p != nil && !g.Spectator && !yield(p) {
			return
		}
	}
}

// sharesDevice reports whether two guests are known to be tabs of one browser.
func (g *Guest) sharesDevice(other *Guest) bool {
	return g.person.HasDevice && g.person == other.person
}

// Refusal says why a login would not get a new seat or place, or is nil if it would. The host is
// told of somebody who finds no seat.
func (l *Lobby) Refusal(login *wire.Request) *wire.Error {
	switch {
	case l.persons.keepsOut(login):
		return l.kickedError()
	case l.settings.Locked && (l.People() > 0 || l.host.owner != nil):
		return lockedError()
	case login.Spectate && l.spectators >= MaxSpectators:
		return wire.Errorf(wire.RoomFull, "No more people can watch this room. Try again later.")
	case !login.Spectate && l.isFull():
		if l.ownGuest(login, true) == nil {
			l.tellHostOfFullRoom(login.Name, "could not join")
		}
		return fullError()
	}
	return nil
}

func (l *Lobby) isFull() bool { return l.People() >= l.settings.MaxPlayers }

func lockedError() *wire.Error {
	return wire.Errorf(wire.RoomLocked, "This room is locked. Ask the host to unlock it.")
}

func fullError() *wire.Error {
	return wire.Errorf(wire.RoomFull, "This room is full. Ask the host for more seats, or try again later.")
}

func (l *Lobby) tellHostOfFullRoom(typed, what string) {
	host := l.host.acting
	if host != nil && host.Connected && l.fullNotices.take(fullNoticePace, l.room.Now()) {
		l.room.Tell(host, notice(wire.NoticeFull, "%s %s, because the room is full.", cmp.Or(CleanName(typed), "Somebody"), what))
	}
}

// Join gives a login a seat or a place to watch from, or returns its Refusal.
func (l *Lobby) Join(login *wire.Request) (*Guest, *wire.Error) {
	if refusal := l.Refusal(login); refusal != nil {
		return nil, refusal
	}
	g := &Guest{Device: login.Device, Spectator: login.Spectate, person: l.personOf(login), firstLine: l.chat.Count + 1}
	if g.person.HasDevice {
		g.firstLine = g.person.FirstLine
	}
	l.connect(g, login)
	l.guests = append(l.guests, g)

	if g.Spectator {
		l.addSpectator(g, login)
	} else {
		g.Token = l.config.NewToken()
		l.seat(g, 0, login)
	}
	return g, nil
}

func (l *Lobby) addSpectator(g *Guest, login *wire.Request) {
	l.spectators++
	g.Seats[0] = &Player{ID: l.config.NewID(), Color: l.unusedColor(), Guest: g}
	l.name(g.Lead(), login.Name)
	if l.isFull() && !g.TV {
		l.tellHostOfFullRoom(g.Lead().Name, "only watches")
	}
	// A screen that opens a room runs it. Without a device it could not keep the role over a reload.
	if l.config.Kind == Hosted && l.host.owner == nil && l.People() == 0 && g.person.HasDevice {
		l.host = host{owner: g, acting: g}
	}
}

func (l *Lobby) connect(g *Guest, login *wire.Request) {
	g.Connected = true
	g.TV = login.TV && g.Spectator
	g.address = login.Address
	l.Touch(g)
}

// Touch notes that somebody is using a guest's screen.
func (l *Lobby) Touch(g *Guest) { g.activeAt = l.room.Now() }

// Holder returns the guest that a login would resume, or nil. That is the one of its token, or else
// one that is kept for its device.
func (l *Lobby) Holder(login *wire.Request) *Guest {
	for _, g := range l.guests {
		if !g.Spectator && subtle.ConstantTimeCompare([]byte(g.Token), []byte(login.Token)) == 1 {
			return g
		}
	}
	if kept := l.ownGuest(login, false); kept != nil {
		return kept
	}
	// A TV has no token, and may be back before its old connection is known to be dead.
	if owner := l.host.owner; login.TV && login.Spectate && owner != nil && owner.TV && owner.person == l.persons.find(login) {
		return owner
	}
	if !login.Displaces {
		return nil
	}
	return l.ownGuest(login, true)
}

// ownGuest returns the guest of a login's device that does what the login asks to, and is connected
// or not. Of several it takes one of the same name, or else the one that was touched longest ago.
func (l *Lobby) ownGuest(login *wire.Request, connected bool) (own *Guest) {
	if login.Device == "" {
		return nil
	}
	for _, g := range l.guests {
		if g.Device != login.Device || g.Spectator != login.Spectate || g.Connected != connected {
			continue
		}
		if g.Lead().Name == CleanName(login.Name) {
			return g
		}
		if own == nil || g.activeAt < own.activeAt {
			own = g
		}
	}
	return own
}

// Resume gives a login its Holder, if it has one. An older connection to that guest is sent away.
func (l *Lobby) Resume(login *wire.Request) *Guest {
	g := l.Holder(login)
	if g == nil {
		return nil
	}
	l.room.Dismiss(g, wire.Errorf(wire.Replaced, "This seat was resumed in another tab or on another connection."))
	l.connect(g, login)
	// Whoever opens the link afresh has typed a name, and may be somebody else at the same screen.
	if login.Token != g.Token && CleanName(login.Name) != "" && !l.room.Playing() {
		l.rename(g.Lead(), login.Name)
	}
	return g
}

// Drop notes that a guest's connection has gone without logging out. Seats are kept for a while, and
// so is the place of a spectator who could not simply come in again.
func (l *Lobby) Drop(g *Guest, now time.Time) {
	l.now = now
	g.Connected = false
	g.droppedAt = now
	isAwaited := g.person.HasDevice && (g == l.host.owner || l.settings.Locked)
	if g.Spectator && !isAwaited {
		l.removeGuests(TimedOut, only(g))
	}
}

// Logout gives up one of a guest's seats, or with seat 0 all of them.
func (l *Lobby) Logout(g *Guest, seat int) *wire.Error {
	switch {
	case seat == 0:
		l.removeGuests(LoggedOut, only(g))
	case g.Seats[seat] == nil:
		return noSuchSeat(seat)
	default:
		l.removePlayers(LoggedOut, g.Seats[seat])
	}
	return nil
}

func only(g *Guest) func(*Guest) bool { return func(other *Guest) bool { return other == g } }

// removeGuests removes some guests and their players in one pass, however many they are.
func (l *Lobby) removeGuests(reason string, goes func(*Guest) bool) {
	if !slices.ContainsFunc(l.guests, goes) {
		return
	}
	var players []*Player
	for _, g := range l.guests {
		if !goes(g) {
			continue
		}
		g.Connected = false
		players = slices.AppendSeq(players, g.Players)
		l.host.forget(g)
		if g.Spectator {
			l.spectators--
			l.releaseName(g.Lead())
		}
	}
	l.guests = slices.DeleteFunc(l.guests, goes)
	l.removePlayers(reason, players...)
	l.ElectHost()

	if l.People() == 0 && l.host.owner == nil {
		l.settings.Locked = false // Whoever comes next finds an open lobby.
	}
}
