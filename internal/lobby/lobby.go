// Package lobby is the people of a room: who may come in, their seats, the host, teams, chat, votes
// and standings. It knows nothing of riding, or of connections.
//
// A person is a device, or failing that an address. Each of a person's tabs is a guest, and each
// guest watches, or has from one to six players.
package lobby

import (
	"fmt"
	"math/rand/v2"
	"time"

	"tronio/internal/wire"
	"tronio/systems"
)

// Kind says how people come to a room, and who runs it.
type Kind uint8

const (
	// DropIn has no code, host or chat. One bot leaves for each person after the first.
	DropIn Kind = iota
	// Hosted has a code and a host.
	Hosted
	// Quick has a code and no host, and starts its first match by itself.
	Quick
)

// Room is what a lobby needs of the room around it.
type Room interface {
	// Now returns the latest tick.
	Now() int64
	// Playing reports whether a match or endless play is on, and InMatch whether a match is.
	Playing() bool
	InMatch() bool
	// PeopleRiding counts those who have a rider. Worth says how much a bot would be missed.
	PeopleRiding() int
	Worth(bot *Player) uint32

	// Begin and Stop ask for play to start, and for a return to the lobby.
	Begin()
	Stop()

	// RelayRefusal says why the room cannot become a relay room, or is nil if it can.
	RelayRefusal() *wire.Error

	// Seated comes after a player has been added, and Unseating before some are removed.
	Seated(player *Player)
	Unseating(players []*Player, reason string)

	// Tell sends a message to a guest who is connected, and Announce to all of them.
	Tell(guest *Guest, message wire.Message)
	Announce(message wire.Message)
	// Dismiss closes the connection of a guest who has one, and says why.
	Dismiss(guest *Guest, why *wire.Error)
}

// Reasons for leaving.
const (
	LoggedOut = "logout"
	TimedOut  = "timeout"
	WasKicked = "kicked"
)

// Config describes a lobby.
type Config struct {
	Kind  Kind
	Modes systems.Modes
	// Seed decides colours, made-up names and shuffles.
	Seed uint64
	// NewID and NewToken make a public ID and a secret token. They must not follow from Seed.
	NewID, NewToken func() string
	Room            Room
	// Bots is the room's part in the server's cap on bots. The default is Uncapped.
	Bots BotShare
}

// Lobby belongs to its room's goroutine.
type Lobby struct {
	config   Config
	room     Room
	settings wire.RoomSettings
	random   *rand.Rand
	now      time.Time // This is the latest time that it has been told.

	guests     []*Guest           // They are in order of arrival, spectators too.
	players    []*Player          // These are the seats and the bots, in order of arrival.
	seated     map[string]*Player // These are the people among them, by ID.
	names      map[string]int     // These are the skeletons of their names, and of spectators'.
	spectators int

	persons   persons
	host      host
	chat      chat
	start     start
	standings standings

	restarts, fullNotices allowance
}

// New returns an empty lobby, for settings that have been checked.
func New(config Config, settings wire.RoomSettings) *Lobby {
	if config.Bots == nil {
		config.Bots = Uncapped{}
	}
	return &Lobby{
		config: config, room: config.Room, settings: settings,
		random: rand.New(rand.NewPCG(config.Seed, 2)), seated: map[string]*Player{}, names: map[string]int{},
	}
}

// Settings returns those of the next match.
func (l *Lobby) Settings() *wire.RoomSettings { return &l.settings }

// Players returns the seats and the bots, in order of arrival.
func (l *Lobby) Players() []*Player { return l.players }

// Guests returns all who are connected or awaited, in order of arrival.
func (l *Lobby) Guests() []*Guest { return l.guests }

// People returns how many seats people have, connected or not.
func (l *Lobby) People() int { return len(l.seated) }

// Person returns the player of an ID, or nil if that is no person with a seat.
func (l *Lobby) Person(id string) *Player { return l.seated[id] }

// Spectators returns how many watch or are awaited.
func (l *Lobby) Spectators() int { return l.spectators }

// Age lets time pass: seats that have been kept long enough go, and so may an absent host's role.
func (l *Lobby) Age(now time.Time) {
	l.now = now
	grace := RoomGrace
	if l.config.Kind == DropIn {
		grace = DropInGrace
	}
	l.removeGuests(TimedOut, func(g *Guest) bool { return !g.Connected && now.Sub(g.droppedAt) >= grace })
	l.forgetAddresses()
	l.ElectHost()
}

// Receive handles one of a guest's requests that are about people, or says what is wrong with it.
func (l *Lobby) Receive(g *Guest, request *wire.Request) *wire.Error {
	if l.config.Kind == DropIn {
		return notNow("A drop-in arena has no lobby, host or chat. Create a room for those.")
	}
	switch request.Kind {
	case wire.KindReady:
		return l.withPlayer(g, request, l.setReady)
	case wire.KindChat:
		return l.withPlayer(g, request, l.say)
	case wire.KindLook:
		return l.withPlayer(g, request, l.restyle)
	case wire.KindVote:
		return l.withPlayer(g, request, l.vote)
	case wire.KindTeam:
		return l.changeTeams(g, request)
	}
	return l.receiveFromHost(g, request)
}

// withPlayer handles a request that is for one of a guest's seats.
func (l *Lobby) withPlayer(g *Guest, request *wire.Request, handle func(*Player, *wire.Request) *wire.Error) *wire.Error {
	if g.Spectator {
		return onlyWatches()
	}
	if g.Seats[request.Seat] == nil {
		return noSuchSeat(request.Seat)
	}
	return handle(g.Seats[request.Seat], request)
}

func notNow(format string, args ...any) *wire.Error { return wire.Errorf(wire.NotNow, format, args...) }

func noSuchSeat(seat int) *wire.Error { return notNow("Nobody has seat %d on this screen.", seat) }

func onlyWatches() *wire.Error { return notNow("Spectators only watch. Take a seat to join in.") }

func hasLeft() *wire.Error { return notNow("That player has left already.") }

func notice(code, format string, args ...any) *wire.Notice {
	return &wire.Notice{Type: wire.TypeNotice, Code: code, Text: fmt.Sprintf(format, args...)}
}
