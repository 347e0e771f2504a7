package game

import (
	"math/rand/v2"
	"slices"

	"tronio/ecs"
	"tronio/internal/game/bot"
	"tronio/internal/wire"
)

// Referee is the authoritative Game: it runs the only world that counts.
type Referee struct {
	config   Config
	settings wire.RoomSettings // These are as of the present world.
	random   *rand.Rand        // It is apart from the world's, so that bots never disturb that.

	arena   Arena
	guide   *bot.Guide
	inputs  schedule
	journal Journal

	endless bool
	match   match

	firstThinker int        // The bots' turns start at this slot.
	thinkers     []*bot.Bot // These wait to think together. It is empty between ticks.
}

// New returns a game with no players. In a mode with no rounds, play is on.
func New(config Config, settings wire.RoomSettings) *Referee {
	if config.Journal == nil {
		config.Journal = noJournal{}
	}
	if config.BotTimer == nil {
		config.BotTimer = noBotTimer{}
	}
	g := &Referee{config: config, settings: settings, random: rand.New(rand.NewPCG(config.Seed, 1))}
	g.arena.byID = map[string]*entrant{}
	g.endless = !g.mode().InRounds()
	g.replaceWorld(config.Seed)
	return g
}

// Arena implements Game.
func (g *Referee) Arena() *Arena { return &g.arena }

// Enter implements Game.
func (g *Referee) Enter(player Player) {
	e := g.add(player)
	e.WantsRider = g.endless
	g.welcomeBack(e)
}

func (g *Referee) add(player Player) *entrant {
	e := &entrant{Player: player, slot: ecs.Nobody}
	g.arena.entrants = append(g.arena.entrants, e)
	g.arena.byID[e.ID] = e
	return e
}

// Leave implements Game, in one pass however many go.
func (g *Referee) Leave(ids ...string) {
	a := &g.arena
	for _, id := range ids {
		e := a.byID[id]
		e.WantsRider = false
		g.noteDeparture(e)
		delete(a.byID, id)
	}
	a.entrants = slices.DeleteFunc(a.entrants, func(e *entrant) bool { return a.byID[e.ID] != e })
}

// Step implements Game.
func (g *Referee) Step() *ecs.Delta {
	w := g.arena.World
	inputs := g.inputs.at(w.Tick + 1)
	if w.Tick%ecs.TicksPerUpdate == 0 {
		g.benchIdlePlayers()
		g.syncRiders()
		inputs.EndMatch = g.mustEndMatch()
	}
	g.driveBots(inputs)
	g.journal.Stepping(inputs)
	delta := g.arena.Step(*inputs)
	inputs.Reset()

	g.noteDeaths()
	g.notePhase()
	return delta
}

var phaseNames = [...]string{
	ecs.Waiting: wire.PhaseLobby, ecs.Countdown: wire.PhaseCountdown, ecs.Round: wire.PhaseRound,
	ecs.RoundOver: wire.PhaseRoundOver, ecs.MatchOver: wire.PhaseMatchOver,
}

// Status implements Game.
func (g *Referee) Status() Status {
	w := g.arena.World
	s := Status{
		Tick: w.Tick, Phase: phaseNames[w.Match.Phase], Endless: g.endless, InMatch: w.Match.Playing(),
		Round: w.Match.Round, EndsTick: w.Match.Until,
		WinnerID: g.match.WinnerID, WinnerTeam: g.match.WinnerTeam, Target: g.match.Target,
		Decided: g.match.Result != nil, RoundIsDue: g.pauseIsEnding() && g.match.Result == nil,
	}
	if g.endless {
		s.Phase = wire.PhaseRound
	}
	return s
}

// Tally implements Game.
func (g *Referee) Tally(id string) Tally {
	e := g.arena.byID[id]
	if e == nil {
		return Tally{}
	}
	score := g.arena.score(e)
	return Tally{
		Score: score, Points: g.points(e), RoundKills: score.Kills - e.KillsBefore,
		Alive: e.slot != ecs.Nobody && g.arena.World.Rider(e.slot).Alive, Autopilot: g.onAutopilot(e),
		Awaited: e.WantsRider && e.slot == ecs.Nobody, Benched: e.Benched,
	}
}
