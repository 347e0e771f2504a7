package game

import (
	"errors"
	"slices"

	"tronio/ecs"
	"tronio/internal/wire"
	"tronio/systems"
)

// LostTicks is added to the tick of a game that starts afresh, so that it is later than
// any that its clients saw before their node failed.
const LostTicks = 60 * ecs.TickRate

// Saved is a game's part of a saved room. Fields may only ever be added.
type Saved struct {
	Tick    int64     `json:"tick"`
	Endless bool      `json:"endless"`
	Match   ecs.Match `json:"match"`
	// Scores is nil in version 1, which has only the WinnerID of it.
	Scores   *match `json:"scores,omitempty"`
	WinnerID string `json:"winnerId"`

	// A checkpoint leaves these out.
	World  []byte    `json:"world,omitempty"`
	Inputs *schedule `json:"inputs,omitempty"`
}

// SavedPlayer is a game's part of a saved seat.
type SavedPlayer struct {
	progress
	Slot ecs.Slot `json:"slot"`
}

// Save implements Game. After saving the world, use the game no more.
func (g *Referee) Save(withWorld bool) (Saved, map[string]SavedPlayer) {
	a := &g.arena
	if withWorld && a.World.Tick%ecs.TicksPerUpdate == 0 {
		g.syncRiders()
	}
	scores := g.match
	scores.Departed = slices.Clone(scores.Departed)
	s := Saved{Tick: a.World.Tick, Endless: g.endless, Match: a.World.Match, Scores: &scores, WinnerID: scores.WinnerID}

	// A rider whose player has just left would have no seat to belong to.
	if withWorld && !slices.ContainsFunc(a.riders, func(e *entrant) bool { return e != nil && !e.WantsRider }) {
		s.World = a.World.Save()
		s.Inputs = &g.inputs
	}
	players := map[string]SavedPlayer{}
	for _, e := range a.entrants {
		player := SavedPlayer{e.progress, e.slot}
		player.Score = a.score(e)
		players[e.ID] = player
	}
	return s, players
}

// Restore implements Game.
func (g *Referee) Restore(s *Saved, players []Player, saved map[string]SavedPlayer, result *wire.Result) (problem error) {
	g.endless = s.Endless && !g.mode().InRounds()
	g.match = s.match(&g.settings, result)
	for _, player := range players {
		e := g.add(player)
		e.progress = saved[e.ID].progress
		e.Rode = e.Rode || e.WantsRider // Version 1 does not say.
		e.absent = !e.Bot
		e.lastActive = s.Tick + LostTicks
	}

	if s.World != nil {
		problem = g.restoreWorld(s, saved)
	}
	if s.World == nil || problem != nil {
		g.startAfresh(s.laterTick(), s.Match)
	}
	g.match.phase = g.arena.World.Match.Phase
	return problem
}

// match returns the scores of a save. The result is for one that has none.
func (s *Saved) match(settings *wire.RoomSettings, result *wire.Result) match {
	if s.Scores == nil {
		return match{Scoring: wire.ByWins, Target: uint32(settings.Rounds), WinnerID: s.WinnerID, Result: result}
	}
	m := *s.Scores
	m.Departed = slices.DeleteFunc(m.Departed, func(gone departure) bool { return !isTeam(gone.Player.Team) })
	return m
}

// isTeam reports whether a number is that of a team, or 0 for none.
func isTeam(team int) bool { return team >= 0 && team <= wire.MaxTeams }

// laterTick returns the one from which a game that starts afresh counts.
func (s *Saved) laterTick() int64 { return s.Tick - s.Tick%ecs.TicksPerUpdate + LostTicks }

func (g *Referee) restoreWorld(s *Saved, saved map[string]SavedPlayer) error {
	world, err := ecs.Restore(s.World)
	if err != nil {
		return err
	}
	if err := g.adopt(world, func(id string) ecs.Slot { return saved[id].Slot }); err != nil {
		return err
	}
	if s.Inputs != nil {
		g.inputs = *s.Inputs
	}
	for rider := range world.Riders() {
		// Its player may let go of the key while there is no room to tell.
		if e := g.arena.riders[rider.Slot]; !e.Bot && rider.Throttle != 0 {
			g.letGo(e)
		}
	}
	g.journal = noJournal{} // A journal cannot start in mid-play.
	return nil
}

// adopt makes a restored world the game's, unless it does not fit the players' slots.
func (g *Referee) adopt(world *ecs.World, slotOf func(id string) ecs.Slot) error {
	sim, err := g.config.Modes.Start(world)
	if err != nil {
		return err
	}
	a := &g.arena
	bySlot := map[ecs.Slot]*entrant{}
	for _, e := range a.entrants {
		if slot := slotOf(e.ID); world.HasRider(slot) {
			bySlot[slot] = e
		}
	}
	if len(bySlot) != world.RiderCount() {
		return errors.New("the saved world does not fit its seats")
	}

	for rider := range world.Riders() {
		e := bySlot[rider.Slot]
		e.slot = rider.Slot
		a.riders = append(a.riders, make([]*entrant, int(rider.Slot)-len(a.riders))...)
		a.riders = append(a.riders, e)
	}
	g.useSimulation(sim)
	return nil
}

// startAfresh gives the players a new world. A round that was under way is played again.
func (g *Referee) startAfresh(tick int64, m ecs.Match) {
	g.arena.World.Tick = tick
	g.replaceWorld(g.random.Uint64())
	w := g.arena.World
	if m.Playing() && m.Phase != ecs.RoundOver { // That takes in a phase that this build does not know.
		m.Phase = ecs.RoundOver
		m.Round--
		g.match.Again = true
	}
	m.Winner = ecs.Nobody
	if m.Phase == ecs.RoundOver {
		m.Since = w.Tick
		m.Until = w.Tick + systems.ResultPause(w)/2
	}
	w.Match = m

	if m.Phase == ecs.MatchOver {
		g.seatEveryone(false) // The host may have chosen a mode whose riders would ride behind the result.
	}
}
