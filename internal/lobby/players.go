package lobby

import (
	"slices"

	"tronio/internal/game/setup"
	"tronio/internal/wire"
)

// Player is a person's seat, or a bot.
type Player struct {
	ID, Name string
	// Color is the player's own, which a team's takes the place of.
	Color string
	Shape wire.Shape
	// Team counts from 1, and is 0 without teams.
	Team  int
	Ready bool
	// Guest is nil for a bot. Seat is the player's number on that guest's screen.
	Guest *Guest
	Seat  int
	// Holds has the player's first rider wait at its spawn.
	Holds bool

	standing *standing
	leaving  bool // It is being removed.
	retires  bool // It is a bot whose name or colour a person has taken.
}

// IsBot reports whether no person is behind the player.
func (p *Player) IsBot() bool { return p.Guest == nil }

// ShownColor returns the colour that everybody sees.
func (p *Player) ShownColor() string {
	if p.Team != 0 {
		return wire.TeamColors[p.Team]
	}
	return p.Color
}

// AddSeat gives one more player to a guest that has no SeatRefusal.
func (l *Lobby) AddSeat(g *Guest, request *wire.Request) *Player {
	return l.seat(g, slices.Index(g.Seats[:], nil), request)
}

// SeatRefusal says why a guest would not get one more player, or is nil if it would.
func (l *Lobby) SeatRefusal(g *Guest, request *wire.Request) *wire.Error {
	switch {
	case g.Spectator:
		return onlyWatches()
	case setup.Culled(l.settings.ArenaSize):
		return notNow("This arena is too large for one screen to show several players. Create a room for that.")
	case !slices.Contains(g.Seats[:], nil):
		return notNow("One screen has room for %d players.", wire.MaxLocalSeats)
	case l.settings.Locked && g != l.host.acting:
		return lockedError()
	case l.isFull():
		l.tellHostOfFullRoom(request.Name, "could not join")
		return fullError()
	}
	return nil
}

func (l *Lobby) seat(g *Guest, seat int, request *wire.Request) *Player {
	p := &Player{ID: l.config.NewID(), Guest: g, Seat: seat, Holds: request.Hold, Team: l.teamForNewcomer()}
	p.Shape, _ = shapeNamed(request.Shape)
	p.Color = l.freeColor(p, request.Color)
	if p.Color == "" {
		p.Color = l.unusedColor()
	}
	l.name(p, request.Name)
	l.retireDoubles(p)

	g.Seats[seat] = p
	l.seated[p.ID] = p
	l.add(p)
	return p
}

func (l *Lobby) add(p *Player) {
	l.claimStanding(p)
	l.players = append(l.players, p)
	l.room.Seated(p)
}

// removePlayers removes some in one pass, however many they are.
func (l *Lobby) removePlayers(reason string, players ...*Player) {
	if len(players) == 0 {
		return
	}
	l.room.Unseating(players, reason)
	for _, p := range players {
		p.leaving = true
		l.standings.release(p)
		if !p.IsBot() {
			delete(l.seated, p.ID)
			l.releaseName(p)
		}
		if p.Seat > 0 {
			p.Guest.Seats[p.Seat] = nil
		}
	}
	l.players = slices.DeleteFunc(l.players, func(p *Player) bool { return p.leaving })
}

// find returns the player, bot or spectator that has an ID, or nil.
func (l *Lobby) find(id string) *Player {
	if i := slices.IndexFunc(l.players, func(p *Player) bool { return p.ID == id }); i >= 0 {
		return l.players[i]
	}
	if i := slices.IndexFunc(l.guests, func(g *Guest) bool { return g.Lead().ID == id }); i >= 0 {
		return l.guests[i].Lead()
	}
	return nil
}

// Member describes a player, but for its scores.
func (l *Lobby) Member(p *Player) wire.Member {
	m := wire.Member{ID: p.ID, Name: p.Name, Color: p.ShownColor(), Shape: p.Shape, Team: p.Team, Bot: true, Ready: true, Connected: true}
	if p.IsBot() {
		return m
	}
	m.Bot = false
	m.Ready = p.Ready
	m.Connected = p.Guest.Connected
	m.Person = p.Guest.person.Tag
	m.Seat = p.Seat
	m.Idle = l.isIdle(p)
	m.Votes = l.votesAgainst(p.Guest)
	return m
}

// AppendSpectators appends a description of each.
func (l *Lobby) AppendSpectators(list []wire.Spectator) []wire.Spectator {
	for _, g := range l.guests {
		if g.Spectator {
			list = append(list, wire.Spectator{ID: g.Lead().ID, Name: g.Lead().Name, Person: g.person.Tag, Connected: g.Connected, TV: g.TV})
		}
	}
	return list
}
