package game

import (
	"slices"

	"tronio/ecs"
	"tronio/internal/wire"
)

// MaxLead is the most ticks ahead that an input may be stamped.
const MaxLead = 30

// schedule is a ring of the inputs for the coming ticks.
type schedule [MaxLead + 1]ecs.Inputs

func (s *schedule) at(tick int64) *ecs.Inputs { return &s[tick%int64(len(s))] }

func (s *schedule) steer(tick int64, slot ecs.Slot, steering ecs.Steering) {
	in := s.at(tick)
	in.Steers = append(in.Steers, ecs.Steer{Slot: slot, Steering: steering})
}

// cancel forgets all that is scheduled for some slots.
func (s *schedule) cancel(goes func(ecs.Slot) bool) {
	for i := range s {
		s[i].Steers = slices.DeleteFunc(s[i].Steers, func(steer ecs.Steer) bool { return goes(steer.Slot) })
		s[i].Acts = slices.DeleteFunc(s[i].Acts, func(act ecs.Act) bool { return goes(act.Slot) })
		s[i].Respawns = slices.DeleteFunc(s[i].Respawns, goes)
	}
}

// Input implements Game. An aim or an action is filed under the tick on which it applies.
func (g *Referee) Input(id string, request wire.Request) {
	e := g.arena.byID[id]
	now := g.arena.World.Tick
	if request.Kind == wire.KindRespawn {
		g.respawn(e)
		return
	}
	if e.slot == ecs.Nobody {
		return
	}

	e.lastActive = now
	tick := now + 1
	if request.Stamped {
		tick = max(tick, min(request.Tick, now+MaxLead))
	}
	if request.Kind == wire.KindAction {
		in := g.inputs.at(tick)
		in.Acts = append(in.Acts, request.Act(e.slot))
	} else {
		g.inputs.steer(tick, e.slot, request.Steering)
	}
}

func (g *Referee) respawn(e *entrant) {
	if !g.endless {
		return
	}
	e.WantsRider = true
	e.Benched = false
	e.lastActive = g.arena.World.Tick
	if e.slot != ecs.Nobody {
		in := g.inputs.at(g.arena.World.Tick + 1)
		in.Respawns = append(in.Respawns, e.slot)
	}
}

// SetAbsent implements Game. Where no bot takes over, an absent person's rider stops steering.
func (g *Referee) SetAbsent(id string, absent bool) {
	e := g.arena.byID[id]
	changesHands := absent && !e.absent || !absent && e.bot != nil
	e.absent = absent
	if !changesHands || e.slot == ecs.Nobody {
		return
	}
	e.bot = nil
	g.letGo(e)
}

// letGo forgets a rider's steering: a cycle goes straight on, and a rider on foot stops.
func (g *Referee) letGo(e *entrant) {
	w := g.arena.World
	g.inputs.cancel(func(slot ecs.Slot) bool { return slot == e.slot })
	g.inputs.steer(w.Tick+1, e.slot, ecs.Steering{Aim: w.Rider(e.slot).Heading})
}
