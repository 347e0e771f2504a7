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
	// Name and Score are the recorder's: its best score in a life, or its round wins.
	Name  string `json:"name"`
	Score uint32 `json:"score"`
	// Winner is the name of the match's winner, if it has one.
	Winner      string `json:"winner,omitempty"`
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
	// FirstTick and LastTick are those of its first and last updates.
	FirstTick int64     `json:"firstTick"`
	LastTick  int64     `json:"lastTick"`
	Players   []*Person `json:"players"`
	Rounds    []Round   `json:"rounds"`
	Markers   []Marker  `json:"markers"`

	byID    map[string]*Person
	catalog systems.Catalog // It is that of the latest settings.
}

// Person is somebody who rode in it, or a bot. The counts are of what it shows, but for Wins.
type Person struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Color  string `json:"color"`
	Bot    bool   `json:"bot"`
	Kills  int    `json:"kills"`
	Deaths int    `json:"deaths"`
	Wins   uint32 `json:"wins"`
}

// Round runs from its countdown to the next one.
type Round struct {
	Number   uint32 `json:"number"`
	Tick     int64  `json:"tick"`
	EndTick  int64  `json:"endTick"`
	WinnerID string `json:"winnerId,omitempty"`
}

// Marker is a "kill", which is any death, or an effect whose declaration asks for one, by its name.
type Marker struct {
	Kind     string `json:"kind"`
	Tick     int64  `json:"tick"`
	PlayerID string `json:"playerId,omitempty"`
	KillerID string `json:"killerId,omitempty"`
	// Blast is set for a kill by a blast, as in wire.Death.
	Blast bool `json:"blast,omitempty"`
}

func newInfo(about About, version int) *Info {
	return &Info{
		Summary: Summary{About: about}, Version: version, byID: map[string]*Person{},
		Players: []*Person{}, Rounds: []Round{}, Markers: []Marker{},
	}
}

// note takes a recording's messages in order.
func (info *Info) note(message wire.Message) {
	switch m := message.(type) {
	case *wire.Settings:
		info.Mode = m.Rules.Mode
		info.catalog = m.Rules.Catalog
	case *wire.Room:
		info.noteRoom(m)
	case *wire.Spawn:
		info.meet(Person{ID: m.Player.ID, Name: m.Player.Name, Color: m.Player.Color, Bot: m.Player.Bot})
	case *wire.Death:
		info.Markers = append(info.Markers, Marker{Kind: "kill", Tick: m.Tick, PlayerID: m.Player.ID, KillerID: m.KillerID, Blast: m.Blast})
		if victim := info.byID[m.Player.ID]; victim != nil {
			victim.Deaths++
		}
		if killer := info.byID[m.KillerID]; killer != nil && m.KillerID != m.Player.ID {
			killer.Kills++
		}
	case *wire.Update:
		info.noteUpdate(m)
	}
}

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
	for _, member := range m.Members {
		info.meet(Person{ID: member.ID, Name: member.Name, Color: member.Color, Bot: member.Bot}).Wins = member.Wins
		if member.ID == info.Me {
			info.Score = member.Wins
		}
	}
	if n := len(info.Rounds); n == 0 || info.Rounds[n-1].Number != m.Round {
		info.Rounds = append(info.Rounds, Round{Number: m.Round, Tick: m.Tick})
	}
	if m.Phase == wire.PhaseRoundOver {
		info.Rounds[len(info.Rounds)-1].WinnerID = m.WinnerID
	} else if winner := info.byID[m.WinnerID]; m.Phase == wire.PhaseMatchOver && winner != nil {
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
	for _, effect := range m.Effects {
		if declared := info.catalog.Effect(effect.Kind); declared != nil && declared.Marker {
			info.Markers = append(info.Markers, Marker{Kind: effect.Kind, Tick: effect.Tick, PlayerID: effect.PlayerID})
		}
	}
	if i := slices.IndexFunc(m.Players, func(p *wire.Moving) bool { return p.ID == info.Me }); i >= 0 && info.Kind == kindLife {
		info.Score = max(info.Score, m.Players[i].Score)
	}
}
