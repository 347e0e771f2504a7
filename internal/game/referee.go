package game

import (
	"math/rand/v2"
	"slices"

	"tronio/ecs"
	"tronio/internal/game/bot"
	"tronio/internal/wire"
)

// Referee is the Game that runs a world: on the server, or on each client of a relay room.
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

// Arena returns the world and who rides in it.
func (g *Referee) Arena() *Arena { return &g.arena }

// Now implements Game.
func (g *Referee) Now() int64 { return g.arena.World.Tick }

// Enter implements Game.
func (g *Referee) Enter(player Player) {
	e := g.add(player)
	e.WantsRider = g.endless
	g.match.welcomeBack(e.Account, &e.progress)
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
		e.Score = a.score(e)
		g.match.noteDeparture(&a.World.Match, departure{e.Player, e.progress})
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
