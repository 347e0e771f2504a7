package game

import (
	"slices"

	"tronio/ecs"
	"tronio/internal/game/bot"
	"tronio/internal/game/setup"
	"tronio/internal/wire"
	"tronio/systems"
)

// Begin implements Game.
func (g *Referee) Begin(settings wire.RoomSettings, players []Player) {
	for _, player := range players {
		e := g.arena.byID[player.ID]
		player.Holds = e.Holds
		e.Player = player
	}
	g.restart(settings, true)
	if !g.endless {
		g.match = newMatch(&settings, players)
		g.inputs.at(g.arena.World.Tick + 1).StartMatch = true
	}
}

// Stop implements Game.
func (g *Referee) Stop(settings wire.RoomSettings) { g.restart(settings, false) }

// restart clears the arena and the scores, for play or for the lobby.
func (g *Referee) restart(settings wire.RoomSettings, play bool) {
	g.settings = settings
	g.endless = play && !g.mode().InRounds()
	g.replaceWorld(g.random.Uint64())
	g.match = match{}
	for _, e := range g.arena.entrants {
		e.progress = progress{}
	}
	g.seatEveryone(play)
}

// NextRound implements Game.
func (g *Referee) NextRound(settings wire.RoomSettings) {
	if !g.hasRivals() {
		g.decide(wire.EndedByWalkover)
		return
	}
	g.settings = settings
	g.seatEveryone(true)
	w := g.arena.World
	if wanted := g.worldSettings(); !wanted.Equal(&w.Settings) {
		g.replaceWorld(g.random.Uint64())
		g.arena.World.Match = w.Match
	}
}

func (g *Referee) hasRivals() bool {
	all := g.arena.entrants
	return slices.ContainsFunc(all, func(e *entrant) bool { return e.opposes(all[0]) })
}

func (e *entrant) opposes(other *entrant) bool {
	return e != other && (e.Team == 0 || e.Team != other.Team)
}

// Conclude implements Game.
func (g *Referee) Conclude() {
	if g.arena.World.Match.Playing() {
		g.decide(wire.EndedByServer)
		g.match.EndsNow = true
	}
}

func (g *Referee) pauseIsEnding() bool {
	w := g.arena.World
	return w.Match.Phase == ecs.RoundOver && w.Match.Until <= w.Tick+ecs.TicksPerUpdate
}

// mustEndMatch reports whether the match is over for a reason that the world does not know.
func (g *Referee) mustEndMatch() bool {
	m := &g.arena.World.Match
	return m.Playing() && g.match.Result != nil && (g.match.EndsNow || g.pauseIsEnding() && !m.Decided)
}

func (g *Referee) seatEveryone(riding bool) {
	for _, e := range g.arena.entrants {
		e.WantsRider = riding
		e.Benched = false
		e.lastActive = g.arena.World.Tick
	}
}

func (g *Referee) mode() *systems.Mode { return g.config.Modes.Find(g.settings.Mode) }

// worldSettings returns those for the game's settings and players.
func (g *Referee) worldSettings() ecs.Settings {
	// Bots that have given up their seats are among the players until their round ends.
	riders := max(2, min(len(g.arena.entrants), g.settings.MaxPlayers))
	settings, err := setup.World(g.mode(), &g.settings, riders)
	if err != nil {
		panic(err) // setup.CheckArena has passed, so the mode's arena is unsound for some number of riders.
	}
	return settings
}

// replaceWorld starts an empty world under the present settings. Players keep their
// scores, and get riders again from syncRiders.
func (g *Referee) replaceWorld(seed uint64) {
	world, err := ecs.NewWorld(g.worldSettings(), seed)
	if err != nil {
		panic(err) // The settings have been resolved.
	}
	sim, err := g.mode().Start(world)
	if err != nil {
		panic(err) // The settings have been resolved.
	}
	world.Tick = g.config.Tick
	if g.arena.Simulation != nil {
		g.removeRiders(func(*entrant) bool { return true })
		world.Tick = g.arena.World.Tick
	}
	g.useSimulation(sim)
	g.journal = g.config.Journal
	g.journal.Began(seed, world)
}

func (g *Referee) useSimulation(sim *systems.Simulation) {
	g.arena.Simulation = sim
	g.guide = bot.NewGuide(sim)
	if g.config.Instrument != nil {
		g.config.Instrument(sim)
	}
}
