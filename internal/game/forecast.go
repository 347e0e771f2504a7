package game

import (
	"tronio/ecs"
	"tronio/internal/game/bot"
	"tronio/systems"
)

// A forecast is made many times a second, so its light-cycle bots get only so many decisions: some
// at its start, and one more every few ticks. Without one, a bot rides on by its plan.
const (
	firstDecisions   = 4
	ticksPerDecision = 2
)

// Forecast is a copy of a game's whole world, bots included, that runs ahead of it on guessed inputs.
// It is only for drawing, and nothing in it is ever scored. The zero value needs a Reset.
type Forecast struct {
	// Simulation is for reading.
	*systems.Simulation

	original  *ecs.World
	endless   bool
	bots      []bot.Bot
	decisions int // The bots may still make so many.
}

// Reset rolls the forecast back to a game as it is between two updates.
func (f *Forecast) Reset(g *Referee) {
	from := g.arena.World
	if f.original != from {
		// The game's own world has passed both of these.
		world, _ := ecs.NewWorld(from.Settings, 0)
		f.Simulation, _ = g.arena.Mode.Start(world)
		f.original = from
	}
	f.World.CopyFrom(from)
	f.endless = g.endless
	f.decisions = firstDecisions

	kept := f.bots[:cap(f.bots)]
	count := 0
	for _, e := range g.arena.riders {
		if e == nil || e.bot == nil {
			continue
		}
		if count == len(kept) {
			kept = append(kept, bot.Bot{})
		}
		if kept[count].CopyFrom(e.bot) {
			count++
		}
	}
	f.bots = kept[:count]
}

// Follows reports whether the forecast is of a game's present world.
func (f *Forecast) Follows(g *Referee) bool { return f.original == g.arena.World }

// Advance runs one tick on the people's inputs, to which it adds those of the bots.
//
// No round ends or begins in a forecast. An end would stop every rider, and may rest on a crash that never happens.
func (f *Forecast) Advance(inputs *ecs.Inputs) {
	w := f.World
	if !f.endless && w.Match.Phase != ecs.Round && w.Match.Phase != ecs.Countdown {
		w.Tick++
		return
	}
	before := w.Match
	if f.endless || before.Phase == ecs.Round {
		f.driveBots(inputs)
	}
	f.Step(*inputs)
	if before.Phase == ecs.Round {
		w.Match = before
	}
}

func (f *Forecast) driveBots(inputs *ecs.Inputs) {
	if f.World.Tick%ticksPerDecision == 0 {
		f.decisions++
	}
	for i := range f.bots {
		b := &f.bots[i]
		b.Drive(f.World, inputs, func() bool {
			if b.HasPilot() {
				return true
			}
			if f.decisions == 0 {
				return false
			}
			f.decisions--
			return true
		})
	}
}
