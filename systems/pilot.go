package systems

import "tronio/ecs"

// Pilot plays one rider in place of the light-cycle bot: a bot's rider, or that of a person who is away.
// It only reads the world, and gives the same inputs as a player could. It is never saved, and a new one
// may take over at any moment of a life.
type Pilot interface {
	// Drive adds the inputs for the next tick. It is called on each tick of play while the rider is alive.
	// It must ask hasTime before any costly thought, and put that off if the answer is no.
	Drive(w *ecs.World, me *ecs.Rider, inputs *ecs.Inputs, hasTime func() bool)
}

// PilotCopier is a Pilot that can be copied, so that a client of a relay room can foresee what it will do.
type PilotCopier interface {
	// Copy returns a pilot that goes on as this one would, and shares nothing that either changes.
	Copy() Pilot
}

// BotLevels is how many levels bots have. Level 0 is easy, and the last is expert.
const BotLevels = 4

// NewPilot returns a pilot from the rule that supplies them, or nil if none does.
func (s *Simulation) NewPilot(level int, seed uint64) Pilot {
	for _, rule := range s.Rules {
		if rule.Pilot != nil {
			return rule.Pilot(level, seed)
		}
	}
	return nil
}
