package replay

import (
	"slices"

	"tronio/ecs"
	"tronio/internal/wire"
	"tronio/systems"
)

// Summary is what a list of recordings shows.
type Summary struct {
	About
	Mode    string  `json:"mode"`
	Seconds float64 `json:"seconds"`
	// Name and Score are the recorder's: its best score in a life, or its round wins in a match.
	Name  string `json:"name"`
	Score uint32 `json:"score"`
	// Scoring is set if points take the match, and Score is then the recorder's points.
	Scoring string `json:"scoring,omitempty"`
	// Winner is the name of the player or the team that won the match, if one did.
	Winner      string `json:"winner,omitempty"`
	WinnerTeam  int    `json:"winnerTeam,omitempty"`
	PlayerCount int    `json:"playerCount"`
}

// Info describes a whole recording.
type Info struct {
	Summary
	// Version is that of the file's format.
	Version int `json:"version"`
	// Title is what a player has named it, if anything.
	Title string `json:"title,omitempty"`
	// Complete is false for a file that is cut short or damaged, and plays only so far.
	Complete bool `json:"complete"`
	// OnFoot is set if its riders are on foot, so that a death is a fall.
	OnFoot bool `json:"onFoot,omitempty"`
	// FirstTick and LastTick are those of its first and last updates.
	FirstTick int64     `json:"firstTick"`
	LastTick  int64     `json:"lastTick"`
	Players   []*Person `json:"players"`
	Rounds    []Round   `json:"rounds"`
	Markers   []Marker  `json:"markers"`
	// Result is set if the match was decided, and Standings are the room's at that moment.
	Result    *wire.Result    `json:"result,omitempty"`
	Standings []wire.Standing `json:"standings,omitempty"`

	byID    map[string]*Person
	catalog systems.Catalog // This is the catalog of the latest settings.
}

// Person is somebody who rode in a recording, or a bot. Kills and Deaths count only what the recording shows.
type Person struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Color  string `json:"color"`
	Bot    bool   `json:"bot"`
	Kills  int    `json:"kills"`
	Deaths int    `json:"deaths"`
	Wins   uint32 `json:"wins"`

	Points uint32     `json:"points"`
	Team   int        `json:"team,omitempty"`
	Shape  wire.Shape `json:"shape,omitempty"`

	// The latest hit on a rider on foot showed at hitTick, and stunned it until stunUntil.
	hitTick, stunUntil int64
}

// Round runs from its countdown to the next one.
type Round struct {
	Number   uint32 `json:"number"`
	Tick     int64  `json:"tick"`
	EndTick  int64  `json:"endTick"`
	WinnerID string `json:"winnerId,omitempty"`
	// WinnerTeam is that player's team, if there are teams.
	WinnerTeam int `json:"winnerTeam,omitempty"`
}

// Marker is a "kill", which is any death, or an effect whose declaration asks for one, by its name.
type Marker struct {
	Kind     string `json:"kind"`
	Tick     int64  `json:"tick"`
	PlayerID string `json:"playerId,omitempty"`
	KillerID string `json:"killerId,omitempty"`
	// Blast is set for a kill by a blast, as in wire.Death.
	Blast bool `json:"blast,omitempty"`
	// HitTick is that of the hit that led to a fall, if there was one within hitTicks.
	HitTick int64 `json:"hitTick,omitempty"`
}

// hitTicks is the longest after a hit that a fall is still its result.
const hitTicks = 5 * ecs.TickRate

func newInfo(about About, version int) *Info {
	return &Info{
		Summary: Summary{About: about}, Version: version, byID: map[string]*Person{},
		Players: []*Person{}, Rounds: []Round{}, Markers: []Marker{},
	}
}

// Player returns one of Players, or nil.
func (info *Info) Player(id string) *Person { return info.byID[id] }

// note takes a recording's messages in order.
func (info *Info) note(message wire.Message) {
	switch m := message.(type) {
	case *wire.Settings:
		info.Mode = m.Rules.Mode
		info.catalog = m.Rules.Catalog
		info.OnFoot = m.Rules.Catalog.OnFoot
	case *wire.Room:
		info.noteRoom(m)
	case *wire.Spawn:
		info.meet(Person{ID: m.Player.ID, Name: m.Player.Name, Color: m.Player.Color, Bot: m.Player.Bot, Shape: m.Player.Shape})
	case *wire.Death:
		info.noteDeath(m)
	case *wire.Update:
		info.noteUpdate(m)
	}
}

func (info *Info) noteDeath(m *wire.Death) {
	kill := Marker{Kind: "kill", Tick: m.Tick, PlayerID: m.Player.ID, KillerID: m.KillerID, Blast: m.Blast}
	if victim := info.byID[m.Player.ID]; victim != nil {
		victim.Deaths++
		if m.Tick-victim.hitTick <= hitTicks {
			kill.HitTick = victim.hitTick
		}
	}
	if killer := info.byID[m.KillerID]; killer != nil && m.KillerID != m.Player.ID {
		killer.Kills++
	}
	info.Markers = append(info.Markers, kill)
}

// noteHits goes by the stun that every hit gives, since an effect names the attacker and not the victim.
func (info *Info) noteHits(m *wire.Update) {
	for _, rider := range m.Players {
		until := rider.Powers.Tick(systems.StunUntilPower)
		if p := info.byID[rider.ID]; p != nil && until != 0 && until != p.stunUntil {
			p.stunUntil = until
			p.hitTick = m.Tick
		}
	}
}

// meet adds a player unless the recording has shown it before, and returns its entry.
func (info *Info) meet(p Person) *Person {
	if info.byID[p.ID] == nil {
		info.byID[p.ID] = &p
		info.Players = append(info.Players, &p)
		info.PlayerCount++
	}
	if p.ID == info.Me {
		info.Name = p.Name
	}
	return info.byID[p.ID]
}

func (info *Info) noteRoom(m *wire.Room) {
	if info.Kind != kindMatch || m.Phase == wire.PhaseLobby {
		return
	}
	// Whoever comes, and whatever the host changes, after the result is no part of the match.
	if info.Result == nil {
		info.noteScores(m)
		info.Result = m.Result
		info.Standings = m.Standings
	}

	if n := len(info.Rounds); n == 0 || info.Rounds[n-1].Number != m.Round {
		info.Rounds = append(info.Rounds, Round{Number: m.Round, Tick: m.Tick})
	}
	if m.Phase == wire.PhaseRoundOver {
		round := &info.Rounds[len(info.Rounds)-1]
		round.WinnerID = m.WinnerID
		round.WinnerTeam = m.WinnerTeam
	}

	switch {
	case info.Result != nil:
		info.noteWinner(info.Result.WinnerID, info.Result.WinnerTeam)
	case m.Phase == wire.PhaseMatchOver: // The first releases sent no result.
		info.noteWinner(m.WinnerID, 0)
	}
}

func (info *Info) noteScores(m *wire.Room) {
	if m.Scoring == wire.ByPoints {
		info.Scoring = m.Scoring
	}
	for _, member := range m.Members {
		p := info.meet(Person{ID: member.ID, Name: member.Name, Color: member.Color, Bot: member.Bot, Shape: member.Shape})
		p.Team = member.Team
		p.Wins = member.Wins
		p.Points = member.Points
	}
	if me := info.byID[info.Me]; me != nil {
		info.Score = me.Wins
		if info.Scoring == wire.ByPoints {
			info.Score = me.Points
		}
	}
}

func (info *Info) noteWinner(id string, team int) {
	info.WinnerTeam = team
	if team != 0 {
		info.Winner = wire.TeamLabel(team)
	} else if winner := info.byID[id]; winner != nil {
		info.Winner = winner.Name
	}
}

func (info *Info) noteUpdate(m *wire.Update) {
	if info.LastTick == 0 {
		info.FirstTick = m.Tick
	}
	info.LastTick = m.Tick
	info.Seconds = float64(m.Tick-info.FirstTick) / ecs.TickRate
	if n := len(info.Rounds); n > 0 {
		round := &info.Rounds[n-1]
		round.Tick = max(round.Tick, info.FirstTick)
		round.EndTick = m.Tick
	}
	if info.OnFoot {
		info.noteHits(m)
	}
	for _, effect := range m.Effects {
		if declared := info.catalog.Effect(effect.Kind); declared != nil && declared.Marker {
			info.Markers = append(info.Markers, Marker{Kind: effect.Kind, Tick: effect.Tick, PlayerID: effect.PlayerID})
		}
	}
	if i := slices.IndexFunc(m.Players, func(p *wire.Moving) bool { return p.ID == info.Me }); i >= 0 && info.Kind == kindLife {
		info.Score = max(info.Score, m.Players[i].Score)
	}
}
