package lobby

import (
	"slices"
	"time"

	"tronio/internal/wire"
)

// Saved is a lobby's part of a saved room, but for its players. Fields may only ever be added.
// Version 1 has just HostID and Kicked.
type Saved struct {
	// HostID is the owner of the role, and StandInID the player to whom it is lent, if any.
	HostID    string `json:"hostId"`
	StandInID string `json:"standInId,omitempty"`
	// These are the tokens, persons and addresses that are kept out.
	Kicked  []string `json:"kicked"`
	Banned  []string `json:"banned,omitempty"`
	Blocked []string `json:"blocked,omitempty"`

	Persons    []person      `json:"persons,omitempty"`
	Spectators []SavedPlayer `json:"spectators,omitempty"`
	Chat       chat          `json:"chat,omitzero"`
	Standings  []standing    `json:"standings,omitempty"`
	LastResult *wire.Result  `json:"lastResult,omitempty"`
}

// SavedPlayer is a lobby's part of a saved seat.
type SavedPlayer struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Color string `json:"color"`
	// Token is empty for a bot, and the same for all the players of one guest.
	Token string     `json:"token"`
	Ready bool       `json:"ready"`
	Shape wire.Shape `json:"shape,omitempty"`
	Team  int        `json:"team,omitempty"`
	Seat  int        `json:"seat,omitempty"`

	// These are the guest's. Person is a tag.
	Person    string `json:"person,omitempty"`
	Device    string `json:"device,omitempty"`
	Address   string `json:"address,omitempty"`
	FirstLine int64  `json:"firstLine,omitempty"`
	TV        bool   `json:"tv,omitempty"`
}

// Save returns the lobby's state, which shares nothing that the lobby will change.
func (l *Lobby) Save() Saved {
	s := Saved{
		Kicked: slices.Clone(l.persons.bannedTokens), Banned: slices.Clone(l.persons.banned), Blocked: slices.Clone(l.persons.blocked),
		Chat: chat{Lines: slices.Clone(l.chat.Lines), Count: l.chat.Count}, LastResult: l.standings.last,
	}
	if l.host.owner != nil {
		s.HostID = l.host.owner.Lead().ID
	}
	if acting, awaited := l.Host(); awaited != nil {
		s.StandInID = acting.ID
	}
	for _, p := range l.persons.known {
		if p.HasDevice || l.isHere(p) { // The address of somebody who has left is not stored.
			s.Persons = append(s.Persons, person{Key: p.Key, HasDevice: p.HasDevice, Tag: p.Tag, FirstLine: p.FirstLine})
		}
	}
	for _, g := range l.guests {
		if g.Spectator && g.person.HasDevice { // No other could be told from a newcomer.
			s.Spectators = append(s.Spectators, g.Lead().Save())
		}
	}
	for _, line := range l.standings.lines {
		s.Standings = append(s.Standings, standing{Account: line.Account, Person: line.Person, Seat: line.Seat, Standing: line.describe()})
	}
	return s
}

// Save returns the player's state.
func (p *Player) Save() SavedPlayer {
	s := SavedPlayer{ID: p.ID, Name: p.Name, Color: p.Color, Ready: p.Ready, Shape: p.Shape, Team: p.Team, Seat: p.Seat}
	if g := p.Guest; g != nil {
		s.Token = g.Token
		s.Person = g.person.Tag
		s.Device = g.Device
		s.Address = g.address
		s.FirstLine = g.firstLine
		s.TV = g.TV
	}
	return s
}

// Restore makes a new lobby the one that was saved, with nobody connected. It does not call Room.Seated.
func (l *Lobby) Restore(s *Saved, players []SavedPlayer, now time.Time) {
	l.now = now
	l.persons = persons{banned: s.Banned, blocked: s.Blocked, bannedTokens: s.Kicked}
	l.chat = s.Chat
	l.standings.last = s.LastResult
	for _, p := range s.Persons {
		p.cameAt = -newcomerTicks
		l.persons.known = append(l.persons.known, &p)
	}
	for _, line := range s.Standings {
		l.standings.lines = append(l.standings.lines, &line)
	}

	byToken := map[string]*Guest{}
	for _, saved := range players {
		l.restorePlayer(&saved, byToken)
	}
	for _, saved := range s.Spectators[:min(len(s.Spectators), MaxSpectators)] {
		g := l.restoreGuest(&saved)
		g.Spectator = true
		g.Seats[0] = &Player{ID: saved.ID, Name: saved.Name, Color: saved.Color, Guest: g}
		l.holdName(g.Lead())
		l.spectators++
	}
	if p := l.find(s.HostID); p != nil && !p.IsBot() && l.config.Kind == Hosted {
		l.host = host{owner: p.Guest, acting: p.Guest, announced: true}
		if standIn := l.seated[s.StandInID]; standIn != nil {
			l.host.acting = standIn.Guest
		}
	}
}

func (l *Lobby) restorePlayer(saved *SavedPlayer, byToken map[string]*Guest) {
	p := &Player{ID: saved.ID, Name: saved.Name, Color: saved.Color, Ready: saved.Ready, Team: saved.Team}
	p.Shape, _ = shapeNamed(string(saved.Shape))
	if teams := l.teams(); p.Team < min(1, teams) || p.Team > teams {
		p.Team = l.smallestTeam(l.teamSizes(true))
	}

	if saved.Token != "" {
		// A guest's first player is that of seat 0, since the others came later.
		g := byToken[saved.Token]
		if g != nil && saved.Seat > 0 && saved.Seat < len(g.Seats) && g.Seats[saved.Seat] == nil {
			p.Seat = saved.Seat
		} else {
			g = l.restoreGuest(saved)
			byToken[saved.Token] = g
		}
		p.Guest = g
		g.Seats[p.Seat] = p
		l.holdName(p)
		l.seated[p.ID] = p
	}
	l.players = append(l.players, p)

	if i := slices.IndexFunc(l.standings.lines, func(line *standing) bool { return line.ID == p.ID }); i >= 0 {
		p.standing = l.standings.lines[i]
		p.standing.player = p
	} else {
		l.claimStanding(p)
	}
}

func (l *Lobby) restoreGuest(saved *SavedPlayer) *Guest {
	g := &Guest{Token: saved.Token, Device: saved.Device, TV: saved.TV, address: saved.Address, firstLine: saved.FirstLine, droppedAt: l.now}
	if i := slices.IndexFunc(l.persons.known, func(p *person) bool { return p.Tag == saved.Person }); i >= 0 {
		g.person = l.persons.known[i]
	} else {
		g.person = &person{Tag: saved.ID, cameAt: -newcomerTicks}
	}
	l.guests = append(l.guests, g)
	return g
}
