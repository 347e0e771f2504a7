package room

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"tronio/ecs"
	"tronio/internal/game"
	"tronio/internal/game/setup"
	"tronio/internal/lobby"
	"tronio/internal/order"
	v1 "tronio/internal/v1"
	"tronio/internal/wire"
	"tronio/systems"
)

const (
	// resumePause is the time for people to come back to a world that has moved. With the
	// move itself, it must leave them under two seconds without an update.
	resumePause = 1200 * time.Millisecond
	// maxSavedTick leaves a room millions of years before a JSON client would lose count.
	maxSavedTick = 1 << 52
)

// Peek returns the Config fields that were saved, or an error if not even the seats can be read.
func Peek(modes systems.Modes, data []byte) (Config, error) {
	s, err := readSaved(modes, data)
	return Config{Kind: s.Kind, Code: s.Code, Modes: modes, Settings: s.Settings, Recipe: s.Recipe}, err
}

// Refit turns a saved drop-in arena that Peek has read into one with other settings and no world. People
// keep their seats and scores, in order of arrival, as far as there are seats.
func Refit(modes systems.Modes, data []byte, settings wire.RoomSettings) []byte {
	s, _ := readSaved(modes, data)
	s.Settings = settings
	people := slices.DeleteFunc(s.Seats, func(seat savedSeat) bool { return seat.Token == "" })
	s.Seats = people[:min(len(people), settings.MaxPlayers)]
	return Saving{s}.WithoutWorld().Bytes()
}

func readSaved(modes systems.Modes, data []byte) (s saved, err error) {
	// A field whose type has changed is left zero, and the rest are read.
	err = json.Unmarshal(data, &s)
	if s.Version < 1 {
		return s, errors.Join(errors.New("it is not a saved room"), err)
	}
	s.Settings.Options = s.options(modes)
	s.Settings, err = checkSaved(modes, s.Kind, s.Settings)
	switch {
	case err != nil:
	case s.Kind > Quick:
		err = fmt.Errorf("there is no room of kind %d", s.Kind)
	case s.Tick < 0 || s.Tick > maxSavedTick:
		err = fmt.Errorf("no room reaches tick %d", s.Tick)
	case len(s.Seats) > s.Settings.MaxPlayers+setup.MaxSeats: // bots that have given up their seats stay until their round ends
		err = fmt.Errorf("a room for %d cannot have %d seats", s.Settings.MaxPlayers, len(s.Seats))
	case s.hasAnIDTwice():
		err = errors.New("two of its seats have one ID")
	}
	return s, err
}

// options returns those that were saved. A room gains no rule that was added since.
func (s *saved) options(modes systems.Modes) ecs.Values {
	options := ecs.Values{}
	for name := range setup.UsualSwitches(modes, modes[0]) {
		isOn := s.Version == 1 && slices.Contains(v1.AlwaysOn, name)
		options[name] = ecs.Switch(isOn)
	}
	maps.Copy(options, s.Settings.Options)
	return options
}

func (s *saved) hasAnIDTwice() bool {
	ids := map[string]bool{}
	for i := range s.Seats {
		ids[s.Seats[i].ID] = true
	}
	return len(ids) < len(s.Seats)
}

// checkSaved returns settings that a room of that kind can have, or an error.
func checkSaved(modes systems.Modes, kind Kind, s wire.RoomSettings) (wire.RoomSettings, error) {
	if kind == DropIn {
		return setup.CheckDropIn(modes, s)
	}
	return setup.Apply(modes, s, &wire.RoomChange{})
}

// Restore returns a saved room with nobody connected, for a config from Peek. If it cannot
// read the world it says why, and keeps the seats and scores as from a checkpoint.
func Restore(config Config, data []byte, now time.Time) (r *Room, problem error) {
	r = assemble(config)
	s, _ := readSaved(r.config.Modes, data)
	if s.Version > savedVersion && s.World != nil {
		problem = fmt.Errorf("the saved room has version %d, and this build reads up to version %d", s.Version, savedVersion)
		s.World = nil
	}
	r.ending = s.Ending
	r.reported = s.Reported
	var result *wire.Result
	if r.ending != nil {
		r.ending.Kind = MatchEnded
		r.ending.Result = cmp.Or(r.ending.Result, s.resultOfVersion1())
		result = r.ending.Result
		s.LastResult = result
	}

	seats := make([]lobby.SavedPlayer, len(s.Seats))
	scores := map[string]game.SavedPlayer{}
	for i, seat := range s.Seats {
		seats[i] = seat.savedLobbyPlayer
		scores[seat.ID] = seat.savedGamePlayer
	}
	r.lobby.Restore(&s.savedLobby, seats, now)
	problem = cmp.Or(problem, r.game.Restore(&s.savedGame, r.entrants(), scores, result))
	r.showArena()
	r.lobby.FitBots()

	if s.World != nil && problem == nil && !r.Relayed() {
		r.next = s.Next
		if r.now()%ecs.TicksPerUpdate == 0 {
			r.resumesAt = now.Add(resumePause)
		}
	}
	for _, p := range r.lobby.Players() {
		r.observe(Joined, p, Event{})
	}
	return r, problem
}

// resultOfVersion1 makes a result from the members at a match's end, which is all that version 1 has.
// It did not count the rivals that a player outlived, so only kills are points.
func (s *saved) resultOfVersion1() *wire.Result {
	result := &wire.Result{
		Mode: systems.Party.Name, Scoring: wire.ByWins, Target: uint32(s.Settings.Rounds), Rounds: s.Ending.Round,
		Ending: wire.EndedByTarget, WinnerID: s.Ending.WinnerID, Players: []wire.PlayerResult{},
	}
	for _, m := range s.Ending.Members {
		line := wire.PlayerResult{ID: m.ID, Name: m.Name, Color: m.Color, Bot: m.Bot, Place: 1, Points: m.Kills, Wins: m.Wins, Kills: m.Kills}
		for _, other := range s.Ending.Members {
			if cmp.Or(cmp.Compare(other.Wins, m.Wins), cmp.Compare(other.Kills, m.Kills)) > 0 {
				line.Place++
			}
		}
		result.Players = append(result.Players, line)
	}
	order.Stable(result.Players, func(a, b wire.PlayerResult) int { return cmp.Compare(a.Place, b.Place) })
	return result
}
