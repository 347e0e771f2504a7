package lobby

import (
	"cmp"
	"slices"

	"tronio/internal/order"
	"tronio/internal/wire"
)

// maxStandings bounds a room's lines. Beyond it the last of those who have left is forgotten.
const maxStandings = 128

// standing is one player's line, which waits for their device when they leave.
type standing struct {
	// Account is the ID of its first player. Person is a tag, and empty if there is no device to follow.
	Account string `json:"account"`
	Person  string `json:"person,omitempty"`
	Seat    int    `json:"seat,omitempty"`
	wire.Standing

	player *Player // It is nil while the player is away.
}

// standings add up a room's matches.
type standings struct {
	lines []*standing // They are best first.
	last  *wire.Result
}

// Account returns what stays the same if the player leaves and comes back.
func (p *Player) Account() string {
	if p.standing == nil {
		return p.ID
	}
	return p.standing.Account
}

// claimStanding gives a new player a line that their device has left behind, or else a new one.
// Of several, it takes that of the same name, and then that of the same seat.
func (l *Lobby) claimStanding(p *Player) {
	if l.config.Kind == DropIn {
		return
	}
	s := &l.standings
	var tag string
	if !p.IsBot() && p.Guest.person.HasDevice {
		tag = p.Guest.person.Tag
	}
	for _, line := range s.lines {
		isOwn := tag != "" && line.Person == tag && line.player == nil
		if isOwn && (line.Name == p.Name || line.Seat == p.Seat && p.standing == nil) {
			p.standing = line
		}
	}
	if p.standing == nil {
		s.makeRoom()
		p.standing = &standing{Account: p.ID, Person: tag}
		s.lines = append(s.lines, p.standing)
	}
	p.standing.player = p
	p.standing.Seat = p.Seat
}

func (s *standings) makeRoom() {
	for i := len(s.lines) - 1; i >= 0 && len(s.lines) >= maxStandings; i-- {
		if s.lines[i].player == nil {
			s.lines = slices.Delete(s.lines, i, i+1)
		}
	}
}

// release keeps the line of a person who leaves, and drops that of a bot.
func (s *standings) release(p *Player) {
	if p.standing == nil {
		return
	}
	p.standing.Standing = p.standing.describe()
	p.standing.ID = ""
	p.standing.player = nil
	if p.IsBot() {
		s.lines = slices.DeleteFunc(s.lines, func(line *standing) bool { return line == p.standing })
	}
}

func (line *standing) describe() wire.Standing {
	described := line.Standing
	if p := line.player; p != nil {
		described.ID = p.ID
		described.Name = p.Name
		described.Color = p.ShownColor()
		described.Bot = p.IsBot()
	}
	return described
}

// Record adds a result to the standings. It has an account for each of the result's players.
func (l *Lobby) Record(result *wire.Result, accounts []string) {
	s := &l.standings
	s.last = result
	for _, line := range s.lines {
		i := slices.Index(accounts, line.Account)
		if i < 0 {
			continue
		}
		line.Matches++
		line.Points += result.Players[i].Points
		if result.Won(&result.Players[i]) {
			line.Wins++
		}
	}
	order.Stable(s.lines, func(a, b *standing) int {
		return cmp.Or(cmp.Compare(b.Points, a.Points), cmp.Compare(b.Wins, a.Wins), cmp.Compare(b.Matches, a.Matches))
	})
}

// LastResult returns that of the latest match that had one, or nil.
func (l *Lobby) LastResult() *wire.Result { return l.standings.last }

// AppendStandings appends the lines of all who have finished a match, best first.
func (l *Lobby) AppendStandings(list []wire.Standing) []wire.Standing {
	for _, line := range l.standings.lines {
		if line.Matches > 0 {
			list = append(list, line.describe())
		}
	}
	return list
}

func (l *Lobby) resetStandings() *wire.Error {
	if refusal := l.standInRefusal(); refusal != nil {
		return refusal
	}
	for _, line := range l.standings.lines {
		line.Points = 0
		line.Wins = 0
		line.Matches = 0
	}
	return nil
}
