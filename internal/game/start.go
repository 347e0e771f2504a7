package game

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"tronio/ecs"
	"tronio/internal/game/setup"
	"tronio/internal/wire"
)

// Limits on a game that comes over the network.
const (
	// MaxEntrants is more than a full room has, with the bots that stay on until their round ends.
	MaxEntrants = 4 * setup.MaxSeats
	// maxTrailLength is twice what fills the largest arena with walls a usual radius apart.
	maxTrailLength = 8e6
	// maxStartTick is that of a saved room.
	maxStartTick = 1 << 48
)

// Start is what the server of a relay room knows of its game, and what a client makes a Referee from.
type Start struct {
	Settings wire.RoomSettings `json:"settings"`
	Seed     uint64            `json:"seed"`
	// Begins is set for a match or endless play that has yet to run its first tick.
	Begins bool `json:"begins,omitempty"`
	// Players are in order of arrival, and Left are the latest to have gone during this play. None Holds: Scores has that.
	Players []Entry  `json:"players"`
	Left    []Player `json:"left,omitempty"`
	Scores  Scores   `json:"scores"`
}

// Entry is a player in a Start.
type Entry struct {
	Player
	Absent bool `json:"absent,omitempty"`
}

// player returns one who is in the game or has left it, or nil.
func (s *Start) player(id string) *Player {
	if i := s.indexOf(id); i >= 0 {
		return &s.Players[i].Player
	}
	if i := slices.IndexFunc(s.Left, func(p Player) bool { return p.ID == id }); i >= 0 {
		return &s.Left[i]
	}
	return nil
}

func (s *Start) indexOf(id string) int {
	return slices.IndexFunc(s.Players, func(e Entry) bool { return e.ID == id })
}

// State returns what another client needs, beside a Start, to go on from here. Call it between updates.
// Bots are left out, so both must also call Settle.
func (g *Referee) State() []byte {
	scores, _ := json.Marshal(g.Scores()) // It has no float.
	return append(wire.AppendSized(nil, scores), g.arena.World.Save()...)
}

// Settle forgets all that State leaves out: the bots' plans, and the game's own random stream.
func (g *Referee) Settle(seed uint64) {
	g.random = rand.New(rand.NewPCG(seed, 1))
	for _, e := range g.arena.entrants {
		e.bot = nil
	}
}

// Play returns the game. With another client's State it goes on from there, as after Settle with the
// start's seed. With none, a round that was under way is played again. The config's seed and tick do not count.
func (s *Start) Play(config Config, state []byte) (*Referee, error) {
	if err := s.check(config); err != nil {
		return nil, err
	}
	config.Seed = s.Seed
	config.Tick = s.Scores.Tick
	g := New(config, s.Settings)

	if len(state) > 0 {
		return g, g.goOnFrom(s, state)
	}
	g.seat(s.Players, &s.Scores)
	for _, e := range g.arena.entrants {
		e.lastActive = s.Scores.Tick
	}
	if s.Begins {
		g.Begin(s.Settings, s.players())
		return g, nil
	}
	g.startAfresh(s.Scores.Tick, s.Scores.Rounds)
	g.match.phase = g.arena.World.Match.Phase
	return g, nil
}

func (s *Start) players() []Player {
	players := make([]Player, len(s.Players))
	for i := range players {
		players[i] = s.Players[i].Player
	}
	return players
}

// check returns an error for a start that would make a game panic.
func (s *Start) check(config Config) (err error) {
	s.Settings, err = setup.Apply(config.Modes, s.Settings, &wire.RoomChange{})
	if err != nil {
		return err
	}
	scores := &s.Scores
	switch {
	case len(s.Players) > MaxEntrants, scores.Tick < 0 || scores.Tick > maxStartTick || scores.Tick%ecs.TicksPerUpdate != 0:
		return errSenseless
	case scores.Rounds.Phase > ecs.MatchOver, scores.Endless && config.Modes.Find(s.Settings.Mode).InRounds():
		return errSenseless
	case slices.ContainsFunc(s.Left, func(p Player) bool { return !isTeam(p.Team) }):
		return errSenseless
	case slices.ContainsFunc(scores.Match.Departed, func(gone departure) bool { return !isTeam(gone.Player.Team) }):
		return errSenseless
	}
	for i := range s.Players {
		if p := &s.Players[i]; !isTeam(p.Team) || s.indexOf(p.ID) != i {
			return errSenseless
		}
	}
	return nil
}

// seat gives a new game its players and their scores.
func (g *Referee) seat(players []Entry, scores *Scores) {
	g.endless = scores.Endless
	g.match = scores.Match
	for i := range players {
		score := scores.Players[players[i].ID]
		e := g.add(players[i].Player)
		e.absent = players[i].Absent
		e.progress = score.progress
		e.Holds = score.Holds
		e.lastActive = score.LastActive
	}
}

// goOnFrom checks a state, which a stranger may have made, and gives it to a new game.
func (g *Referee) goOnFrom(s *Start, state []byte) error {
	text, saved, _ := wire.CutSized(state)
	var scores Scores
	if err := json.Unmarshal(text, &scores); err != nil {
		return fmt.Errorf("reading the scores: %w", err)
	}
	side := max(setup.MaxArenaSize, g.mode().LargestSide(&g.arena.World.Settings))
	world, err := ecs.RestoreWithin(saved, ecs.Limits{ArenaSize: side, Slots: MaxEntrants, TrailLength: maxTrailLength})
	if err != nil {
		return err
	}
	if world.Tick != s.Scores.Tick || world.Settings.Mode != s.Settings.Mode || world.Match != scores.Rounds {
		return errors.New("the world is not that of this game")
	}
	if err := s.vet(&scores); err != nil {
		return err
	}

	g.seat(s.Players, &scores)
	g.match.phase = world.Match.Phase
	return g.adopt(world, func(id string) ecs.Slot {
		if score, found := scores.Players[id]; found {
			return score.Slot
		}
		return ecs.Nobody
	})
}

// Admits reports whether a player can Enter: the game has room, and nobody with that ID.
func (g *Referee) Admits(player *Player) bool {
	return len(g.arena.entrants) < MaxEntrants && isTeam(player.Team) && !g.Has(player.ID)
}

// Has reports whether a player has entered, and has not left.
func (g *Referee) Has(id string) bool { return g.arena.byID[id] != nil }
