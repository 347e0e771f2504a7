package room

import (
	"tronio/ecs"
	"tronio/internal/bot"
	"tronio/internal/interest"
	"tronio/internal/wire"
	"tronio/systems"
)

// flow is what the room knows of play beyond the world's own ecs.Match.
type flow struct {
	endless bool // drop-in play is on, in a mode with no rounds
	next    move // The room makes this move before the next delta.

	seen     ecs.Match // This is the match as of the latest delta.
	winnerID string    // taken at once, since a slot can change hands
	result   *Event    // of the match, once settled
	reported bool      // the result has been observed
}

// move is a change of course that waits for the end of a delta.
type move uint8

const (
	stay move = iota
	begin
	conclude // the match, with its results
	toLobby
)

var phaseNames = [...]string{
	ecs.Waiting: wire.PhaseLobby, ecs.Countdown: wire.PhaseCountdown, ecs.Round: wire.PhaseRound,
	ecs.RoundOver: wire.PhaseRoundOver, ecs.MatchOver: wire.PhaseMatchOver,
}

func (r *Room) phase() string {
	if r.flow.endless {
		return wire.PhaseRound
	}
	return phaseNames[r.world.Match.Phase]
}

// InMatch reports whether a match in rounds is under way, so that a login is late.
func (r *Room) InMatch() bool { return r.world.Match.Playing() && r.flow.next != toLobby }

func (r *Room) playing() bool { return r.flow.endless || r.world.Match.Playing() }

// EndMatch ends a match now, with the standings as its result. In a room with a
// code it also ends play that has no rounds.
func (r *Room) EndMatch() {
	if r.InMatch() {
		r.flow.next = conclude
	} else if r.flow.endless && r.config.Kind != DropIn {
		r.flow.next = toLobby
	}
}

// advanceFlow makes the pending move, and seats people for a round that is about to start.
func (r *Room) advanceFlow(inputs *ecs.Inputs) {
	next := r.flow.next
	m := r.world.Match
	r.flow.next = stay
	nextRound := m.Phase == ecs.RoundOver && !m.Decided && m.Until <= r.world.Tick+ecs.TicksPerUpdate
	if !m.Playing() || nextRound || next == begin {
		r.balanceBots() // never in mid-round, where a rider that vanished would decide it
	}
	switch {
	case next == toLobby:
		r.restart(false)
	case next == begin && r.canStart():
		r.restart(true)
		inputs.StartMatch = !r.flow.endless
	case next == conclude:
		inputs.EndMatch = true
	case nextRound && len(r.players) >= 2:
		r.seatEveryone(true)
		if wanted := r.nextWorldSettings(); !wanted.Equal(&r.world.Settings) {
			r.replaceWorld(r.random.Uint64())
			r.world.Match = m
		}
	}
}

// restart clears the arena and the scores, for play or for the lobby.
func (r *Room) restart(play bool) {
	r.flow.endless = play && !r.nextMode().InRounds()
	r.lobby.reset(r.players)
	r.seatEveryone(play)
	r.replaceWorld(r.random.Uint64())
	r.flow.seen = ecs.Match{}
	r.flow.winnerID = ""
	r.flow.result = nil
	r.flow.reported = false
	for _, p := range r.players {
		p.benched = ecs.Score{}
		p.killsBefore = 0
	}
}

func (r *Room) seatEveryone(riding bool) {
	for _, p := range r.players {
		p.wantsRider = riding
		p.idle = false
		p.lastActive = r.world.Tick
	}
}

// replaceWorld starts an empty world under the present rules. Players keep their
// scores, and get riders again from syncRiders.
func (r *Room) replaceWorld(seed uint64) {
	world, err := ecs.NewWorld(r.nextWorldSettings(), seed)
	if err != nil {
		panic(err) // The settings have been resolved.
	}
	sim, err := r.nextMode().Start(world)
	if err != nil {
		panic(err) // The settings have been resolved.
	}
	if r.world != nil {
		r.removeRiders(func(*player) bool { return true })
		world.Tick = r.world.Tick
		r.lastBroadcast.rulesChanged = true
	}
	r.useSimulation(sim)
	r.journal = r.config.Journal
	r.journal.Began(seed, world)
}

func (r *Room) useSimulation(sim *systems.Simulation) {
	r.sim = sim
	r.world = sim.World
	r.rules = wire.RulesOf(sim)
	r.powers = wire.PowerCodec{Catalog: &r.rules.Catalog, Components: sim.Components()}
	r.guide = bot.NewGuide(sim)
	r.culling = nil
	if Culled(int(r.world.Settings.ArenaSize)) {
		r.culling = &culling{Index: interest.NewIndex(r.world)}
	}
	if r.config.Instrument != nil {
		r.config.Instrument(r.sim)
	}
}

// noteOutcomes follows up the deaths and the change of phase in a delta.
func (r *Room) noteOutcomes(delta *ecs.Delta) {
	m := r.world.Match
	for _, death := range delta.Deaths {
		p := r.riders[death.Slot]
		p.lastActive = death.Tick
		r.observe(Finished, p, Event{Round: m.Round, KillerID: r.idOf(death.Owner)})
	}
	if m.Phase == r.flow.seen.Phase {
		return
	}
	r.flow.seen = m
	r.flow.winnerID = ""
	r.settle()
	switch m.Phase {
	case ecs.Countdown:
		for _, p := range r.players {
			p.killsBefore = r.score(p).Kills
		}
	case ecs.RoundOver:
		r.flow.winnerID = r.idOf(m.Winner)
		if m.Winner != ecs.Nobody {
			r.observe(Finished, r.riders[m.Winner], Event{Round: m.Round, Won: true})
		}
	case ecs.MatchOver:
		r.flow.winnerID = r.flow.result.WinnerID
		r.reportResult()
	}
}

// idOf returns the ID of the player in a slot, or "" for ecs.Nobody.
func (r *Room) idOf(slot ecs.Slot) string {
	if slot == ecs.Nobody {
		return ""
	}
	return r.riders[slot].id
}
